/** Finds lines that firmware selects one after another, directly or through a decoder. */

import { pinsOf, range, valueOn } from '../../board/pins.ts';
import { chipOf } from '../../parts/leds/lines.ts';
import { bitCount, WeightTally } from './tally.ts';
import type { Group, Waveform } from './waveform.ts';

const NO_LINE = -1;

interface Selector {
  readonly groups: readonly Group[];
  /** The lines, or for a decoder its address pins from the lowest bit up. */
  readonly lines: readonly number[];
  readonly isDecoded: boolean;
  readonly activeHigh: boolean;
  /** In each state, the selected line's place in `lines`, or the decoder's address, or -1. */
  readonly selected: Int8Array;
}

export interface Scan extends Selector {
  /** The places that are selected over and over, in the order of the scan. */
  readonly order: readonly number[];
  /** The share of steps that go on to the usual next line. */
  readonly regularity: number;
  /** The states in which a line starts to be selected for a proper length of time. */
  readonly steps: readonly number[];
  readonly score: number;
}

/** Slower than this, a scan is a running light. */
export const LONGEST_SCAN = 150_000;
/** For more than this share of the time, lines that are active together are not a scan. */
const OVERLAP = 0.15;
const LEAST_DWELL = 25;
const MIN_VISITS = 3;

/** The likeliest first. */
export function findScans(waveform: Waveform): Scan[] {
  const single = waveform.groups.flatMap((group) =>
    [true, false].flatMap((high) => oneHot(group, high)),
  );
  const decoded = waveform.groups.filter(({ line }) => chipOf(line) === 0).flatMap(addresses);
  return [...joined(single, waveform), ...single, ...decoded]
    .flatMap((selector) => measured(selector, waveform) ?? [])
    .sort((a, b) => b.score - a.score);
}

/** The lines of a group that are sometimes high and sometimes low. */
export function movingLines({ tally }: Group): number {
  const values = [...tally.keys()];
  return values.reduce((mask, value) => mask | (value ^ values[0]), 0);
}

function runs(length: number): number[] {
  return range(0, 8 - length).map((first) => ((1 << length) - 1) << first);
}

function selector(group: Group, bits: number[], placeOf: (value: number) => number) {
  const places = Int8Array.from({ length: 256 }, (_, value) => placeOf(value));
  const selected = new Int8Array(group.values.length);
  for (let i = 0; i < selected.length; i++) selected[i] = places[group.values[i]];
  return { groups: [group], lines: bits.map((bit) => group.line + bit), selected };
}

/** The longest run of a group's lines of which one at a time is active. */
function oneHot(group: Group, activeHigh: boolean): Selector[] {
  const moving = movingLines(group);
  const active = (value: number, mask: number): number => (activeHigh ? value : ~value) & mask;
  const mask = range(8, 2)
    .flatMap(runs)
    .find((run) => {
      const isUsable = run === 0xff ? group.free === 0xff && moving !== 0 : (run & moving) === run;
      const lit = group.tally.mean((value) => active(value, run) !== 0);
      const several = group.tally.mean((value) => bitCount(active(value, run)) > 1);
      return isUsable && several < OVERLAP * lit;
    });
  if (!mask) return [];
  const bits = pinsOf(mask);
  const placeOf = (value: number): number =>
    bits.findIndex((bit) => active(value, mask) === 1 << bit);
  return [{ ...selector(group, bits, placeOf), isDecoded: false, activeHigh }];
}

/** Whole groups that take turns, as the two halves of a tall matrix do. */
function joined(selectors: readonly Selector[], { weights }: Waveform): Selector[] {
  const whole = selectors.filter(({ lines }) => lines.length === 8);
  return whole.flatMap((first, index) => {
    let all = first;
    for (const next of whole.slice(index + 1)) {
      let [both, either] = [0, 0];
      for (let i = 0; i < weights.length; i++) {
        if (next.selected[i] !== NO_LINE) either += weights[i];
        if (next.selected[i] !== NO_LINE && all.selected[i] !== NO_LINE) both += weights[i];
      }
      if (next.activeHigh !== first.activeHigh || both >= OVERLAP * either) continue;
      const offset = all.lines.length;
      all = {
        ...all,
        groups: [...all.groups, ...next.groups],
        lines: [...all.lines, ...next.lines],
        selected: all.selected.map((place, i) =>
          next.selected[i] === NO_LINE ? place : offset + next.selected[i],
        ),
      };
    }
    return all === first ? [] : [all];
  });
}

