import { quote } from '../core/diagnostic.ts';
import type { StartOptions } from './driver.ts';
import type { Check } from './rubric.ts';
import type { Submission } from './submission.ts';

export interface PrintsOptions extends StartOptions {
  /** All that is typed into the console. */
  readonly input?: string;
  /** Count spaces at the ends of lines, and blank lines at the end. */
  readonly exact?: boolean;
}

const SHOWN = 2000;

/** A check that the program, given its input, prints this text or a match for it, and ends. */
export function prints(expected: string | RegExp, options: PrintsOptions = {}): Check['run'] {
  const { input = '', exact = false, ...start } = options;
  const linesOf = (text: string): string[] =>
    exact
      ? text.split('\n')
      : text
          .trimEnd()
          .split('\n')
          .map((line) => line.trimEnd());

  return (submission: Submission) => {
    const run = submission.start(start);
    run.type(input === '' || input.endsWith('\n') ? input : `${input}\n`).endInput();
    run.finish();
    const { output } = run;
    const parts = { Input: input, Expected: String(expected), Printed: output };
    const text = Object.entries(parts)
      .map(([name, part]) => `${name}:\n${part.slice(0, SHOWN).trimEnd() || '(nothing)'}`)
      .join('\n\n');
    if (run.trouble) submission.fail(run.trouble, { text });

    if (expected instanceof RegExp) {
      if (output.search(expected) >= 0) return;
      submission.fail(`Expected output that matches ${expected}, but saw ${quote(output)}.`, {
        text,
      });
    }
    const [wanted, seen] = [linesOf(expected), linesOf(output)];
    const longer = wanted.length > seen.length ? wanted : seen;
    const line = longer.findIndex((_, i) => wanted[i] !== seen[i]);
    if (line < 0) return;
    const [should, was] = [wanted, seen].map((lines) =>
      line < lines.length ? quote(lines[line]) : 'the end of the output',
    );
    submission.fail(`On line ${line + 1} of the output, expected ${should} but saw ${was}.`, {
      text,
    });
  };
}
