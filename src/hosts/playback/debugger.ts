import { hasStopped, msToTicks } from '../../core/machine.ts';
import type * as Api from '../../debug/api.ts';
import { type MemoryWatch, watchOf } from '../../debug/breakpoints.ts';
import { contextFor, type DebugContext } from '../../debug/context.ts';
import { dotsAt } from '../../debug/frames.ts';
import { debugTargets } from '../../debug/index.ts';
import { editOf, memoryRows } from '../../debug/memory.ts';
import { destination } from '../../debug/moves.ts';
import { profile } from '../../debug/profile.ts';
import type { Task } from '../../debug/run.ts';
import type { DebugTarget } from '../../debug/target.ts';
import { variablesIn } from '../../debug/variables.ts';
import { Viewer } from '../../debug/viewer.ts';
import type { DebugHooks } from './debug-hooks.ts';
import { SlicedJob } from './jobs.ts';
import { dotWorkersOn, type SearchThreads } from './search-pool.ts';
import type { Session } from './session.ts';

const CANCELLED: Api.Stop = { reason: 'cancelled', message: '' };
const NO_CPU: Api.Refusal = { problem: 'No program with a CPU is running.' };

interface Attached extends DebugContext {
  readonly session: Session;
  readonly viewer: Viewer;
}

/** The debugger for a host's sessions of one program, one after another. */
export class Debugger implements Api.DebugApi {
  readonly #threads: SearchThreads | undefined;
  #run: Attached | undefined;
  #breakpoints: readonly Api.Breakpoint[] = [];
  #watchpoints: readonly Api.Watchpoint[] = [];
  readonly #jobs = new Set<SlicedJob<unknown>>();
  #move: SlicedJob<Api.Stop> | undefined;
  #profile: SlicedJob<Api.Profile> | undefined;
  #lcdLog: SlicedJob<Api.LcdTransfer[]> | undefined;

  constructor(threads?: SearchThreads) {
    this.#threads = threads;
  }

