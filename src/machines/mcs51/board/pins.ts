/**
 * The chip's lines, by number: 0 to 31 are P0.0 to P3.7, and 32 to 47 are the address lines A0 to
 * A15 of a MOVX. A set of pins, or the levels of them all, is one 32-bit mask.
 */

export const NONE = -1;
export const A0 = 32;
const INT0 = 26;
const INT1 = 27;

/** Regular expressions for what users type: `P2.6`, and `P0`, `P2.4-7` or `P1.0,P3.2`. */
export const PIN = 'P[0-3][._^][0-7]';
export const PIN_RUN = 'P[0-3](?:[._^][0-7](?:-[0-7])?)?';
export const PINS = listOf(PIN_RUN);

export function listOf(run: string): string {
  return `${run}(?:[ ,]+${run})*`;
}

/** From `first` to `last`, counting up or down. */
export function range(first: number, last: number): number[] {
  const length = Math.abs(last - first) + 1;
  return Array.from({ length }, (_, i) => first + (last < first ? -i : i));
}

export function bitOf(line: number): number {
  return line >= 0 && line < A0 ? 1 << line : 0;
}

export function maskOf(pins: readonly number[]): number {
  return pins.reduce((mask, pin) => mask | bitOf(pin), 0);
}

export function portMask(port: number): number {
  return 0xff << (8 * port);
}

export function pinsOf(mask: number): number[] {
  const pins: number[] = [];
  for (let rest = mask; rest !== 0; rest &= rest - 1) pins.push(31 - Math.clz32(rest & -rest));
  return pins;
}

export function withPort(levels: number, port: number, latch: number): number {
  return (levels & ~portMask(port)) | (latch << (8 * port));
}

/** A line that is not wired counts as low. */
export function isHigh(line: number, levels: number, address = 0): boolean {
  return line >= A0 ? ((address >> (line - A0)) & 1) !== 0 : (levels & bitOf(line)) !== 0;
}

/** The number that these pins carry, lowest bit first. */
export function valueOn(pins: readonly number[], levels: number): number {
  let value = 0;
  for (let i = 0; i < pins.length; i++) value |= ((levels >> pins[i]) & 1) << i;
  return value;
}

export function lineName(line: number): string {
  if (line === NONE) return 'none';
  return line >= A0 ? `A${line - A0}` : `P${line >> 3}.${line & 7}`;
}

/** Cuts a list into runs of neighbours, each within one port or chip of `width` lines. */
export function runsOf(lines: readonly number[], width: number): number[][] {
  const runs: number[][] = [];
  for (const line of lines) {
    const run = runs.at(-1) ?? [];
    const last = run.at(-1) ?? Number.NaN;
    const isNeighbour = Math.abs(line - last) === 1;
    if (isNeighbour && Math.floor(line / width) === Math.floor(last / width)) run.push(line);
    else runs.push([line]);
  }
  return runs;
}

/** The shortest form that `parseLines` reads back. */
export function linesName(pins: readonly number[]): string {
  const names = runsOf(pins, 8).map((run) => {
    if (run.length === 8 && run[0] < run[1]) return `P${run[0] >> 3}`;
    return lineName(run[0]) + (run.length > 1 ? `-${run[run.length - 1] & 7}` : '');
  });
  return names.join(',') || 'none';
}

/** Every line that a text names, in its order. */
export function parseLines(text: string): number[] {
  return [...text.matchAll(/A(\d+)|P(\d)(?:[._^](\d)(?:-(\d))?)?/gi)].flatMap(
    ([, address, port, first, last]) => {
      if (address) return [A0 + Number(address)];
      const [from, to] = first ? [Number(first), Number(last ?? first)] : [0, 7];
      return range(from, to).map((bit) => 8 * Number(port) + bit);
    },
  );
}

/** What joins the two lines of a matrix key: `P1.0xP1.4`. */
export function switchName(lines: number): string {
  return pinsOf(lines).map(lineName).join('x');
}

/** The pins whose external interrupts this value of IE enables. */
export function interruptPins(enabled: number): number {
  return (enabled & 1 ? bitOf(INT0) : 0) | (enabled & 4 ? bitOf(INT1) : 0);
}
