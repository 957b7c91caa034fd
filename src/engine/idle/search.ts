/**
 * One search for an idle loop: a loop whose iterations all take the same path, and differ only in
 * readings of the time and in variables that change by a fixed step. That covers polling a device or
 * a timer, and counted delays. The search proves how many iterations are alike, so skipping them is
 * exact.
 */
import { DryRun, type DryRunner, type Position } from './dry-run.ts';
import { Iterations } from './iterations.ts';
import { measureLoop, type ObservedLoop, proveAlike, stateAfter } from './loop.ts';
import { type Overlay, UNPREDICTABLE } from './overlay.ts';

/** A search looks this many instructions ahead, and skips no new loop that would end sooner. */
export const LOOKAHEAD = 512;

/** The most that may be skipped. No event or input may be due within these ticks. */
export interface SkipLimit {
  readonly ticks: number;
  readonly instructions: number;
  /** Whether the instruction at an address may be among them. Any may, unless this is given. */
  readonly maySkip?: (address: number) => boolean;
}

export interface Skip {
  readonly ticks: number;
  readonly instructions: number;
  /** If the skipped instructions slept, the tick on which they last woke. */
  readonly wokeAt: number | undefined;
}

export interface Found extends Skip {
  readonly loop: ObservedLoop;
  /** The state after the skip, at the loop's header, is the `last` of each value here. */
  readonly end: Overlay;
  /** How many calls to the machine and its devices it spares. */
  readonly callOuts: number;
  /** The loop ends within this many more instructions. Zero if it goes on beyond the limit. */
  readonly tail: number;
}

/** Running so many iterations costs about as much as the dry run that would narrow them down. */
const CLOSE_ENOUGH = 32;
const MOST_GUESSES = 4;

export class Search {
  /** The limit leaves no room for a skip, so looking further would be in vain. */
  #nearLimit = false;
  readonly #runner: DryRunner;
  readonly #known: ReadonlyMap<number, ObservedLoop>;
  #reach: number;

  /**
   * The `known` loops, by their headers, were worth skipping before, and so are tried at once.
   * The search looks `reach` instructions ahead. A reach below `LOOKAHEAD` means that a known loop
   * is expected.
   */
  constructor(runner: DryRunner, known: ReadonlyMap<number, ObservedLoop>, reach: number) {
    this.#runner = runner;
    this.#known = known;
    this.#reach = reach;
  }

  /** Tries a known loop when its header is first reached, and a new one when it is reached again. */
  find(start: Position, limit: SkipLimit): Found | undefined {
    const ahead = new DryRun(this.#runner, start);
    const visits = new Map<number, number>();
    let best: Found | undefined;
    let atHeader = this.#known.has(start.pc);
    unlessUnpredictable(() => {
      for (; ahead.instructions < this.#reach && !ahead.isUndecided; atHeader = ahead.step()) {
        if (!atHeader) continue;
        const header = ahead.pc;
        // A loop may jump back in several places, and at some it holds on to a reading of the time.
        if (header === best?.loop.header) return;
        const visit = (visits.get(header) ?? 0) + 1;
        visits.set(header, visit);
        const known = visit === 1 ? this.#known.get(header) : undefined;
        if (!known && visit !== 2) continue;
        const skip = unlessUnpredictable(() =>
          this.#skipLoop(known ?? measureLoop(ahead, LOOKAHEAD), ahead, start.tick, limit),
        );
        // A known loop may now take another path or other steps, so it is measured again.
        if (known && !skip) this.#reach = LOOKAHEAD;
        if (skip && skip.instructions > (best?.instructions ?? 0)) best = skip;
        if (this.#nearLimit || (skip && (known || skip.tail === 0))) return;
      }
    });
    return best;
  }

  #skipLoop(loop: ObservedLoop, from: DryRun, now: number, limit: SkipLimit): Found | undefined {
    const most = Math.floor(
      Math.min(
        (now + limit.ticks - from.tick) / loop.ticks,
        (limit.instructions - from.instructions) / loop.instructions,
      ),
    );
    const few = Math.ceil(LOOKAHEAD / loop.instructions);
    this.#nearLimit = most < few;
    const isExpected = this.#reach < LOOKAHEAD && loop === this.#known.get(loop.header);
    const alike = this.#nearLimit ? undefined : alikeIterations(loop, from, few, most, isExpected);
    if (!alike) return undefined;
    const { count, run, doubt } = alike;
    const beforeLast = (count - 1) * loop.ticks;
    return {
      ticks: run.tick + beforeLast - now,
      instructions: from.instructions + count * loop.instructions,
      wokeAt: run.wokeAt === undefined ? from.wokeAt : run.wokeAt + beforeLast,
      loop,
      end: stateAfter(loop, from, run, count),
      callOuts: count * run.callOuts,
      tail: count === most ? 0 : (doubt + 1) * loop.instructions,
    };
  }
}

interface AlikeIterations {
  readonly count: number;
  /** The dry run that stands for them all. */
  readonly run: DryRun;
  /** Up to this many more may be alike too. */
  readonly doubt: number;
}

/**
 * Finds how many iterations are alike, from `few` to `most`. Fewer iterations of an expected loop
 * will do: they are not worth skipping, but finding them ends the search soonest.
 */
function alikeIterations(
  loop: ObservedLoop,
  from: DryRun,
  few: number,
  most: number,
  isExpected: boolean,
): AlikeIterations | undefined {
  const prove = (iterations: Iterations, doubt: number): AlikeIterations | undefined => {
    const run = unlessUnpredictable(() => proveAlike(loop, from, iterations));
    return run && { count: iterations.count, run, doubt };
  };
  const iterationsOf = (count: number): Iterations => new Iterations(count, loop.ticks);
  // A proof that fails usually tells where. A counter that wraps round hides the test that ends it.
  let high = most;
  for (
    let tries = 0, count = most;
    tries < MOST_GUESSES && count >= (isExpected ? 1 : few);
    tries++
  ) {
    const iterations = iterationsOf(count);
    const proved = prove(iterations, 0);
    if (proved) return proved;
    high = count;
    count = Math.min(iterations.beforeCrossing() ?? 0, count - 1);
  }

  const doubt = Math.max(few, CLOSE_ENOUGH);
  let low = high > few ? prove(iterationsOf(few), doubt) : undefined;
  while (low && high - low.count > doubt) {
    const middle = Math.floor((low.count + high) / 2);
    const proved = prove(iterationsOf(middle), doubt);
    if (proved) low = proved;
    else high = middle;
  }
  return low;
}

function unlessUnpredictable<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (thrown) {
    if (thrown === UNPREDICTABLE) return undefined;
    throw thrown;
  }
}
