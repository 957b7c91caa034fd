/** What a program shows soon after it starts, for the report's gallery and its Play button. */
import { ticksToMs } from '../core/machine.ts';
import type { Screen } from '../core/screen.ts';
import type { Driver } from './driver.ts';
import { defaultLimits, limitMet } from './limits.ts';
import type { Submission } from './submission.ts';
import { type Preview, Verdict } from './verdict.ts';

const PREVIEW_MS = 3000;
/** A screen that is still blank gets this much longer. */
const LATE_MS = 7000;
const STEP_MS = 50;
const FIRST_STEP_TICKS = 100_000;
const SHOWN_CHARACTERS = 600;
/** About a second's work, so that a busy loop does not hold up the class. */
const MOST_INSTRUCTIONS = 500_000_000;

export function isBlank({ pixels }: Pick<Screen, 'pixels'>): boolean {
  return pixels.every((pixel: number) => pixel === pixels[0]);
}

/** Starts a machine that is to be watched for some seconds. Time alone bounds firmware. */
export function startTimed(submission: Submission): Driver {
  const instructions = submission.program.neverEnds ? Number.MAX_SAFE_INTEGER : MOST_INSTRUCTIONS;
  return submission.start({ limits: { instructions, ...submission.limits } });
}

/** Undefined where the grader's keys cannot be pressed, which the checks report. */
export function previewOf(submission: Submission): Preview | undefined {
  let run: Driver;
  try {
    run = startTimed(submission);
  } catch (error) {
    if (error instanceof Verdict) return undefined;
    throw error;
  }
  // Firmware may take any number of instructions to set its display up.
  const { neverEnds } = submission.program;
  if (!neverEnds) runConsole(run);
  const picture = neverEnds || run.machine.screen() ? runForPicture(run) : undefined;
  return {
    ...run.evidence(),
    picture: picture && { ...picture },
    text: run.output.slice(0, SHOWN_CHARACTERS),
    isWaiting: run.status === 'waiting',
  };
}

function runForPicture(run: Driver): Screen | undefined {
  const shown = (): Screen | undefined => {
    const picture = run.machine.screen() && run.settledPicture();
    return picture && !isBlank(picture) ? picture : undefined;
  };
  // Nobody types, so a program that waits for that will show nothing more.
  const isStill = (): boolean => run.status !== 'running';
  let picture = isStill() ? shown() : undefined;
  // A game that nobody plays may clear its screen as it ends.
  for (let ms = 0; !isStill() && ms < PREVIEW_MS + (picture ? 0 : LATE_MS); ms += 1000) {
    run.waitUntil(isStill, 1000, STEP_MS);
    picture = shown() ?? picture;
  }
  return picture;
}

/**
 * Runs for as long as there is no display: a text display appears only once it is written to. A
 * console program that loops or floods has shown all that it will long before its time is up.
 */
function runConsole(run: Driver): void {
  const { instructions } = defaultLimits(run.program);
  const goesOn = (): boolean =>
    run.status === 'running' &&
    !run.machine.screen() &&
    run.timeMs < PREVIEW_MS + LATE_MS &&
    !limitMet(run.machine, { instructions, output: SHOWN_CHARACTERS });
  // Flat out, a millisecond is millions of instructions, so the steps start small.
  while (goesOn()) run.wait(Math.max(ticksToMs(run.machine, FIRST_STEP_TICKS), run.timeMs / 4));
}
