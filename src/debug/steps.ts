/** Stepping into, over and out, forwards and backwards. */
import type { Move } from './api.ts';
import type { CallHistory } from './call-history.ts';
import type { CallStack } from './call-stack.ts';
import type { Functions } from './functions.ts';
import type { Run, RunPosition, Task } from './run.ts';
import type { SourceMap } from './source-map.ts';
import type { TargetCpu } from './target.ts';
import { followCalls } from './unwind.ts';

export type StepMove = Extract<Move, { to: 'into' | 'over' | 'out' }>;

/**
 * A forward step, as a generator. It only watches: its caller runs the machine, at full speed or at
 * the pace of play, and resumes it after each slice. It may yield a tick not to run past, and it
 * returns the tick to stop at.
 */
export type StepPlan = Generator<number | undefined, number, undefined>;

/** Gives the test for an address at which a step may end. `level` is `map.levelAt` of its start. */
export function goalOf(
  move: StepMove,
  map: SourceMap,
  level: number,
): (address: number) => boolean {
  if (move.to === 'out' || move.by === 'instruction' || level < 0) return () => true;
  const deepest = move.to === 'into' ? Number.POSITIVE_INFINITY : level;
  return (address) => map.startsLine(address, deepest);
}

export function* stepForward(
  live: Run,
  { to }: StepMove,
  isGoal: (address: number) => boolean,
  calls: { readonly stack: CallStack; readonly functions: Functions },
): StepPlan {
  const { stack, functions } = calls;
  const cpu = live.target.cpu as TargetCpu;
  const origin = cpu.pc;
  // The instruction count as the step's first instruction starts. An interrupt may come before
  // that.
  let begun = to === 'out' ? live.moment.instructions : undefined;
  let maxDepth = { into: Number.POSITIVE_INFINITY, over: stack.depth, out: stack.depth - 1 }[to];
  let goal: number | undefined;
  let isDeep = false;

  const onInstruction = (address: number, tick: number): boolean => {
    if (stack.depth > maxDepth) return live.interrupt();
    if (to === 'over') maxDepth = stack.depth;
    const { instructions } = live.moment;
    if (address === origin) begun ??= instructions;
    if (begun === instructions && address === origin) return false;
    if (!isGoal(address)) return false;
    goal = tick;
    return live.interrupt();
  };
  const hasReturned = (): boolean => isDeep && stack.depth <= maxDepth && live.interrupt();

  const unfollow = followCalls(cpu, functions, stack, hasReturned);
  try {
    while (goal === undefined) {
      // Inside a call only calls and returns are watched, which is far quicker.
      isDeep = stack.depth > maxDepth;
      const unwatch = isDeep ? undefined : cpu.watchCode(onInstruction);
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
  callHistory: CallHistory,
  from: RunPosition,
  { to }: StepMove,
  isGoal: (address: number) => boolean,
): Task<number | null> {
  if (to === 'out') return (yield* callHistory.callTime(from, 0))?.tick ?? null;
  for (let moment = from; ; ) {
    const { steps, depth } = yield* callHistory.recentInstructions(moment);
    if (steps.length === 0) return null;
    let maxDepth = depth;
    for (const step of steps.toReversed()) {
      if (to === 'over' && step.depth > maxDepth) continue;
      if (isGoal(step.address)) return step.tick;
      maxDepth = step.depth;
    }
    const [first] = steps;
    const inside = to === 'over' ? first.depth - maxDepth : 0;
    const made = inside > 0 ? yield* callHistory.callTime(first, inside - 1) : null;
    // Just after the call, so that it is the first instruction to be tried.
    moment = made ? { tick: made.tick + 1, instructions: made.instructions + 1 } : first;
  }
}
