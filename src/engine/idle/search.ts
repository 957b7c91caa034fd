/**
 * One search for an idle loop: a loop whose turns all take the same path, and differ only in readings
 * of the time and in variables that change by a fixed step. That covers polling a device or a timer,
 * and counted delays. The search proves how many turns are alike, so skipping them is exact.
 */
import type { Context } from '../context.ts';
import { DryRun, type Position, type PredictCall } from './dry-run.ts';
import { exactly, type Interval, isConstant, truncate } from './intervals.ts';
import { type ArenaLocation, type Overlay, UNPREDICTABLE } from './overlay.ts';
import { Turns } from './turns.ts';

/** A search looks this many instructions ahead, and skips no loop that would end sooner. */
export const LOOKAHEAD = 512;

/** The most that may be skipped. No event or input may be due within these ticks. */
export interface SkipLimit {
  readonly ticks: number;
  readonly instructions: number;
}

export interface Skip extends SkipLimit {
  /** If the skipped instructions slept, the tick on which they last woke. */
  readonly wokeAt: number | undefined;
}

export interface Found extends Skip {
  /** The state after the skip. */
  readonly end: Position;
  /** How many calls to the machine and its devices it spares. */
  readonly callOuts: number;
  /** The loop ends within this many more instructions. Zero if it goes on beyond the limit. */
  readonly tail: number;
}

/** A variable that changes by `step` in each turn. */
interface Induction {
  readonly location: ArenaLocation;
  readonly start: bigint;
  readonly step: bigint;
}

interface Loop {
  /** At its header. */
  readonly from: Position;
  readonly turn: SkipLimit;
  readonly inductions: readonly Induction[];
}

/** Running so many turns costs about as much as the dry run that would narrow them down. */
const CLOSE_ENOUGH = 32;

export class Search {
  /** How many instructions it has dry-run. */
  cost = 0;
  /** The limit leaves no room for a skip, so looking further would be in vain. */
  #nearLimit = false;
  readonly #context: Context;
  readonly #predictCall: PredictCall | undefined;
  readonly #headers: ReadonlySet<number>;

  /** `headers` are those of the loops that were worth skipping before, and so are tried at once. */
  constructor(
    context: Context,
    predictCall: PredictCall | undefined,
    headers: ReadonlySet<number>,
  ) {
    this.#context = context;
    this.#predictCall = predictCall;
    this.#headers = headers;
  }

