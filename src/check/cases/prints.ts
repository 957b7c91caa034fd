/**
 * This folder has ready-made checks, which rubrics in code and in YAML both use. Those here suit
 * any machine, and those in `../mips` look inside a MIPS program. This file checks what a program
 * prints.
 */
import type { Choices } from '../../core/settings.ts';
import type { Driver } from '../driver.ts';
import { type Check, requireKnown } from '../rubric.ts';
import type { Submission } from '../submission.ts';
import { standalone } from './groups.ts';
import { describeExpected, difference, type ExpectedText, type MatchOptions } from './match.ts';
import {
  PLAY_OPTIONS,
  type PlayOptions,
  startCase,
  typeInput,
  waitUntilRight,
  waitUntilTime,
} from './play.ts';
import { checkExitStatus, judgeRun, RULE_OPTIONS, type RunRules } from './run-rules.ts';
import { FromSolution } from './solution.ts';

export interface PrintsOptions extends PlayOptions, MatchOptions, RunRules {}

export const MATCH_OPTIONS = ['match', 'exact', 'tolerance'];

const SHOWN = 2000;
// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's escape codes start so
const ESCAPE_CODE = /\x1b\[[\d;?]*[a-z]/gi;

/** A check that the program, given its input, prints this and ends. Firmware need not end. */
export function prints(
  expected: ExpectedText | FromSolution,
  options: PrintsOptions = {},
): Check['run'] {
  requireKnown(options, [...PLAY_OPTIONS, ...MATCH_OPTIONS, ...RULE_OPTIONS], 'prints');
  const start = (submission: Submission, set?: Choices): Driver =>
    startCase(
      submission,
      { ...options, set: { ...options.set, ...set } },
      options.atMs !== undefined || !!submission.program.neverEnds,
    );
  const play = (run: Driver, isRight: () => boolean): void => {
    typeInput(run, options);
    if (options.atMs !== undefined) waitUntilTime(run, options.atMs);
    else if (run.program.neverEnds) waitUntilRight(run, options, isRight);
    else run.finish();
  };
  const solve = (solution: Submission): string => {
    const run = start(solution);
    play(run, () => false);
    if (run.trouble) solution.fail(run.trouble);
    return printed(run);
  };

  return standalone((submission: Submission) => {
    const wanted = expected instanceof FromSolution ? submission.ofSolution(solve) : expected;
    const differenceOf = (run: Driver): string | undefined =>
      difference(wanted, printed(run), options);
    const playOn = (run: Driver): void => play(run, () => !differenceOf(run));
    const run = start(submission);
    playOn(run);
    const problem = run.trouble ?? differenceOf(run) ?? checkExitStatus(run, options);
    if (problem) {
      const parts = {
        Input: options.input,
        Expected: describeExpected(wanted),
        Printed: printed(run),
      };
      submission.fail(problem, { text: listParts(parts) });
    }
    judgeRun(submission, run, options, (set) => start(submission, set), playOn);
  });
}

/** The output as a terminal shows it: a UART's line ends and colours are no part of the text. */
function printed({ output, program }: Driver): string {
  return program.neverEnds ? output.replace(ESCAPE_CODE, '').replace(/\r*\n\r?|\r/g, '\n') : output;
}

export function listParts(parts: Readonly<Record<string, string | undefined>>): string {
  return Object.entries(parts)
    .map(([name, part = '']) => `${name}:\n${part.slice(0, SHOWN).trimEnd() || '(nothing)'}`)
    .join('\n\n');
}
