/** Makes a matrix or a row of digits of a scan and the lines that carry its picture. */
import { maskOf, range } from '../../board/pins.ts';
import { chipOf, outputLine } from '../../parts/leds/lines.ts';
import type { LedLine } from '../../parts/leds/logic.ts';
import type { LogicChip } from '../../parts/leds/logic-chips.ts';
import type { LedWiring } from '../../parts/leds/wiring.ts';
import { share } from '../lcd/candidate.ts';
import {
  dataFor,
  fromTheLeft,
  isBlank,
  litLevel,
  type ScanContext,
  type Shown,
} from './data-lines.ts';
import { type Font, legibility, tellingNumerals, USUAL_FONTS } from './fonts.ts';
import type { Scan } from './scans.ts';
import { WeightTally } from './tally.ts';
import type { Group, Waveform } from './waveform.ts';

export interface Grids extends Pick<LedWiring, 'chips' | 'matrix' | 'digits'> {
  /** Anything was lit. */
  readonly hasDrawn: boolean;
}

const LEGIBLE = 0.8;
const MAX_WIDTH = 64;

export function gridsFor(scan: Scan, context: ScanContext): Grids | undefined {
  const all = dataFor(scan, context);
  // Beside a matrix, a port that shows the same numeral on every line is a digit of its own.
  const isOwnDigit = ({ group, byPlace }: Shown): boolean =>
    new Set(scan.order.map((place) => byPlace[place].commonest.key)).size <= 2 &&
    context.fonts.some((font) => legibility(font, group.tally) > LEGIBLE);
  const data = all.every(isOwnDigit) ? all : all.filter((each) => !isOwnDigit(each));
  if (data.length === 0) return undefined;
  const chips = [...context.chips];
  if (scan.isDecoded) {
    const kind = scan.lines.length === 4 ? '74HC154' : '74HC138';
    chips.push({ kind, pins: { address: scan.lines }, chips: 1 });
  }
  const lineAt = (place: number): LedLine => ({
    line: scan.isDecoded ? outputLine(chips.length - 1, place) : scan.lines[place],
    activeHigh: scan.activeHigh,
  });
  const gate = chipOf(lineAt(0).line) || chipOf(data[0].group.line);
  const oe = blankingPin(scan, data, context.waveform);
  const gated = chips[gate];
  if (gated && oe !== undefined) chips[gate] = { ...gated, pins: { ...gated.pins, oe: [oe] } };

  // Digits may follow a matrix on one decoder.
  const tail = scan.order.filter((place) => place >= 8);
  const isShared = scan.isDecoded && tail.length > 0 && tail.length < 8;
  const [whole, after] = [scan.order, isShared ? tail : []].map((places) =>
    digitsIn(data, places, context.fonts),
  );
  const places = after && !whole ? tail : scan.order;
  const found = whole ?? after;
  const digits = found && {
    rows: placesOf(scan, places, false).map(lineAt),
    columns: segmentLines(found.group, found.font),
  };
  const hasDrawn = !data.every(({ all }) => isBlank(all));
  if (whole) return { chips, hasDrawn, matrix: null, digits: digits ?? null };

  if (data.length === 1 && isBcd(data[0]) && scan.order.length <= 8) {
    const { line } = data[0].group;
    const commons = placesOf(scan, scan.order, false).map(lineAt);
    chips.push({ kind: 'CD4511', pins: { data: range(line, line + 3) }, chips: 1 });
    const columns = range(0, 6).map((output) => ({
      line: outputLine(chips.length - 1, output),
      activeHigh: true,
    }));
    return { chips, hasDrawn, matrix: null, digits: { rows: commons, columns } };
  }

  const dots = data.filter(({ group }) => group.free === 0xff);
  const rows = placesOf(
    scan,
    scan.order.filter((place) => !after || place < 8),
    true,
  ).map(lineAt);
  const isTooShort = rows.length < 7 || (scan.isDecoded && scan.lines.length < 3);
  // A few lines that take turns are a matrix only if their whole port is free for it.
  const isDoubtful =
    scan.order.length < 5 && maskOf(scan.lines) & (context.inputs | ~context.outputs);
  if (dots.length === 0 || isTooShort || isDoubtful || 8 * dots.length > 2 * MAX_WIDTH)
    return undefined;
  const activeHigh = litLevel(scan, dots, context.waveform);
  const colours = coloursOf(dots, chips);
  const columns = fromTheLeft(dots, activeHigh).flatMap(({ group }) =>
    range(group.line + 7, group.line).map((line) => ({ line, activeHigh })),
  );
  return { chips, hasDrawn, matrix: { rows, columns, colours }, digits: digits ?? null };
}