  /** Looks ahead from the real state, and tries each loop as its header is reached a second time. */
  find(start: Position, limit: SkipLimit): Found | undefined {
    const ahead = new DryRun(this.#context, this.#predictCall, start);
    const visits = new Map<number, number>();
    let best: Found | undefined;
    unlessUnpredictable(() => {
      while (ahead.instructions < LOOKAHEAD && !this.#nearLimit) {
        if (!ahead.step()) continue;
        const header = ahead.pc;
        // A loop may jump back in several places, and at some it holds on to a reading of the time.
        if (header === best?.end.pc) return;
        const known = this.#headers.has(header);
        visits.set(header, (visits.get(header) ?? 0) + 1);
        if (visits.get(header) !== (known ? 1 : 2)) continue;
        const skip = unlessUnpredictable(() => this.#skipLoop(ahead, start.tick, limit));
        if (skip && skip.instructions > (best?.instructions ?? 0)) best = skip;
        if (skip && (known || skip.tail === 0)) return;
      }
    });
    this.cost += ahead.instructions;
    return best;
  }

  #skipLoop(from: DryRun, now: number, limit: SkipLimit): Found | undefined {
    const first = this.#turn(from);
    const turn = { ticks: first.tick - from.tick, instructions: first.instructions };
    const before = from.overlay.fork();
    const inductions = first.overlay.carried.map((location): Induction => {
      const start = before.read(location).first;
      return {
        location,
        start,
        step: BigInt.asIntN(8 * location.size, location.value.first - start),
      };
    });
    const loop = { from, turn, inductions };

    const most = Math.floor(
      Math.min(
        (now + limit.ticks - from.tick) / turn.ticks,
        (limit.instructions - from.instructions) / turn.instructions,
      ),
    );
    const few = Math.ceil(LOOKAHEAD / turn.instructions);
    this.#nearLimit = most < few;
    if (this.#nearLimit) return undefined;
    const { turns, doubt } = this.#count(loop, few, most);
    if (turns === 0) return undefined;

    // Running the last turn with constants also gives the variables that a turn sets afresh.
    const passed = BigInt(turns - 1);
    const overlay = seeded(loop, ({ start, step }) => exactly(start + passed * step));
    const end = this.#turn({ pc: from.pc, tick: from.tick + (turns - 1) * turn.ticks, overlay });
    return {
      ticks: end.tick - now,
      instructions: from.instructions + turns * turn.instructions,
      wokeAt: end.wokeAt ?? from.wokeAt,
      end,
      callOuts: turns * first.callOuts,
      tail: turns === most ? 0 : (doubt + 1) * turn.instructions,
    };
  }

  /** How many turns are alike, or 0 for less than `few`. Up to `doubt` more may be alike too. */
  #count(loop: Loop, few: number, most: number): { turns: number; doubt: number } {
    const turnsOf = (count: number): Turns => new Turns(count, loop.turn.ticks);
    const all = turnsOf(most);
    if (this.#areAlike(loop, all)) return { turns: most, doubt: 0 };
    const guess = all.beforeCrossing() ?? 0;
    if (guess >= few && this.#areAlike(loop, turnsOf(guess))) return { turns: guess, doubt: 0 };

    const doubt = Math.max(few, CLOSE_ENOUGH);
    if (!this.#areAlike(loop, turnsOf(few))) return { turns: 0, doubt };
    let [low, high] = [few, guess >= few ? guess : most];
    while (high - low > doubt) {
      const middle = Math.floor((low + high) / 2);
      if (this.#areAlike(loop, turnsOf(middle))) low = middle;
      else high = middle;
    }
    return { turns: low, doubt };
  }

  /** Proves by induction that these turns all take one path, and step their variables evenly. */
  #areAlike(loop: Loop, turns: Turns): boolean {
    const { from, inductions } = loop;
    const over = ({ start, step }: Induction, firstTurn: bigint): Interval => ({
      first: start + firstTurn * step,
      last: start + (firstTurn + BigInt(turns.count - 1)) * step,
      unknown: turns,
    });
    const overlay = seeded(loop, (each) => over(each, 0n));
    const alike = unlessUnpredictable(() => {
      const after = this.#turn({ pc: from.pc, tick: from.tick, overlay }, turns);
      return inductions.every((each) => {
        const seen = after.overlay.read(each.location);
        const wanted = truncate(over(each, 1n), 8 * each.location.size);
        const inStep = wanted.unknown === turns && (isConstant(seen) || seen.unknown === turns);
        return inStep && seen.first === wanted.first && seen.last === wanted.last;
      });
    });
    return alike ?? false;
  }

  /** Dry-runs a loop from its header until it is back there. */
  #turn(from: Position, turns?: Turns): DryRun {
    const run = new DryRun(this.#context, this.#predictCall, from, turns);
    do {
      if (run.instructions >= LOOKAHEAD) throw UNPREDICTABLE;
      this.cost++;
    } while (!run.step() || run.pc !== from.pc);
    return run;
  }
}

/** The state at a loop's header, with other values for its induction variables. */
function seeded({ from, inductions }: Loop, valueFor: (induction: Induction) => Interval): Overlay {
  const overlay = from.overlay.fork();
  for (const each of inductions) {
    overlay.write(each.location, truncate(valueFor(each), 8 * each.location.size));
  }
  return overlay;
}

function unlessUnpredictable<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (thrown) {
    if (thrown === UNPREDICTABLE) return undefined;
    throw thrown;
  }
}
