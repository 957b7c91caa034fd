/** What an iteration of a loop does, and the proof that many iterations do the same. */
import type { DryRun } from './dry-run.ts';
import { giveUp } from './evaluate.ts';
import { exactly, type Interval, isConstant, isTracked, truncate } from './intervals.ts';
import type { Iterations } from './iterations.ts';
import type { ArenaLocation, Overlay } from './overlay.ts';

/** A variable that changes by `step` in each iteration. */
interface Induction {
  readonly location: ArenaLocation;
  readonly step: bigint;
}

/**
 * What one iteration was seen to do. That is only a guess at other iterations, so it never goes
 * stale.
 */
export interface ObservedLoop {
  readonly header: number;
  readonly ticks: number;
  readonly instructions: number;
  readonly inductions: readonly Induction[];
}

/** Dry-runs one iteration. Here and below, `from` is at the loop's header. */
export function measureLoop(from: DryRun, longest: number): ObservedLoop {
  const iteration = from.iterate(from.overlay, from.tick, longest) ?? giveUp();
  const inductions = iteration.overlay.carried
    .map((location) => {
      const change = location.value.first - from.overlay.peek(location).first;
      return { location, step: BigInt.asIntN(8 * location.size, change) };
    })
    .filter(({ step }) => step !== 0n);
  const { instructions } = iteration;
  return { header: from.pc, ticks: iteration.tick - from.tick, instructions, inductions };
}

/**
 * Proves by induction that these iterations all take one path, step the loop's induction variables, and
 * carry nothing else between iterations. Returns the dry run that stands for them, if so.
 */
export function proveAlike(
  loop: ObservedLoop,
  from: DryRun,
  iterations: Iterations,
): DryRun | undefined {
  const over = ({ location, step }: Induction, firstIteration: bigint): Interval => {
    const first = from.overlay.peek(location).first + firstIteration * step;
    const last = first + BigInt(iterations.count - 1) * step;
    return truncate({ first, last, unknown: iterations }, 8 * location.size);
  };
  const overlay = seeded(loop, from, (each) => over(each, 0n));
  const run = from.iterate(overlay, from.tick, loop.instructions, iterations);
  if (run?.instructions !== loop.instructions || run.tick - from.tick !== loop.ticks)
    return undefined;
  for (const each of loop.inductions) {
    const seen = run.overlay.peek(each.location);
    const wanted = over(each, 1n);
    const inStep =
      wanted.unknown === iterations && (isConstant(seen) || seen.unknown === iterations);
    if (!inStep || seen.first !== wanted.first || seen.last !== wanted.last) return undefined;
  }
  for (const each of run.overlay.carried) {
    const { offset, size, value } = each;
    if (
      loop.inductions.some(({ location }) => location.offset === offset && location.size === size)
    )
      continue;
    // This also rules out a write over part of an induction variable, or over more than it.
    const before = overlay.peek(each);
    if (!isConstant(value) || !isConstant(before) || value.first !== before.first) return undefined;
  }
  return run;
}

/** An overlay whose values end on those that `count` iterations leave. `run` has proved them alike. */
export function stateAfter(loop: ObservedLoop, from: DryRun, run: DryRun, count: number): Overlay {
  if (run.overlay.writes.every(({ value }) => isTracked(value))) return run.overlay;
  // Some value is known only by its bounds, so the last iteration has to run on constants.
  const passed = count - 1;
  const overlay = seeded(loop, from, ({ location, step }) => {
    const value = from.overlay.peek(location).first + BigInt(passed) * step;
    return truncate(exactly(value), 8 * location.size);
  });
  const last =
    from.iterate(overlay, from.tick + passed * loop.ticks, loop.instructions) ?? giveUp();
  return last.overlay;
}

/** The state at a loop's header, with other values for its induction variables. */
function seeded(
  loop: ObservedLoop,
  from: DryRun,
  valueFor: (induction: Induction) => Interval,
): Overlay {
  const overlay = from.overlay.fork();
  for (const each of loop.inductions) overlay.write(each.location, valueFor(each));
  return overlay;
}