export function segmentLines({ line, free }: Group, { bits, activeHigh }: Font): LedLine[] {
  const wired = bits.filter((bit, segment) => segment < 7 || (free >> bit) & 1);
  return wired.map((bit) => ({ line: line + bit, activeHigh }));
}

/** Firmware may leave out the lines that are dark, so those are filled in. */
function placesOf(scan: Scan, seen: readonly number[], isMatrix: boolean): number[] {
  const [least, most] = [Math.min(...seen), Math.max(...seen)];
  const rows = scan.isDecoded ? range(least & ~7, most | 7) : range(0, scan.lines.length - 1);
  const all = isMatrix ? rows : range(least, most);
  if (seen.length === all.length && scan.regularity > 0.9) return [...seen];
  return seen[0] > seen[1] ? all.reverse() : all;
}

function digitsIn(
  data: readonly Shown[],
  places: readonly number[],
  inRom: readonly Font[],
): { group: Group; font: Font } | undefined {
  for (const { group, byPlace } of places.length > 0 ? data : []) {
    const bytes = new WeightTally<number>();
    for (const place of places)
      for (const [byte, weight] of byPlace[place]) bytes.add(byte, weight);
    if (isBlank(bytes) && inRom.length > 0 && places.length <= 8) return { group, font: inRom[0] };
    const font = [...inRom, ...USUAL_FONTS].find((each) => {
      const needed =
        Number(places.length > 6) + (inRom.includes(each) ? 0 : places.length > 2 ? 1 : 2);
      return legibility(each, bytes) >= LEGIBLE && tellingNumerals(each, bytes) >= needed;
    });
    if (font) return { group, font };
  }
  return undefined;
}

/** A port carries nothing but the numbers 0 to 9 and blanks, and some are no single dots. */
function isBcd({ group, all }: Shown): boolean {
  const isNumber = all.mean((value) => value <= 10 || value === 0x0f || value === 0xff) > 0.99;
  return (
    !chipOf(group.line) && isNumber && [3, 5, 6, 7, 9].filter((value) => all.has(value)).length > 1
  );
}

/** Two long chains side by side, on one clock, are the two colours of the same dots. */
function coloursOf(data: readonly Shown[], chips: readonly (LogicChip | undefined)[]): number {
  const chains = [...new Set(data.map(({ group }) => chips[chipOf(group.line)]))];
  const [red, green] = chains;
  const isPair = chains.length === 2 && red && green && red.pins.clock[0] === green.pins.clock[0];
  return isPair && red.chips > 1 && data.length === 2 * red.chips ? 2 : 1;
}

/** A pin that is high as each line is selected, and low while it is shown. */
function blankingPin(scan: Scan, data: readonly Shown[], { groups }: Waveform): number | undefined {
  const ports = groups.filter(
    (group) => chipOf(group.line) === 0 && !data.some((each) => each.group === group),
  );
  for (const { line, free, values, tally } of ports) {
    const bit = range(0, 7).find(
      (each) =>
        (free >> each) & 1 &&
        !scan.lines.includes(line + each) &&
        tally.mean((value) => (value >> each) & 1) < 0.7 &&
        share(scan.steps, (state) => (values[state] >> each) & 1) > 0.95,
    );
    if (bit !== undefined) return line + bit;
  }
  return undefined;
}
