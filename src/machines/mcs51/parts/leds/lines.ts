/**
 * The lines that LEDs hang on: the pins, and the outputs of the logic chips U1 to U6. Output 3 of U2
 * is written `U2.3`, and is line `2 * OUTPUTS + 3`. So the pins are the outputs of chip 0.
 */
import { linesName, parseLines } from '../../board/pins.ts';

export const LOGIC_CHIPS = 6;
/** The most that a chain may have. */
export const OUTPUTS = 128;

const RUN = `(?:P[0-3](?:[._^][0-7](?:-[0-7])?)?|U[1-${LOGIC_CHIPS}]\\.\\d{1,3}(?:-\\d{1,3})?)`;
/** A regular expression for what users type: `P0`, `P2.7-0` or `U1.0-15,P1`. */
export const LED_LINES = `${RUN}(?:[ ,]+${RUN})*`;

export function outputLine(chip: number, output: number): number {
  return chip * OUTPUTS + output;
}

export function chipOf(line: number): number {
  return Math.floor(line / OUTPUTS);
}

/** From `first` to `last`, counting up or down. */
export function range(first: number, last: number): number[] {
  const length = Math.abs(last - first) + 1;
  return Array.from({ length }, (_, i) => first + (last < first ? -i : i));
}

/** Every line that a text names, in its order. An output too high for any chip is -1. */
export function parseLedLines(text: string): number[] {
  return text.split(/[ ,]+/).flatMap((run) => {
    const [, chip, first, last = first] = /^U(\d)\.(\d+)(?:-(\d+))?$/i.exec(run) ?? [];
    if (!chip) return parseLines(run);
    return range(Number(first), Number(last)).map((output) =>
      output < OUTPUTS ? outputLine(Number(chip), output) : -1,
    );
  });
}

/** The shortest form that `parseLedLines` reads back. */
export function ledLinesName(lines: readonly number[]): string {
  const runs: number[][] = [];
  for (const line of lines) {
    const run = runs.at(-1) ?? [];
    const last = run.at(-1) ?? Number.NaN;
    const continues = chipOf(line) === 0 || Math.abs(line - last) === 1;
    if (chipOf(last) === chipOf(line) && continues) run.push(line);
    else runs.push([line]);
  }
  const names = runs.map((run) => {
    if (chipOf(run[0]) === 0) return linesName(run);
    const ends = new Set([run[0] % OUTPUTS, run[run.length - 1] % OUTPUTS]);
    return `U${chipOf(run[0])}.${[...ends].join('-')}`;
  });
  return names.join(',') || 'none';
}
