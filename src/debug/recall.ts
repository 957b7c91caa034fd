import { CallStack } from './calls.ts';
import type { Functions } from './functions.ts';
import type { Past } from './past.ts';
import type { Cpu } from './probe.ts';
import { type Moment, type Run, type Task, together, watching } from './run.ts';
import { followCalls, unwind } from './unwind.ts';

/** Calls are watched for this many instructions before a moment, and older ones worked out. */
const NEAR = 20_000;
/** Where that fails, they are watched for this many. */
const FAR = 320_000;
const GROWTH = 4;
const TRAIL = 400;
const MAX_KNOWN = 64;

interface Known extends Moment {
  readonly stack: CallStack;
}

export interface Step extends Moment {
  readonly address: number;
  readonly depth: number;
}

/** What a CPU was doing at any moment, and just before. */
export class Recall {
  readonly #past: Past;
  readonly #functions: Functions;
  #known: readonly Known[] = [];

  constructor(past: Past, functions: Functions) {
    this.#past = past;
    this.#functions = functions;
  }

  forgetAfter(tick: number): void {
    this.#known = this.#known.filter((known) => known.tick <= tick);
  }

  /** With `enough`, it looks further and further back until that is met or the run's start is. */
  *stackAt(moment: Moment, enough?: (stack: CallStack) => boolean): Task<CallStack> {
    const [near] = this.#known
      .filter(({ tick }) => tick <= moment.tick)
      .filter(({ instructions }) => moment.instructions - instructions <= FAR)
      .sort((a, b) => b.tick - a.tick);
    let span = NEAR;
    let trail = near?.tick === moment.tick ? [near] : yield* this.#follow(near ?? span, moment);
    const isDone = ({ stack }: Known): boolean =>
      enough ? enough(stack) : near !== undefined || stack.whole || span >= FAR;
    while (!isDone(trail[trail.length - 1]) && trail[0].tick > 0) {
      span *= GROWTH;
      trail = yield* this.#follow(span, moment);
    }
    const kept = this.#known.filter(({ tick }) => tick < trail[0].tick || tick > moment.tick);
    this.#known = [...kept, ...trail].slice(-MAX_KNOWN);
    return trail[trail.length - 1].stack.copy();
  }

  /** When the call was made that lies this many out from the innermost, or null if there is none. */
  *callTime(moment: Moment, outwards: number): Task<Moment | null> {
    const timeIn = (stack: CallStack): Moment | null =>
      stack.list(outwards + 1)[outwards]?.made ?? null;
    return timeIn(yield* this.stackAt(moment, (stack) => timeIn(stack) !== null));
  }

  /** The last few hundred instructions before a moment, oldest first, and the depth at its end. */
  *trail(moment: Moment): Task<{ steps: Step[]; depth: number }> {
    // This leaves a keyframe and a known stack close by, for what follows.
    yield* this.stackAt(moment);
    return yield* this.#past.visit((scout) => this.#trace(scout, moment));
  }

  *#trace(scout: Run, moment: Moment): Task<{ steps: Step[]; depth: number }> {
    const cpu = scout.probe.cpu as Cpu;
    const steps: Step[] = [];
    yield* scout.seekBefore(moment, TRAIL);
    const stack = yield* this.stackAt(scout.moment);
    const note = (address: number, tick: number): void => {
      const { instructions } = scout.moment;
      // A system call that waits for input starts again each time that some comes.
      if (steps.at(-1)?.instructions === instructions) return;
      steps.push({ tick, instructions, address, depth: stack.depth });
    };
    const unwatch = together(followCalls(cpu, this.#functions, stack), cpu.watchCode(note));
    yield* watching(unwatch, scout.on(moment.tick));
    const done = steps.filter(({ instructions }) => instructions < scout.moment.instructions);
    return { steps: done, depth: stack.depth };
  }

  /** The stack now and then, on the way to a moment from a known one or from a span before. */
  #follow(from: Known | number, moment: Moment): Task<Known[]> {
    const functions = this.#functions;
    return this.#past.visit(function* (scout) {
      const cpu = scout.probe.cpu as Cpu;
      const isKnown = typeof from !== 'number';
      yield* isKnown ? scout.seek(from.tick) : scout.seekBefore(moment, from);
      const atStart = scout.machine.now === 0;
      const stack = atStart
        ? new CallStack()
        : isKnown
          ? from.stack.copy()
          : unwind(cpu, functions);
      const trail = [{ ...scout.moment, stack: stack.copy() }];
      const start = scout.machine.now;
      function* run(): Task {
        for (const _ of scout.on(moment.tick)) {
          if (trail.length > MAX_KNOWN) trail.splice(1, MAX_KNOWN / 2);
          trail.push({ ...scout.moment, stack: stack.copy() });
          yield (scout.machine.now - start) / (moment.tick - start);
        }
      }
      yield* watching(followCalls(cpu, functions, stack), run());
      return trail;
    });
  }
}
