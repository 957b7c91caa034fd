/** Stepping into, over and out, forwards and backwards. */
import type { Move } from './api.ts';
import type { CallStack } from './calls.ts';
import type { Functions } from './functions.ts';
import type { Cpu } from './probe.ts';
import type { Recall } from './recall.ts';
import type { Moment, Run, Task } from './run.ts';
import type { SourceMap } from './source-map.ts';
import { followCalls } from './unwind.ts';

export type StepMove = Extract<Move, { to: 'into' | 'over' | 'out' }>;

/**
 * A forward move, which watches while something else runs the machine: at once, or at the pace of
 * play. It is resumed after each stretch, may yield a tick not to run past, and gives its goal.
 */
export type Chase = Generator<number | undefined, number, undefined>;

/** Says where a step from this address may end. */
export function goalOf(move: StepMove, map: SourceMap, pc: number): (address: number) => boolean {
  const level = map.levelAt(pc);
  if (move.to === 'out' || move.by === 'instruction' || level < 0) return () => true;
  const deepest = move.to === 'into' ? Number.POSITIVE_INFINITY : level;
  return (address) => map.startsLine(address, deepest);
}

export function* stepForward(
  live: Run,
  { to }: StepMove,
  isGoal: (address: number) => boolean,
  calls: { readonly stack: CallStack; readonly functions: Functions },
): Chase {
  const { stack, functions } = calls;
  const cpu = live.probe.cpu as Cpu;
  const origin = cpu.pc;
  // An interrupt may come first, so the count at which the origin begins is not yet known.
  let begun = to === 'out' ? live.moment.instructions : undefined;
  let ceiling = { into: Number.POSITIVE_INFINITY, over: stack.depth, out: stack.depth - 1 }[to];
  let goal: number | undefined;
  let isDeep = false;

  const look = (address: number, tick: number): boolean => {
    if (stack.depth > ceiling) return live.hold();
    if (to === 'over') ceiling = stack.depth;
    const { instructions } = live.moment;
    if (address === origin) begun ??= instructions;
    if (begun === instructions && address === origin) return false;
    if (!isGoal(address)) return false;
    goal = tick;
    return live.hold();
  };
  const surfaced = (): boolean => isDeep && stack.depth <= ceiling && live.hold();

  const unfollow = followCalls(cpu, functions, stack, surfaced);
  try {
    while (goal === undefined) {
      // Inside a call only calls and returns are heard of, which is far quicker.
      isDeep = stack.depth > ceiling;
      const unwatch = isDeep ? undefined : cpu.watchCode(look);
      live.interrupted = false;
      try {
        while (!live.interrupted) yield;
      } finally {
        unwatch?.();
      }
    }
    return goal;
  } finally {
    unfollow();
  }
}

/** The tick to go back to, or null if the run's start comes first. */
export function* stepBack(
  recall: Recall,
  from: Moment,
  { to }: StepMove,
  isGoal: (address: number) => boolean,
): Task<number | null> {
  if (to === 'out') return (yield* recall.callTime(from, 0))?.tick ?? null;
  for (let moment = from; ; ) {
    const { steps, depth } = yield* recall.trail(moment);
    if (steps.length === 0) return null;
    let ceiling = depth;
    for (const step of steps.toReversed()) {
      if (to === 'over' && step.depth > ceiling) continue;
      if (isGoal(step.address)) return step.tick;
      ceiling = step.depth;
    }
    const [first] = steps;
    const inside = to === 'over' ? first.depth - ceiling : 0;
    const made = inside > 0 ? yield* recall.callTime(first, inside - 1) : null;
    // Just after the call, so that it is the first instruction to be tried.
    moment = made ? { tick: made.tick + 1, instructions: made.instructions + 1 } : first;
  }
}
