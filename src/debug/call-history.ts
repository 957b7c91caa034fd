import { CallStack } from './call-stack.ts';
import type { Functions } from './functions.ts';
import type { History } from './history.ts';
import { combineUnwatches, type Run, type RunPosition, type Task, withWatch } from './run.ts';
import type { TargetCpu } from './target.ts';
import { followCalls, unwind } from './unwind.ts';

/** Calls are watched for this many instructions before a moment. Older calls are unwound. */
const WATCHED_INSTRUCTIONS = 20_000;
/** Where unwinding fails, calls are watched for this many instructions. */
const MAX_WATCHED_INSTRUCTIONS = 320_000;
const GROWTH = 4;
const RECENT_INSTRUCTIONS = 400;
const MAX_SNAPSHOTS = 64;

interface StackSnapshot extends RunPosition {
  readonly stack: CallStack;
}

export interface ExecutedInstruction extends RunPosition {
  readonly address: number;
  readonly depth: number;
}

/** Recovers the call stack at any moment, and the instructions that led up to it. */
export class CallHistory {
  readonly #history: History;
  readonly #functions: Functions;
  #snapshots: readonly StackSnapshot[] = [];

  constructor(history: History, functions: Functions) {
    this.#history = history;
    this.#functions = functions;
  }

  forgetAfter(tick: number): void {
    this.#snapshots = this.#snapshots.filter((snapshot) => snapshot.tick <= tick);
  }

  /**
   * The call stack at a moment. Given `enough`, it watches calls from further and further back, until
   * the stack passes that test or the start of the run is reached.
   */
  *stackAt(moment: RunPosition, enough?: (stack: CallStack) => boolean): Task<CallStack> {
    const [near] = this.#snapshots
      .filter(({ tick }) => tick <= moment.tick)
      .filter(({ instructions }) => moment.instructions - instructions <= MAX_WATCHED_INSTRUCTIONS)
      .sort((a, b) => b.tick - a.tick);
    let span = WATCHED_INSTRUCTIONS;
    let snapshots = near?.tick === moment.tick ? [near] : yield* this.#follow(near ?? span, moment);
    const isDone = ({ stack }: StackSnapshot): boolean =>
      enough
        ? enough(stack)
        : near !== undefined || stack.whole || span >= MAX_WATCHED_INSTRUCTIONS;
    while (!isDone(snapshots[snapshots.length - 1]) && snapshots[0].tick > 0) {
      span *= GROWTH;
      snapshots = yield* this.#follow(span, moment);
    }
    const kept = this.#snapshots.filter(
      ({ tick }) => tick < snapshots[0].tick || tick > moment.tick,
    );
    this.#snapshots = [...kept, ...snapshots].slice(-MAX_SNAPSHOTS);
    return snapshots[snapshots.length - 1].stack.copy();
  }

  /** When a call on the stack was made, or null if there is none. `outwards` is 0 for the innermost. */
  *callTime(moment: RunPosition, outwards: number): Task<RunPosition | null> {
    const timeIn = (stack: CallStack): RunPosition | null =>
      stack.list(outwards + 1)[outwards]?.made ?? null;
    return timeIn(yield* this.stackAt(moment, (stack) => timeIn(stack) !== null));
  }

  /** The last few hundred instructions before a moment, oldest first, and the depth at its end. */
  *recentInstructions(moment: RunPosition): Task<{ steps: ExecutedInstruction[]; depth: number }> {
    // This leaves a keyframe and a snapshot of the stack close by, which speeds up the trace.
    yield* this.stackAt(moment);
    return yield* this.#history.withReplica((replica) => this.#trace(replica, moment));
  }

  *#trace(
    replica: Run,
    moment: RunPosition,
  ): Task<{ steps: ExecutedInstruction[]; depth: number }> {
    const cpu = replica.target.cpu as TargetCpu;
    const steps: ExecutedInstruction[] = [];
    yield* replica.seekBefore(moment, RECENT_INSTRUCTIONS);
    const stack = yield* this.stackAt(replica.moment);
    const note = (address: number, tick: number): void => {
      const { instructions } = replica.moment;
      // A system call that waits for input starts again each time that input comes.
      if (steps.at(-1)?.instructions === instructions) return;
      steps.push({ tick, instructions, address, depth: stack.depth });
    };
    const unwatch = combineUnwatches(followCalls(cpu, this.#functions, stack), cpu.watchCode(note));
    yield* withWatch(unwatch, replica.runTo(moment.tick));
    const done = steps.filter(({ instructions }) => instructions < replica.moment.instructions);
    return { steps: done, depth: stack.depth };
  }

  /** Runs to a moment from a snapshot, or from so many instructions before, taking snapshots. */
  #follow(from: StackSnapshot | number, moment: RunPosition): Task<StackSnapshot[]> {
    const functions = this.#functions;
    return this.#history.withReplica(function* (replica) {
      const cpu = replica.target.cpu as TargetCpu;
      const hasSnapshot = typeof from !== 'number';
      yield* hasSnapshot ? replica.seek(from.tick) : replica.seekBefore(moment, from);
      const atStart = replica.machine.now === 0;
      const stack = atStart
        ? new CallStack()
        : hasSnapshot
          ? from.stack.copy()
          : unwind(cpu, functions);
      const snapshots = [{ ...replica.moment, stack: stack.copy() }];
      const start = replica.machine.now;
      function* run(): Task {
        for (const _ of replica.runTo(moment.tick)) {
          if (snapshots.length > MAX_SNAPSHOTS) snapshots.splice(1, MAX_SNAPSHOTS / 2);
          snapshots.push({ ...replica.moment, stack: stack.copy() });
          yield (replica.machine.now - start) / (moment.tick - start);
        }
      }
      yield* withWatch(followCalls(cpu, functions, stack), run());
      return snapshots;
    });
  }
}