  /** Attaches to a session. Without one, it only detaches from the last. */
  async attach(session?: Session): Promise<void> {
    this.#cancelJobs();
    this.#run?.control.leave();
    if (this.#run) this.#run.session.debugHooks = undefined;
    this.#run = undefined;
    if (!session) return;

    const { machine, timeline } = session;
    const targetOf = debugTargets(session.program, session.values, session.seed);
    const startReplica = (): DebugTarget => targetOf(session.startAnother());
    const context = contextFor(targetOf(machine), timeline, startReplica);
    const dotWorkers = this.#threads && dotWorkersOn(this.#threads, session);
    const run = { ...context, dotWorkers, session, viewer: new Viewer(context) };
    this.#run = run;
    session.debugHooks = this.#debugHooks(run);
    timeline.onBranch = (tick) => {
      this.#cancelJobs();
      context.cpu?.callHistory.forgetAfter(tick);
    };
    this.setBreakpoints(this.#breakpoints);
    this.setWatchpoints(this.#watchpoints);
  }

  outline(): Api.ProgramOutline | null {
    return this.#run?.viewer.outline() ?? null;
  }

  setBreakpoints(breakpoints: readonly Api.Breakpoint[]): (Api.Breakpoint | null)[] {
    this.#breakpoints = breakpoints;
    if (!this.#run) return [...breakpoints];
    const { cpu, control } = this.#run;
    const found = breakpoints.map((each) => cpu?.map.resolve(each));
    const addresses = new Set(found.flatMap((each) => each?.addresses ?? []));
    control.conditions = { ...control.conditions, breakpoints: addresses };
    return found.map((each) => each?.place ?? null);
  }

  setWatchpoints(watchpoints: readonly Api.Watchpoint[]): (Api.Refusal | null)[] {
    this.#watchpoints = watchpoints;
    if (!this.#run) return watchpoints.map(() => null);
    const { cpu, control } = this.#run;
    const found = watchpoints.map((each) => (cpu ? watchOf(cpu.target.memory, each) : NO_CPU));
    const watches = found.filter((each): each is MemoryWatch => !('problem' in each));
    control.conditions = { ...control.conditions, watches };
    return found.map((each) => ('problem' in each ? each : null));
  }

  async go(move: Api.Move): Promise<Api.Stop> {
    const run = this.#run;
    if (!run) return { reason: 'nowhere', message: 'No program is running.' };
    this.#endMove();
    this.#move = this.#start(this.#go(run, move));
    return (await this.#move.result) ?? CANCELLED;
  }

  cancel(): void {
    this.#endMove();
    this.#profile?.cancel();
  }

  progress(): number | null {
    return [this.#move, this.#profile].find((job) => job && !job.done)?.progress ?? null;
  }

  async view(): Promise<Api.DebugView | null> {
    return (this.#run && (await this.#start(this.#run.viewer.view()).result)) ?? null;
  }

  variables(
    scope: Api.Scope | undefined,
    expression?: string,
  ): Omit<Api.VariableView, 'changed'>[] {
    return this.#run?.cpu ? variablesIn(this.#run.cpu.target, scope, expression) : [];
  }

  memory(query: Api.MemoryQuery): readonly Api.MemoryRow[] | Api.Refusal {
    return this.#run?.cpu ? memoryRows(this.#run.cpu.target.memory, query) : NO_CPU;
  }

  listing(
    before: number,
    after: number,
    at?: number | Api.SourceLine,
  ): readonly Api.ListedInstruction[] {
    const cpu = this.#run?.cpu;
    const address =
      typeof at === 'object' ? cpu?.map.resolve(at)?.addresses[0] : (at ?? cpu?.target.pc);
    return cpu && address !== undefined ? cpu.map.listing(address, before, after) : [];
  }

  edit(cell: Api.Cell, text: string, format: Api.ValueFormat = 'signed'): Api.Refusal | null {
    const run = this.#run;
    if (!run?.cpu) return NO_CPU;
    if (hasStopped(run.live.machine))
      return { problem: 'The program has stopped. Step back first.' };
    const edit = editOf(run.cpu.target, cell, text, format);
    if ('problem' in edit) return edit;
    this.#endMove();
    run.session.input(edit);
    return null;
  }

  async lcdLog(
    before: number,
    after: number,
    filter: Api.TransferFilter = {},
  ): Promise<readonly Api.LcdTransfer[]> {
    this.#lcdLog?.cancel();
    this.#lcdLog = this.#run && this.#start(this.#run.viewer.lcdLog(before, after, filter));
    return (await this.#lcdLog?.result) ?? [];
  }

  async dots(): Promise<Api.FrameDots | null> {
    const run = this.#run;
    if (!run?.live.target.display) return null;
    return (await this.#start(dotsAt(run.history, run.live.timeline.position)).result) ?? null;
  }

  async profile(lastMs?: number): Promise<Api.Profile | null> {
    if (!this.#run?.cpu) return null;
    const { live, history, cpu } = this.#run;
    const { machine, moment } = live;
    const span = lastMs === undefined ? moment.tick : Math.max(0, msToTicks(machine, lastMs));
    const from = Math.max(0, moment.tick - span);
    const program = { ...cpu, stackAt: cpu.callHistory.stackAt.bind(cpu.callHistory) };
    this.#profile?.cancel();
    this.#profile = this.#start(
      history.withReplica((replica) => profile(replica, from, moment, program)),
    );
    return (await this.#profile.result) ?? null;
  }

  *#go(run: Attached, move: Api.Move): Task<Api.Stop> {
    const { session, control, live } = run;
    yield* live.runTo(session.playhead.takeGoal());
    try {
      const end = yield* destination(run, move);
      if ('tick' in end) {
        // Keys are released before leaving the present, as for any seek.
        if (end.tick < live.machine.now) session.releaseAll();
        yield* control.land(end);
      }
      return { reason: end.reason, message: end.message };
    } finally {
      session.moved();
    }
  }

  #debugHooks(run: Attached): DebugHooks {
    const { session, control, live } = run;
    return {
      isHalted: () => live.interrupted,
      resume: () => {
        live.interrupted = false;
      },
      mayPlay: () => {
        if (this.#move?.done === false) return false;
        control.arm();
        return true;
      },
      played: () => {
        const hit = control.check();
        if (hit && hit.tick < live.machine.now) session.releaseAll();
        if (hit) Array.from(control.land(hit));
      },
      leaving: () => {
        this.#move?.cancel();
        control.leave();
      },
    };
  }

  #start<Result>(task: Task<Result>): SlicedJob<Result> {
    for (const each of this.#jobs) if (each.done) this.#jobs.delete(each);
    const job = new SlicedJob(task);
    this.#jobs.add(job);
    return job;
  }

  #endMove(): void {
    this.#move?.cancel();
    this.#run?.control.drop();
  }

  /** Cancels every search, since what it seeks may lie in a future that has been discarded. */
  #cancelJobs(): void {
    for (const job of this.#jobs) job.cancel();
  }
}
