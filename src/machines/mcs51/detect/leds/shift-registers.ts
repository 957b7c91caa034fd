/** Finds shift registers in a trace: a clock, the pins that it takes data from, and any latch. */

import { bitOf, maskOf, pinsOf } from '../../board/pins.ts';
import { OUTPUTS } from '../../parts/leds/lines.ts';
import type { LogicChip } from '../../parts/leds/logic-chips.ts';
import type { CodeScan } from '../code-scan.ts';
import { share } from '../lcd/candidate.ts';
import type { Trace } from '../pin-recorder.ts';
import { bitCount, Tally } from './tally.ts';

/** A clock with what shares it. Several latches are several chips, as are several data pins. */
export interface ShiftBus {
  readonly clock: number;
  readonly data: readonly number[];
  readonly latches: readonly number[];
  /** The length of a register. */
  readonly bits: number;
}

/** Where in the trace a pin rises by itself, and where it changes in any way. */
interface Edges {
  readonly rises: number[];
  readonly changes: number[];
}

const MIN_CLOCKS = 16;
/** The code that sets a data pin lies within this many bytes of the code that clocks it. */
const NEAR_BYTES = 40;
/** In cycles. */
const SLOWEST_BIT = 400;
const MAX_WALK = 34;

export function findShiftBuses(trace: Trace, scan: CodeScan, free: number): ShiftBus[] {
  const edges = edgesOf(trace.levels, free);
  const pins = pinsOf(free).filter((pin) => {
    const { rises, changes } = edges[pin];
    return rises.length > 0 && rises.length >= 0.4 * (changes.length - 2);
  });
  const buses: ShiftBus[] = [];
  let taken = 0;
  // A walking bit has as many latches as clocks, and then the clock is the one that comes first.
  const order = (a: number, b: number): number => {
    const [first, second] = [edges[a].rises, edges[b].rises];
    const isClose = Math.abs(first.length - second.length) < 3 + first.length / 50;
    return isClose
      ? gap(trace, first, second) - gap(trace, second, first)
      : second.length - first.length;
  };
  for (const clock of pins.toSorted(order)) {
    if (taken & bitOf(clock) || edges[clock].rises.length < MIN_CLOCKS) continue;
    const others = pins.filter((pin) => pin !== clock && !(taken & bitOf(pin)));
    const written = writtenNear(scan, clock) & free & ~taken;
    const bus =
      wordBus(trace, edges, clock, others, written) ?? walkingBus(trace, edges, clock, others);
    if (!bus) continue;
    buses.push(bus);
    taken |= busPins(bus);
  }
  return buses;
}

export function busPins({ clock, data, latches }: ShiftBus): number {
  return maskOf([clock, ...data, ...latches]);
}

export function chipsOn({ clock, data, latches, bits }: ShiftBus): LogicChip[] {
  const chips = Math.ceil(bits / 8);
  return data.flatMap((pin): LogicChip[] => {
    const pins = { data: [pin], clock: [clock] };
    if (latches.length === 0) return [{ kind: '74HC164', pins, chips }];
    return latches.map((latch) => ({ kind: '74HC595', pins: { ...pins, latch: [latch] }, chips }));
  });
}

function edgesOf(levels: readonly number[], free: number): Edges[] {
  const edges = Array.from({ length: 32 }, (): Edges => ({ rises: [], changes: [] }));
  for (let i = 1; i < levels.length; i++) {
    const changed = levels[i] ^ levels[i - 1];
    for (let rest = changed & free; rest !== 0; rest &= rest - 1) {
      const pin = 31 - Math.clz32(rest & -rest);
      edges[pin].changes.push(i);
      if (changed === (levels[i] & bitOf(pin))) edges[pin].rises.push(i);
    }
  }
  return edges;
}

/** For each event, how many clocks came before it. */
function clocksBefore(clocks: readonly number[], events: readonly number[]): number[] {
  let count = 0;
  return events.map((event) => {
    while (count < clocks.length && clocks[count] < event) count++;
    return count;
  });
}

/** The usual cycles from one of the clocks to the event after it. */
function gap({ times }: Trace, clocks: readonly number[], events: readonly number[]): number {
  const gaps = clocksBefore(clocks, events).map(
    (n, i) => times[events[i]] - times[clocks[n - 1] ?? 0],
  );
  return Tally.of(gaps).commonest.key ?? 0;
}

const steps = (counts: readonly number[]): number[] =>
  counts.map((count, i) => count - (counts[i - 1] ?? 0)).filter((step) => step > 0);

function writtenNear({ bitWrites }: CodeScan, clock: number): number {
  const sites = [...bitWrites].filter(([, pin]) => pin === clock).map(([address]) => address);
  const isNear = (address: number): boolean =>
    sites.some((site) => address < site + 8 && address > site - NEAR_BYTES);
  return maskOf([...bitWrites].filter(([address]) => isNear(address)).map(([, pin]) => pin));
}

