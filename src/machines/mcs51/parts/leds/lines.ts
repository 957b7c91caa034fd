/**
 * The lines that LEDs hang on: the pins, and the outputs of the logic chips U1 to U6. Output 3 of U2
 * is written `U2.3`, and is line `2 * OUTPUTS + 3`. So the pins are the outputs of chip 0.
 */
import { linesName, listOf, PIN_RUN, parseLines, range, runsOf } from '../../board/pins.ts';

export const LOGIC_CHIPS = 6;
/** The most that a chain may have. */
export const OUTPUTS = 128;

const OUTPUT_RUN = `U[1-${LOGIC_CHIPS}]\\.\\d{1,3}(?:-\\d{1,3})?`;
/** A regular expression for what users type: `P0`, `P2.7-0` or `U1.0-15,P1`. */
export const LED_LINES = listOf(`(?:${PIN_RUN}|${OUTPUT_RUN})`);

export function outputLine(chip: number, output: number): number {
  return chip * OUTPUTS + output;
}

export function chipOf(line: number): number {
  return Math.floor(line / OUTPUTS);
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
  const names = runsOf(lines, OUTPUTS).map((run) => {
    if (chipOf(run[0]) === 0) return linesName(run);
    const ends = new Set([run[0] % OUTPUTS, run[run.length - 1] % OUTPUTS]);
    return `U${chipOf(run[0])}.${[...ends].join('-')}`;
  });
  return names.join(',') || 'none';
}
