import type { Advice, Diagnostic } from '../../core/diagnostic.ts';
import { DiagnosticLog } from '../../core/diagnostic-log.ts';
import { hasStopped, NEVER, type Status } from '../../core/machine.ts';
import type { Effort, Engine, SkipLimit } from '../../engine/index.ts';
import type { Hook } from './board/board.ts';
import type { MipsCpu } from './cpu/cpu.ts';
import type { Abandon, MipsException } from './cpu/exception.ts';
import { createCore, type SystemCalls } from './cpu/index.ts';
import type { MipsMemory } from './cpu/memory.ts';
import { explainException, explainJump } from './explain/fault.ts';
import { diagnose, type MipsProgramState } from './explain/program-state.ts';
import { lostReturn, type Runaway } from './explain/runaway.ts';
import { type MipsImage, type Place, placeOf } from './image.ts';
import { hex } from './layout.ts';
import type { MachineOptions } from './options.ts';
import { V0 } from './registers.ts';
import { noticeOf, skipInstruction } from './system/spim-handler.ts';

/** A fault in MARS's words. A bad program counter has no place. */
export interface Failure {
  readonly text: string;
  readonly address: number;
  readonly place: Place | null;
}

interface Console {
  print(text: string): void;
}

/** Bursts end on multiples of this many instructions, where a runaway is looked for. */
const CHECKPOINT = 2 ** 18;
const MAX_WARNINGS = 20;

/** Takes a program through time: its bursts of instructions, waits, exceptions and end. */
export class MipsExecution {
  ticks = 0;
  status: Status = 'running';
  instructions = 0;
  /** Instructions from user text, with a jump to itself counted once. */
  fetches = 0;
  exitStatus = 0;
  failure: Failure | null = null;
  readonly log: DiagnosticLog;
  /** The bit of Cause that a device has asked for, or 0. */
  pendingInterrupt = 0;
  readonly engine: Engine;
  readonly memory: MipsMemory;
  readonly cpu: MipsCpu;
  wakeAt = 0;
  /** The last instruction jumped to itself. */
  private spinning = false;
  readonly #programState: MipsProgramState;
  readonly #console: Console;
  readonly #stepLimit: number;
  readonly #stopsRunaways: boolean;
  /** The tick by which the burst under way must end. */
  #burstUntil = 0;

  constructor(image: MipsImage, options: MachineOptions, systemCalls: SystemCalls & Console) {
    this.#console = systemCalls;
    this.log = new DiagnosticLog(options.diagnostics, MAX_WARNINGS);
    const core = createCore(image, options, systemCalls);
    this.engine = core.engine;
    this.memory = core.memory;
    this.cpu = core.cpu;
    this.#programState = { image, cpu: this.cpu, memory: this.memory };
    this.#stepLimit = options.stepLimit ?? Number.POSITIVE_INFINITY;
    this.#stopsRunaways = !options.outside;
  }

  /** No instruction starts before this tick, unless text is typed. */
  get idleUntil(): number {
    return this.status === 'waiting' ? NEVER : this.wakeAt;
  }

  get programState(): MipsProgramState {
    return this.#programState;
  }

  get effort(): Effort {
    return this.engine.effort;
  }

  /** Sets the hooks, and the instructions before which a burst ends. A restore needs this too. */
  remap(hooks: readonly Hook[], stops: ReadonlySet<number>): void {
    this.engine.memory.setHooks(hooks);
    this.engine.setStops(stops);
  }

  /** Makes some progress towards tick `until`, in at most `most` instructions. */
  advance(until: number, most = Number.POSITIVE_INFINITY): void {
    if (this.status === 'waiting') this.ticks = until;
    else if (this.ticks < this.wakeAt) this.ticks = Math.min(until, this.wakeAt);
    else if (most !== Number.POSITIVE_INFINITY || !this.skipIdleLoop(until))
      this.#execute(until, most);
  }

  dispose(): void {
    this.engine.dispose();
  }

  interrupt(cause: number): void {
    this.pendingInterrupt = cause;
    this.cpu.endBurst();
  }