/** Whole bytes are sent, and then latched or left to stand. */
function wordBus(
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
  // Start-up may leave a spare clock, so positions in a word count from the pin's own last rise.
  const marks = others.flatMap((pin) => {
    const words = steps(clocksBefore(clocks, edges[pin].rises)).slice(1);
    const pulses = steps(clocksBefore(clocks, edges[pin].changes));
    const isMark = words.length > 0 && share(words, (bits) => bits % 8 === 0) > 0.8;
    if (!isMark || share(pulses, (bits) => bits % 8 === 0) < 0.7) return [];
    const counts = clocksBefore(clocks, edges[pin].rises);
    return [{ pin, counts, words, delay: gap(trace, clocks, edges[pin].rises) }];
  });
  // An enable pin also rises after each word, and then stays high while the row and the latch move.
  const isEnable = ({ pin }: { pin: number }): boolean =>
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
  const latches: typeof marks = [];
  const unmasked = marks.some((mark) => !isEnable(mark))
    ? marks.filter((mark) => !isEnable(mark))
    : marks;
  for (const mark of unmasked.toSorted((a, b) => a.delay - b.delay)) {
    const latched = new Set(latches.flatMap(({ counts }) => counts));
    const isSoon = mark.delay <= 2 * (latches[0] ?? mark).delay + 40;
    const isOwn = share(mark.counts, (count) => latched.has(count)) < 0.5;
    const isAfterWord = share(mark.counts, (count) => endsBurst(trace, clocks, count)) > 0.8;
    if (isSoon && isAfterWord && (isOwn || latches.length === 0)) latches.push(mark);
  }
  const ends =
    latches.length > 0
      ? latches.flatMap(({ counts }) => counts).sort((a, b) => a - b)
      : pauses(trace, clocks);
  const { key: bits = 0, share: agreeing } = Tally.of(steps(ends)).commonest;
  if (bits === 0 || bits % 8 !== 0 || bits > OUTPUTS || agreeing < 0.5) return undefined;

  const isEnd = new Set(ends);
  const rest = ~maskOf([clock, ...latches.map(({ pin }) => pin)]);
  const data = others.filter((pin) => {
    const { rises, changes } = edges[pin];
    const counts = clocksBefore(clocks, changes);
    if (!(rest & bitOf(pin)) || share(counts, (count) => !isEnd.has(count)) < 0.3) return false;
    // The same few instructions lie between setting a data pin and clocking it.
    const leads = Tally.of(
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
  if (all.length === 0 || bitCount(maskOf(all)) > 4) return undefined;
  return { clock, data: all, latches: latches.map(({ pin }) => pin).sort((a, b) => a - b), bits };
}

/** The next clock is slower to come than the last was, as it is after a word but not within one. */
function endsBurst({ times }: Trace, clocks: readonly number[], count: number): boolean {
  const at = (n: number): number => times[clocks[n]];
  return !(at(count) - at(count - 1) <= at(count - 1) - at(count - 2));
}

/** How many clocks came before each long pause in them. */
function pauses({ times }: Trace, clocks: readonly number[]): number[] {
  const gaps = clocks.map((clock, i) => times[clocks[i + 1]] - times[clock]);
  const usual = Tally.of(gaps).commonest.key ?? 0;
  return gaps.flatMap((cycles, i) => (cycles < 10 * usual ? [] : [i + 1]));
}

/** One bit is sent in, and each clock moves it on to the next line. */
function walkingBus(
  trace: Trace,
  edges: readonly Edges[],
  clock: number,
  others: readonly number[],
): ShiftBus | undefined {
  const clocks = edges[clock].rises;
  for (const data of others.filter((pin) => edges[pin].rises.length > 2)) {
    const high = clocks.map((at) => (trace.levels[at] & bitOf(data)) !== 0);
    const usual = share(high, Boolean) > 0.5;
    const starts = high.flatMap((level, i) => (level === usual ? [] : [i]));
    const { key: period = 0, share: agreeing } = Tally.of(steps(starts)).commonest;
    if (period < 7 || period > MAX_WALK || agreeing < 0.8 || starts.length < 3) continue;
    // Lines that are set one at a time in code look the same, but are many.
    if (others.filter((pin) => edges[pin].rises.length * period > clocks.length / 2).length > 5)
      return;
    const latch = others.find((pin) => {
      const words = steps(clocksBefore(clocks, edges[pin].rises));
      return pin !== data && words.length > 0.7 * clocks.length;
    });
    const bits = 8 * Math.round(period / 8);
    return { clock, data: [data], latches: latch === undefined ? [] : [latch], bits };
  }
  return undefined;
}
