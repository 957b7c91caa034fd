/**
 * The rubric for a class that has none: does each program load, run, draw and answer keys? It knows
 * nothing of the assignment, so whatever a menu or an unknown key could explain is left for review.
 */
import type { Driver } from '../check/driver.ts';
import { isBlank, startTimed } from '../check/preview.ts';
import { type Check, rubric } from '../check/rubric.ts';
import type { Submission } from '../check/submission.ts';
import { hasStopped } from '../core/machine.ts';
import { tryKeys } from './runs-keys.ts';

const RUN_MS = 5000;
const STEP_MS = 250;
const CORRECT =
  'Play it. If it needs certain keys or settings, give them under "Correct how it is run".';

function isDrawn(run: Driver): boolean {
  const screen = run.machine.screen();
  return screen !== null && !isBlank(screen);
}

/** Runs the program with no input. */
function leaveAlone(submission: Submission): { run: Driver; hasDrawn: boolean } {
  const run = startTimed(submission);
  let hasDrawn = isDrawn(run);
  while (run.timeMs < RUN_MS && !hasStopped(run)) {
    run.wait(STEP_MS);
    hasDrawn ||= isDrawn(run);
  }
  return { run, hasDrawn };
}

function runs(submission: Submission): string {
  const { run } = submission.once(leaveAlone);
  if (run.status === 'fault') submission.fail(`${run.trouble}`, run);
  if (run.status === 'limit') submission.review(`${run.trouble}`, run);
  if (run.status === 'ended') return 'It ran to its end.';
  const { answer } = submission.once(tryKeys);
  if (answer?.run.status === 'fault') {
    submission.review(
      `After ${answer.input}, which was a guess: ${answer.run.trouble}`,
      answer.run,
    );
  }
  return run.status === 'waiting' ? 'It waits for typing.' : `It ran for ${RUN_MS / 1000} seconds.`;
}

function draws(submission: Submission): string | undefined {
  const { run, hasDrawn } = submission.once(leaveAlone);
  if (hasDrawn) return undefined;
  const { answer } = submission.once(tryKeys);
  if (answer && isDrawn(answer.run)) return `It draws after ${answer.input}.`;
  const seen = run.machine.screen() ? 'The display stayed one colour.' : 'No display was found.';
  // The display and its place are detected, so only a program that plainly uses the console fails.
  const usesConsole = run.status === 'waiting' || (run.status === 'ended' && run.output !== '');
  return usesConsole && !run.machine.screen()
    ? submission.fail(seen, run)
    : submission.review(`${seen} ${CORRECT}`, run);
}

function answersKeys(submission: Submission): string {
  const { answer, tried } = submission.once(tryKeys);
  if (answer) return `It answers ${answer.input}.`;
  const { run } = submission.once(leaveAlone);
  if (run.status === 'fault') submission.fail(`It answered no key. ${run.trouble}`, run);
  const usesKeys = run.machine.controls.some(({ label }) => label);
  if (run.status === 'ended' && !usesKeys) submission.fail('It ended without reading a key.', run);
  const what = tried.length > 0 ? `Nothing changed with ${tried.join(', ')}.` : 'No key was found.';
  return submission.review(`${what} ${CORRECT}`, run);
}

export const RUNS_CHECKS: readonly Check[] = [
  // Every check fails for a program that does not load, so this one has nothing more to ask.
  { name: 'Loads', points: 1, run: () => undefined },
  { name: 'Runs', points: 1, run: runs },
  { name: 'Draws', points: 1, run: draws },
  { name: 'Answers keys', points: 1, run: answersKeys },
];

export default rubric({ title: 'Runs', checks: RUNS_CHECKS });
