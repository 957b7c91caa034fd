/** Finds the lines that carry a scan's picture, and the level that lights them. */
import { range } from '../../board/pins.ts';
import { chipOf } from '../../parts/leds/lines.ts';
import type { LedWiring } from '../../parts/leds/wiring.ts';
import { share } from '../lcd/candidate.ts';
import type { Font } from './fonts.ts';
import { movingLines, type Scan } from './scans.ts';
import { bitCount, WeightTally } from './tally.ts';
import type { Group, Waveform } from './waveform.ts';

export interface ScanContext {
  readonly waveform: Waveform;
  readonly chips: LedWiring['chips'];
  readonly scans: readonly Scan[];
  /** The tables of numerals in the firmware. */
  readonly fonts: readonly Font[];
  /** The pins that the firmware reads, and those that it has code to write. */
  readonly inputs: number;
  readonly outputs: number;
  /** The pins of the ports that it writes computed bytes to. */
  readonly computed: number;
}

/** What a group of lines showed while each of a scan's lines was selected. */
export interface Shown {
  readonly group: Group;
  readonly byPlace: readonly WeightTally<number>[];
  readonly all: WeightTally<number>;
}

export function dataFor(scan: Scan, context: ScanContext): Shown[] {
  const { waveform, scans, inputs, outputs } = context;
  const scanned = (line: number): boolean => scan.lines.includes(line);
  const data = waveform.groups.filter((group) => {
    const free = range(0, 7).filter((bit) => (group.free >> bit) & 1 && !scanned(group.line + bit));
    if (free.length < 7) return false;
    if (chipOf(group.line) > 0) return isInStep(group, scan, context);
    const isRead = bitCount((inputs >> group.line) & 0xff) > 1;
    const isWritten = bitCount(((outputs >> group.line) & 0xff) | movingLines(group)) >= 7;
    return !isRead && isWritten && keepsPace(group, scan);
  });
  // A second set of scanned lines may run in step with the first, for another colour.
  const isScan = (group: Group): boolean =>
    scans.some(
      ({ groups, order, regularity }) =>
        groups.includes(group) &&
        order.length >= 8 &&
        regularity > 0.95 &&
        order.length === scan.order.length,
    );
  const plain = data.filter((group) => !isScan(group));
  const isRegular =
    scan.regularity > 0.9 && scan.order.length >= (context.fonts.length > 0 ? 4 : 8);
  const blank = isRegular ? blankPorts(context) : [];
  return ([plain, data].find(({ length }) => length > 0) ?? blank).map((group) => {
    const byPlace = Array.from({ length: 128 }, () => new WeightTally<number>());
    const all = new WeightTally<number>();
    scan.selected.forEach((place, state) => {
      if (place < 0) return;
      byPlace[place].add(group.values[state], waveform.weights[state]);
      all.add(group.values[state], waveform.weights[state]);
    });
    return { group, byPlace, all };
  });
}

/** A display may be blank until a key is pressed. Its ports are then the only ones left. */
export function blankPorts({ waveform, inputs, computed, fonts }: ScanContext): Group[] {
  const ports = waveform.groups.filter(
    (group) =>
      chipOf(group.line) === 0 &&
      (((computed & ~inputs) >> group.line) & group.free) === 0xff &&
      isBlank(group.tally),
  );
  return ports.length <= (fonts.length > 0 ? 1 : 2) ? ports : [];
}

export function isBlank(bytes: WeightTally<number>): boolean {
  return bytes.mean((value) => value === 0 || value === 0xff) > 0.99;
}

/** It changes in each of several scans in a row. */
function keepsPace({ values }: Group, { steps, order }: Scan): boolean {
  let inARow = 0;
  for (let i = order.length; i < steps.length && inARow < 4; i += order.length) {
    const scan = values.subarray(steps[i - order.length], steps[i] + 1);
    inARow = scan.some((value) => value !== scan[0]) ? inARow + 1 : 0;
  }
  return inARow >= 4;
}

/** A chip's outputs count if they are blank so far, or if any that are loaded with them keep pace. */
function isInStep(group: Group, scan: Scan, { waveform, chips }: ScanContext): boolean {
  const strobeOf = ({ line }: Group): string =>
    String([chips[chipOf(line)]?.pins.clock, chips[chipOf(line)]?.pins.latch]);
  const chain = waveform.groups.filter((each) => strobeOf(each) === strobeOf(group));
  return isBlank(group.tally) || chain.some((each) => keepsPace(each, scan));
}

/**
 * Puts the bytes of a row in order. Firmware sends a row from the left, and a chain's first bit ends
 * farthest along. Two bytes change places if the picture then joins up far better between them.
 */
export function fromTheLeft(data: readonly Shown[], activeHigh: boolean): Shown[] {
  const sorted = data.toSorted(
    ({ group: a }, { group: b }) =>
      chipOf(a.line) - chipOf(b.line) || (chipOf(a.line) ? b.line - a.line : a.line - b.line),
  );
  if (sorted.length !== 2) return sorted;
  const litShare = (bytes: WeightTally<number>, bit: number): number =>
    bytes.mean((value) => ((value >> bit) & 1) === Number(activeHigh));
  const join = (left: Shown, right: Shown): number =>
    left.byPlace.reduce(
      (sum, bytes, place) => sum + litShare(bytes, 0) * litShare(right.byPlace[place], 7),
      0,
    );
  const [first, second] = sorted;
  return join(second, first) > 3 * join(first, second) + 0.5 ? [second, first] : sorted;
}

/** Firmware often blanks the data while it moves on a line. Failing that, most dots are dark. */
export function litLevel(scan: Scan, data: readonly Shown[], { weights }: Waveform): boolean {
  const highs = data.map(({ all }) => all.mean(bitCount) / 8);
  const high = highs.reduce((sum, each) => sum + each, 0) / highs.length;
  for (const blank of [0, 0xff]) {
    const isBlanked = (state: number): boolean =>
      data.every(({ group }) => group.values[state] === blank);
    const isBrief = data.every(({ all }) => all.mean((value) => value === blank) < 0.7);
    if (isBrief && share(scan.steps, (state) => isBlanked(state) && weights[state] > 0) > 0.9)
      return blank === 0;
  }
  return Math.abs(high - 0.5) > 0.1 ? high < 0.5 : !scan.activeHigh;
}
