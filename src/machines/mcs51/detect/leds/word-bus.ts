/** Finds the latches and data pins of a clock that sends whole bytes. */
import { bitOf, maskOf, pinsOf } from '../../board/pins.ts';
import { OUTPUTS } from '../../parts/leds/lines.ts';
import { share } from '../lcd/candidate.ts';
import type { Trace } from '../pin-recorder.ts';
import { clocksBefore, type Edges, gap, steps } from './edges.ts';
import { WeightTally } from './tally.ts';

/** A clock with what shares it. Several latches are several chips, as are several data pins. */
export interface ShiftBus {
  readonly clock: number;
  readonly data: readonly number[];
  readonly latches: readonly number[];
  /** The length of a register. */
  readonly bits: number;
}

/** A pin that rises only between words, with how many clocks came before each rise. */
interface Mark {
  readonly pin: number;
  readonly counts: readonly number[];
  /** The usual cycles from a word's last clock. */
  readonly delay: number;
}

/** In cycles. */
const SLOWEST_BIT = 400;
const MAX_DATA_PINS = 4;

/** `others` are the pins that may share the clock, and `written` those that are set beside it in the code. */
export function wordBus(
  trace: Trace,
  edges: readonly Edges[],
  clock: number,
  others: readonly number[],
  written: number,
): ShiftBus | undefined {
  const clocks = edges[clock].rises;
  const isQuick = (at: number, i: number): boolean =>
    trace.times[clocks[i + 1]] - trace.times[at] < SLOWEST_BIT;
  if (clocks.filter(isQuick).length < 0.8 * clocks.length) return undefined;
  const latches = latchesOf(trace, edges, clocks, others);
  const ends =
    latches.length > 0
      ? latches.flatMap(({ counts }) => counts).sort((a, b) => a - b)
      : pauses(trace, clocks);
  const { key: bits = 0, share: agreeing } = WeightTally.of(steps(ends)).commonest;
  if (bits === 0 || bits % 8 !== 0 || bits > OUTPUTS || agreeing < 0.5) return undefined;

  const isEnd = new Set(ends);
  const rest = ~maskOf([clock, ...latches.map(({ pin }) => pin)]);
  const data = others.filter((pin) => {
    const { rises, changes } = edges[pin];
    const counts = clocksBefore(clocks, changes);
    if (!(rest & bitOf(pin)) || share(counts, (count) => !isEnd.has(count)) < 0.3) return false;
    // The same few instructions lie between setting a data pin and clocking it.
    const leads = WeightTally.of(
      counts.map((count, i) => trace.times[clocks[count]] - trace.times[changes[i]]),
    );
    const isOtherClock = rises.length > 0.9 * clocks.length && !(written & bitOf(pin));
    const isInStep =
      written & bitOf(pin) ? leads.size < 8 + changes.length / 8 : leads.commonest.share > 0.3;
    return changes.length > 3 && isInStep && !isOtherClock;
  });
  // A second colour may have nothing to show yet, but its pin is written beside the others.
  const still = pinsOf(written & rest).filter((pin) => edges[pin].changes.length <= 3);
  const all = [...data, ...(data.length === 0 || bits >= 16 ? still.slice(0, 1) : [])];
  if (all.length === 0 || all.length > MAX_DATA_PINS) return undefined;
  return { clock, data: all, latches: latches.map(({ pin }) => pin).sort((a, b) => a - b), bits };
}

function latchesOf(
  trace: Trace,
  edges: readonly Edges[],
  clocks: readonly number[],
  others: readonly number[],
): Mark[] {
  // Start-up may leave a spare clock, so positions in a word count from the pin's own last rise.
  const marks = others.flatMap((pin) => {
    const counts = clocksBefore(clocks, edges[pin].rises);
    const words = steps(counts).slice(1);
    const pulses = steps(clocksBefore(clocks, edges[pin].changes));
    const isMark = words.length > 0 && share(words, (bits) => bits % 8 === 0) > 0.8;
    if (!isMark || share(pulses, (bits) => bits % 8 === 0) < 0.7) return [];
    return [{ pin, counts, delay: gap(trace, clocks, edges[pin].rises) }];
  });
  // An enable pin also rises after each word, and then stays high while the row and the latch move.
  const isEnable = ({ pin }: Mark): boolean =>
    marks.some((latch) => {
      const rises = edges[latch.pin].rises;
      const isWithin = (at: number): boolean =>
        (trace.levels[at - 2] & trace.levels[at] & bitOf(pin)) !== 0;
      return (
        latch.pin !== pin &&
        share(rises, isWithin) > 0.8 &&
        share(clocks, (at) => trace.levels[at] & bitOf(pin)) < 0.1 &&
        Math.abs(rises.length - edges[pin].rises.length) < 3
      );
    });
  const latches: Mark[] = [];
  const withoutEnables = marks.filter((mark) => !isEnable(mark));
  const candidates = withoutEnables.length > 0 ? withoutEnables : marks;
  for (const mark of candidates.toSorted((a, b) => a.delay - b.delay)) {
    const latched = new Set(latches.flatMap(({ counts }) => counts));
    const isSoon = mark.delay <= 2 * (latches[0] ?? mark).delay + 40;
    const isOwn = share(mark.counts, (count) => latched.has(count)) < 0.5;
    const isAfterWord = share(mark.counts, (count) => endsBurst(trace, clocks, count)) > 0.8;
    if (isSoon && isAfterWord && (isOwn || latches.length === 0)) latches.push(mark);
  }
  return latches;
}

/** The next clock is slower to come than the last was, as it is after a word but not within one. */
function endsBurst({ times }: Trace, clocks: readonly number[], count: number): boolean {
  const at = (n: number): number => times[clocks[n]];
  return !(at(count) - at(count - 1) <= at(count - 1) - at(count - 2));
}

/** How many clocks came before each long pause in them. */
function pauses({ times }: Trace, clocks: readonly number[]): number[] {
  const gaps = clocks.map((clock, i) => times[clocks[i + 1]] - times[clock]);
  const usual = WeightTally.of(gaps).commonest.key ?? 0;
  return gaps.flatMap((cycles, i) => (cycles < 10 * usual ? [] : [i + 1]));
}