  waitUntil(tick: number): void {
    this.wakeAt = Math.max(this.wakeAt, Math.ceil(tick));
    this.cpu.endBurst();
  }

  /**
   * Like `waitUntil`, as the last thing that a system call does. The burst goes on after the sleep if
   * it can, because a game does less between two sleeps than it costs to start a burst.
   */
  sleepUntil(tick: number): void {
    const { engine } = this;
    this.wakeAt = Math.max(this.wakeAt, Math.ceil(tick));
    const next = this.ticks + engine.elapsed + 1;
    const resumeAt = Math.max(next, this.wakeAt);
    const room = engine.delayed ? 0 : Math.max(0, this.#burstUntil - resumeAt);
    if (engine.shortenBurst(room)) this.ticks += resumeAt - next;
  }

  exit(status: number): void {
    this.exitStatus = status;
    this.status = 'ended';
    this.cpu.endBurst();
  }

  /** Stops for good, blaming the instruction at an address. */
  stop(status: 'fault' | 'limit', address: number, advice: Advice): void {
    this.status = status;
    this.log.add(diagnose(this.#programState.image, address, advice));
    this.cpu.endBurst();
  }

  warn(advice: Pick<Diagnostic, keyof Advice>): void {
    const { image } = this.#programState;
    this.log.addOnce(advice.message, () => {
      // The checks judge a burst once it has run, and what follows must be judged after this.
      this.cpu.endBurst();
      return diagnose(image, this.cpu.pc, advice, 'warning');
    });
  }

  /**
   * Skips only the instructions that `maySkip` allows, if it is given. No runaway is missed at the
   * checkpoints that this passes, since none is an idle loop.
   */
  skipIdleLoop(until: number, maySkip?: SkipLimit['maySkip']): boolean {
    if (!this.engine.idleCheckDue || this.spinning || this.pendingInterrupt !== 0) return false;
    const skip = this.engine.skipIdleLoop(this.ticks, {
      ticks: until - this.ticks,
      // The instruction that reaches the limit has to run, to be reported.
      instructions: this.#stepLimit - this.instructions - 1,
      maySkip,
    });
    if (!skip) return false;
    this.ticks += skip.ticks;
    this.instructions += skip.instructions;
    if (this.memory.text.holds(this.cpu.pc)) this.fetches += skip.instructions;
    this.wakeAt = skip.wokeAt ?? this.wakeAt;
    return true;
  }

  #execute(until: number, most: number): void {
    const { cpu, memory } = this;
    const budget = Math.min(most, until - this.ticks, this.#stepLimit - this.instructions);
    const code = memory.codeAt(cpu.pc);
    const inUserText = code === memory.text;
    if (!code?.at(cpu.pc)) {
      this.#runOut();
      if (inUserText) this.fetches++;
      return;
    }

    if (this.pendingInterrupt !== 0) {
      const cause = this.pendingInterrupt;
      this.pendingInterrupt = 0;
      this.#count(1, inUserText);
      this.#raise({ kind: 'interrupt', cause, text: 'External Interrupt' });
    } else {
      this.#burstUntil = until;
      const { started, trap } = this.engine.run(Math.min(budget, this.#toCheckpoint()));
      const abandoned = trap as Abandon | undefined;
      const blocked = abandoned?.exception === null;
      const repeated = this.spinning && started === 1;
      this.#count(blocked ? started - 1 : started, inUserText);
      if (this.spinning && inUserText) this.fetches--;
      this.spinning = !abandoned && cpu.pc === this.engine.last && code.at(cpu.pc) !== undefined;

      if (blocked) this.status = 'waiting';
      else if (abandoned?.exception) this.#raise(abandoned.exception);
      // A jump that has gone to itself twice will do so for ever, unless something interrupts it.
      else if (repeated && this.spinning) this.#count(budget - 1, false);
      if (blocked) return;
    }
    if (!hasStopped(this)) this.#check();
  }

  /** There is no instruction here. In MARS that ends a program; where `main` is called, it returns. */
  #runOut(): void {
    const { cpu } = this;
    const { mainCall, tool } = this.#programState.image.dialect;
    if (!mainCall || cpu.pc === mainCall.returnAddress) {
      this.exit(mainCall?.returnsStatus ? cpu.registers[V0] : 0);
      return;
    }
    const last = this.memory.instructionAt(cpu.pc - 4)?.address ?? this.engine.last;
    this.stop('fault', last, {
      message: `The program ran past its last instruction, which is an error in ${tool}.`,
      remedy: 'End main with jr $ra.',
    });
  }

  #toCheckpoint(): number {
    return CHECKPOINT - (this.instructions & (CHECKPOINT - 1));
  }

  #count(instructions: number, fetched: boolean): void {
    this.ticks += instructions;
    this.instructions += instructions;
    if (fetched) this.fetches += instructions;
  }

  /** Looks at where the last instruction has left the program. */
  #check(): void {
    const { cpu, memory } = this;
    if (this.instructions >= this.#stepLimit) {
      this.stop('limit', cpu.pc, {
        message: `The program reached its limit of ${this.#stepLimit} instructions.`,
        remedy: 'Look for a loop that does not end, or raise the limit.',
      });
    } else if (!memory.codeAt(cpu.pc)) {
      this.#leaveCode();
    } else if (this.spinning || this.#toCheckpoint() === CHECKPOINT) {
      const lost = this.#lost();
      if (lost) this.stop('fault', lost.address, lost.advice);
    }
  }

  #lost(): Runaway | undefined {
    if (!this.#stopsRunaways || this.#handler() !== undefined) return undefined;
    const lost = lostReturn(this.#programState);
    return lost?.callsSystem ? undefined : lost;
  }

  #leaveCode(): void {
    const { cpu } = this;
    const { image } = this.#programState;
    const target = cpu.pc;
    const jump = this.engine.last - (image.delayedBranching ? 4 : 0);
    if (target === 0 && image.dialect.breakPauses) {
      cpu.pc = jump;
      this.#raise({ kind: 'jumpToZero', text: 'attempting to jump to address 0' });
      return;
    }
    const text = `invalid program counter value: ${hex(target)}`;
    cpu.record({ kind: 'load', problem: 'outside', address: target, size: 4, text });
    this.failure = Object.freeze({ text, address: target, place: null });
    this.stop('fault', jump, explainJump(this.#programState, jump, target));
  }

  #handler(): number | undefined {
    return this.memory.instructionAt(this.#programState.image.layout.exceptionHandler)?.address;
  }

  /** Does what SPIM's built-in handler does, where the dialect has it, and warns of the cause. */
  #ignore(exception: MipsException): boolean {
    const state = this.#programState;
    const notice = state.image.dialect.ignoresExceptions && noticeOf(state, exception);
    if (!notice) return false;
    const { message, remedy } = explainException(state, exception);
    const advice = { message: `${message} SPIM goes on after this.`, remedy };
    this.log.addOnce(`ignored ${this.cpu.pc}`, () =>
      diagnose(state.image, this.cpu.pc, advice, 'warning'),
    );
    this.#console.print(notice);
    skipInstruction(state, exception);
    return true;
  }

  #raise(exception: MipsException): void {
    const { cpu } = this;
    const { image } = this.#programState;
    const handler = exception.kind === 'fatal' ? undefined : this.#handler();
    this.spinning = false;
    // A system call may meet a limit and then a bad address.
    if (hasStopped(this)) return;
    cpu.record(exception);
    if (exception.kind === 'break' && image.dialect.breakPauses) {
      this.warn({ message: 'The program stopped at a break, where this build of MARS pauses.' });
      this.status = 'ended';
    } else if (handler !== undefined) {
      cpu.enterHandler(handler);
    } else if (!this.#ignore(exception)) {
      const place = placeOf(image, cpu.pc) ?? null;
      this.failure = Object.freeze({ text: exception.text, address: cpu.pc, place });
      this.stop('fault', cpu.pc, explainException(this.#programState, exception));
    }
  }
}
