/**
 * The idle-loop detector skips loops that only wait. `search` finds them; this file decides when a
 * search is worth its cost. Skipping is exact, so nothing here changes what a program does.
 */
import type { EngineContext } from '../context.ts';
import { writeBytes } from '../memory.ts';
import type { DryRunner, PredictCall } from './dry-run.ts';
import type { ObservedLoop } from './loop.ts';
import { Overlay, type Written } from './overlay.ts';
import { type Found, LOOKAHEAD, Search, type SkipLimit } from './search.ts';

/**
 * The host's time for each piece of work, in units of one interpreted instruction: a compiled
 * instruction, a call out to a device or the machine, the start of a burst, and a dry-run instruction.
 */
const COST = { compiled: 1 / 8, callOut: 40, burst: 50, dryRun: 80 };
/** The time that searches may spend: this share of the time spent running, plus what skips have saved. */
const SHARE = 1 / 128;
const MOST_CREDIT = 16 * LOOKAHEAD * COST.dryRun;
/**
 * A search that finds nothing in `LOOKAHEAD` instructions is slow. So once a program has known loops,
 * searches look no further than the longest of them, until this much work has gone by without a
 * worthwhile skip.
 */
const WORK_BEFORE_NEW_LOOPS = 4 * LOOKAHEAD * COST.dryRun;

/**
 * Counts something that suggests a loop, and starts a search at a threshold. The threshold falls after
 * a search that saved more time than it took, and rises after any other.
 */
class Trigger {
  count = 0;
  threshold: number;
  readonly #least: number;

  /** The `first` threshold is high, so that a short program has no search at all. */
  constructor(least: number, first: number) {
    this.#least = least;
    this.threshold = first;
  }

  get fired(): boolean {
    return this.count >= this.threshold;
  }

  adapt(wasWorthwhile: boolean): void {
    const threshold = wasWorthwhile ? this.threshold / 16 : 4 * this.threshold;
    this.threshold = Math.min(Math.max(threshold, this.#least), 2 ** 16 * this.#least);
  }
}

export class IdleLoopDetector {
  readonly #context: EngineContext;
  readonly #runner: DryRunner;
  /** Both triggers count from the last search. A polling loop makes many calls out. */
  readonly #instructions = new Trigger(4096, 2 ** 16);
  readonly #callOuts = new Trigger(8, 1024);
  /** The known loops: those that were worth skipping once, by their headers. */
  readonly #loops = new Map<number, ObservedLoop>();
  readonly #arena: DataView;
  #credit = MOST_CREDIT;
  /** The cost of what has run since the last search. */
  #work = 0;
  /** The cost of what has run since the last worthwhile skip, up to the last search. */
  #workSinceSkip = 0;
  /** The most instructions in an iteration of any known loop. */
  #longestLoop = 0;
  /**
   * If the last skip stopped at its limit, its loop is probably still going, and this is the number of
   * instructions in one iteration. Otherwise it is 0.
   */
  #iterationLength = 0;
  /** If the last skip stopped near its loop's end, this many instructions should finish the loop. */
  #tail = 0;

  constructor(context: EngineContext, predictCall: PredictCall | undefined) {
    this.#context = context;
    this.#arena = new DataView(context.arena.buffer);
    this.#runner = { context, predictCall, maySkip: undefined, cost: 0 };
  }

  get due(): boolean {
    const wanted =
      this.#iterationLength > 0
        ? this.#toHeader === 0
        : this.#instructions.fired || this.#callOuts.fired;
    return wanted && this.#credit + this.#work * SHARE >= 0;
  }

  /** The most instructions that the next burst should have. */
  get allowance(): number {
    const { count, threshold } = this.#instructions;
    return this.#tail > 0 ? this.#tail : this.#toHeader || threshold - (count % threshold);
  }

  /** The instructions left until the loop's header. Running them is far quicker than dry-running them. */
  get #toHeader(): number {
    const { count } = this.#instructions;
    return count > 0 && count < this.#iterationLength ? this.#iterationLength - count : 0;
  }

  ran(instructions: number, interpreted: number): void {
    if (this.#tail > 0) this.#tail -= instructions;
    else {
      this.#instructions.count += instructions;
      this.#work += COST.burst + interpreted + (instructions - interpreted) * COST.compiled;
    }
  }

  /** Notes a call out to a device or the machine. Returns whether that has made a search due. */
  calledOut(): boolean {
    if (this.#tail > 0) return false;
    this.#work += COST.callOut;
    return ++this.#callOuts.count === this.#callOuts.threshold && this.due;
  }

  /** Searches, and carries out the skip that it finds, apart from setting the pc. */
  skip(pc: number, now: number, limit: SkipLimit): Found | undefined {
    if (Math.min(limit.ticks, limit.instructions) < 2 * LOOKAHEAD) return undefined;
    this.#runner.cost = 0;
    this.#runner.maySkip = limit.maySkip;
    this.#workSinceSkip += this.#work;
    const seeksNewLoops = this.#loops.size === 0 || this.#workSinceSkip >= WORK_BEFORE_NEW_LOOPS;
    const reach = this.#iterationLength || (seeksNewLoops ? LOOKAHEAD : this.#longestLoop);
    const search = new Search(this.#runner, this.#loops, reach);
    const start = { pc, tick: now, overlay: new Overlay(this.#arena) };
    const found = search.find(start, limit);
    for (const written of found?.end.writes ?? []) this.#commit(written);

    // A loop that was not skipped would soon be compiled, so that is what a skip has to beat.
    const saved = found ? found.instructions * COST.compiled + found.callOuts * COST.callOut : 0;
    const cost = this.#runner.cost * COST.dryRun;
    this.#credit = Math.min(MOST_CREDIT, this.#credit + this.#work * SHARE + saved - cost);
    const wasWorthwhile = saved > cost;
    if (this.#instructions.fired) this.#instructions.adapt(wasWorthwhile);
    // Once raised, this trigger might never again be the first to fire, so a skip can lower it too.
    if (this.#callOuts.fired || (wasWorthwhile && found?.callOuts))
      this.#callOuts.adapt(wasWorthwhile);
    this.#instructions.count = 0;
    this.#callOuts.count = 0;
    // A skip that the limit has cut short may have been worth more, so its loop is kept too.
    if (found && (wasWorthwhile || found.tail === 0)) {
      this.#loops.set(found.loop.header, found.loop);
      this.#longestLoop = Math.max(this.#longestLoop, found.loop.instructions);
      this.#workSinceSkip = 0;
    }
    this.#work = 0;
    this.#iterationLength = found?.tail === 0 ? found.loop.instructions : 0;
    this.#tail = found?.tail ?? 0;
    return found;
  }

  #commit({ offset, size, address, value }: Written): void {
    // A dry run stores to no decoded instruction, so none needs checking.
    if (address !== undefined)
      this.#context.ram.markWritten({ start: address, end: address + size });
    if (size === 8) this.#arena.setBigUint64(offset, value.last, true);
    else writeBytes(this.#arena, offset, size, Number(value.last));
  }
}
