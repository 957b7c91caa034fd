/** Reads and writes the wiring of one chip, such as `74HC595 data=P3.4 clock=P3.6 latch=P3.5`. */
import { oneOf, quote, UsageError } from '../../../../core/diagnostic.ts';
import { linesName, PINS, parseLines } from '../../board/pins.ts';

/** The pins that a kind of chip has, and how many port pins each takes: the least and the most. */
export type PinCounts = Readonly<Record<string, readonly [number, number]>>;

export interface ChipPins {
  /** An optional pin that is not wired has an empty list. */
  readonly pins: Readonly<Record<string, readonly number[]>>;
  /** How many are chained. */
  readonly chips: number;
}

export const ONE = [1, 1] as const;
export const OPTIONAL = [0, 1] as const;

/** `setting` names the text in errors. */
export function parseChipPins(
  setting: string,
  text: string,
  counts: PinCounts,
  longestChain: number,
): ChipPins {
  const fail = (message: string): never => {
    throw new UsageError(`${setting} ${message}`);
  };
  const names = [...Object.keys(counts), ...(longestChain > 1 ? ['chips'] : [])];
  const given = new Map<string, string>();
  for (const entry of text.trim().split(/[ ,]+(?=\w+ *=)/)) {
    if (entry === '') continue;
    const [name, value = ''] = entry.split('=').map((word) => word.trim());
    if (!names.includes(name.toLowerCase())) fail(`has no ${quote(name)}. Use ${oneOf(names)}.`);
    given.set(name.toLowerCase(), value);
  }
  const chips = Number(given.get('chips') ?? 1);
  if (!Number.isInteger(chips) || chips < 1 || chips > longestChain) {
    fail(`cannot have chips=${given.get('chips')}. Use a whole number from 1 to ${longestChain}.`);
  }
  const pins = Object.entries(counts).map(([name, [least, most]]) => {
    const value = given.get(name);
    if (value === undefined && least === 0) return [name, []];
    const lines = new RegExp(`^${PINS}$`, 'i').test(value ?? '') ? parseLines(value ?? '') : [];
    if (lines.length >= Math.max(1, least) && lines.length <= most) return [name, lines];
    const example = linesName(Array.from({ length: Math.max(1, least) }, (_, i) => 8 + i));
    const count = most === 1 ? 'a pin' : `${[...new Set([least, most])].join(' to ')} pins`;
    return fail(`needs ${count} for ${name}, such as ${name}=${example}.`);
  });
  const wired: ChipPins['pins'] = Object.fromEntries(pins);
  // Other pins may be tied together, as a clock and a latch often are.
  for (const [name, lines] of Object.entries(wired)) {
    const shared = name === 'data' ? [] : lines.filter((line) => wired.data?.includes(line));
    if (shared.length > 0) fail(`has ${linesName(shared)} as both data and ${name}.`);
  }
  return { pins: wired, chips };
}

export function chipPinsText({ pins, chips }: ChipPins): string {
  const wired = Object.entries(pins).filter(([, lines]) => lines.length > 0);
  const words = wired.map(([name, lines]) => `${name}=${linesName(lines)}`);
  return [...words, ...(chips > 1 ? [`chips=${chips}`] : [])].join(' ');
}
