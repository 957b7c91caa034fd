import { LoadError, UsageError } from '../../core/diagnostic.ts';

export const EXIT = { ok: 0, failed: 1, usage: 2, invalid: 3, fault: 4, limit: 5 } as const;

/** Replaces control characters, so that a program's text cannot send escapes to a terminal. */
export function plainText(text: string): string {
  return text.replace(/\r\n/g, '\n').replace(/[^\P{Cc}\n\t]/gu, '\ufffd');
}

/** The program's output so far ends in the middle of a line. */
let midLine = false;

const ESC = '\u001b';
/** A code that sets a colour, any other control sequence, or a control character. */
const CONTROL = new RegExp(`(${ESC}\\[[\\d;]*m)|${ESC}\\[[0-?]*[ -/]*[@-~]|[^\\P{Cc}\\n\\t]`, 'gu');

/** Passes on what a program has printed. Of a serial console's codes, a terminal gets only colours. */
export function printOutput(text: string, isSerial = false): void {
  const safe = isSerial ? text.replace(CONTROL, '$1') : plainText(text);
  process.stdout.write(process.stdout.isTTY ? safe : text);
  midLine = !text.endsWith('\n');
}

/** Undoes any colour that a program has left set. */
export function resetColours(): void {
  if (process.stdout.isTTY) process.stdout.write(`${ESC}[0m`);
}

/** Dotcade's own words go to stderr, which leaves stdout to the program. */
export function say(text: string): void {
  process.stderr.write(`${midLine ? '\n' : ''}${plainText(text)}\n`);
  midLine = false;
}

/** Explains an error without a stack trace, and returns the exit status for it. */
export function reportFailure(error: unknown): number {
  if (error instanceof LoadError) {
    say(error.message);
    return EXIT.invalid;
  }
  say(`dotcade: ${error instanceof Error ? error.message : error}`);
  return error instanceof UsageError ? EXIT.usage : EXIT.failed;
}
