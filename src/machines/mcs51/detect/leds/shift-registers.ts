/** Finds shift registers in a trace: a clock, the pins that it takes data from, and any latch. */

import { bitOf, maskOf, pinsOf } from '../../board/pins.ts';
import type { LogicChip } from '../../parts/leds/logic-chips.ts';
import type { CodeScan } from '../code-scan.ts';
import { share } from '../lcd/candidate.ts';
import type { Trace } from '../pin-recorder.ts';
import { clocksBefore, type Edges, edgesOf, gap, steps } from './edges.ts';
import { WeightTally } from './tally.ts';
import { type ShiftBus, wordBus } from './word-bus.ts';

const MIN_CLOCKS = 16;
/** The code that sets a data pin lies within this many bytes of the code that clocks it. */
const NEAR_BYTES = 120;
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

/** The pins that the code beside a clock can set either way, as it does a data pin. */
function writtenNear({ bitWrites, pinWrites }: CodeScan, clock: number): number {
  const sites = [...bitWrites].filter(([, pin]) => pin === clock).map(([address]) => address);
  const near = [...bitWrites].filter(([address]) =>
    sites.some((site) => address < site + 8 && address > site - NEAR_BYTES),
  );
  const [high, low] = [true, false].map((level) => {
    const gives = (at: number): boolean =>
      !pinWrites.some((write) => write.address === at && write.high !== level);
    return maskOf(near.filter(([address]) => gives(address)).map(([, pin]) => pin));
  });
  return high & low;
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
    const { key: period = 0, share: agreeing } = WeightTally.of(steps(starts)).commonest;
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