/** Runs of a port's pins that may spell a decoder's address, from either end. */
function addresses(group: Group): Selector[] {
  const moving = movingLines(group);
  return [4, 3, 2].flatMap(runs).flatMap((run) => {
    const used = new Set([...group.tally.keys()].map((value) => value & run));
    if ((run & moving) !== run || used.size <= Math.max(3, 2 ** (bitCount(run) - 1))) return [];
    return [pinsOf(run), pinsOf(run).reverse()].map((bits) => {
      const addressOf = (value: number): number => valueOn(bits, value);
      return { ...selector(group, bits, addressOf), isDecoded: true, activeHigh: false };
    });
  });
}

interface Visit {
  readonly place: number;
  readonly state: number;
  weight: number;
}

/** Lines that change one by one pass through wrong selections, which are far briefer. */
function visitsOf({ selected, isDecoded }: Selector, { weights }: Waveform): Visit[] {
  const all: Visit[] = [];
  for (let state = 0; state < selected.length; state++) {
    const place = selected[state];
    if (place === NO_LINE) continue;
    if (place === selected[state - 1]) all[all.length - 1].weight += weights[state];
    else all.push({ place, state, weight: weights[state] });
  }
  const sorted = Int32Array.from(all, ({ weight }) => weight).sort();
  const brief = sorted[Math.floor(0.8 * sorted.length)] / (isDecoded ? 4 : 16);
  return all.filter(({ weight }) => weight >= brief);
}

/**
 * An address that counts on every few instructions is on a bus, since LEDs need time to be seen. So
 * are the upper bits of a whole port that counts so.
 */
function isTooFast({ selected, isDecoded, groups }: Selector, { weights }: Waveform): boolean {
  const { values } = groups[0];
  let [changes, counts, lastStep, total] = [0, 0, 0, 0];
  for (let state = 1; isDecoded && state < selected.length; state++) {
    if (selected[state] !== selected[state - 1]) changes++;
    const step = values[state] - values[state - 1];
    if (Math.abs(step) === 1 && step === lastStep) counts++;
    lastStep = step || lastStep;
    total += weights[state];
  }
  return total < LEAST_DWELL * Math.max(changes, counts);
}

function measured(selector: Selector, waveform: Waveform): Scan | undefined {
  if (isTooFast(selector, waveform)) return undefined;
  const visits = visitsOf(selector, waveform);
  const seenAt = new Map<number, number>();
  const next = new Map<number, WeightTally<number>>();
  let scanning = 0;
  visits.forEach(({ place, state, weight }, i) => {
    const now = waveform.starts[state];
    const isSoon = now - (seenAt.get(place) ?? Number.NEGATIVE_INFINITY) < LONGEST_SCAN;
    seenAt.set(place, now);
    if (!isSoon || i + 1 === visits.length) return;
    scanning += weight;
    if (!next.has(place)) next.set(place, new WeightTally());
    if (visits[i + 1].place !== place) next.get(place)?.add(visits[i + 1].place);
  });
  const places = [...next].filter(([, { total }]) => total >= MIN_VISITS);
  if (places.length < 2) return undefined;
  const successor = new Map(
    places.map(([place, { commonest }]) => [place, commonest.key as number]),
  );
  const regularity =
    places.reduce((sum, [, each]) => sum + each.commonest.share, 0) / places.length;
  if (selector.isDecoded && !isCounter(successor, selector.lines.length, regularity)) return;

  const total = waveform.weights.reduce((sum, weight) => sum + weight, 0);
  // A keypad is scanned too, but in a small part of the time.
  const score = places.length * (0.5 + regularity) * Math.min(1, 0.3 + (3 * scanning) / total);
  const steps = visits.map(({ state }) => state);
  return { ...selector, order: orderOf(successor), regularity, steps, score };
}

function isCounter(
  successor: ReadonlyMap<number, number>,
  bits: number,
  regularity: number,
): boolean {
  const { key, share } = WeightTally.of([...successor].map(([from, to]) => to - from)).commonest;
  const isLongEnough = successor.size > Math.max(3, 2 ** (bits - 1));
  return Math.abs(key ?? 0) === 1 && share >= 0.7 && isLongEnough && regularity > 0.7;
}

/** Starts from the end at which the scan jumps back, where it has one. */
function orderOf(successor: ReadonlyMap<number, number>): number[] {
  const places = [...successor.keys()].sort((a, b) => a - b);
  const rising = places.filter((place) => (successor.get(place) as number) > place).length;
  const sorted = 2 * rising >= places.length ? places : places.toReversed();
  const cycle = new Set([sorted[0]]);
  for (const place of cycle) cycle.add(successor.get(place) ?? place);
  return cycle.size === places.length && places.every((place) => cycle.has(place))
    ? [...cycle]
    : sorted;
}
