/** The two rules about the code. The checker is slow, so it sees only the moments that matter. */

import { breaches } from '../../check/cases/convention.ts';
import type { Moment } from '../../check/driver.ts';
import type { Submission } from '../../check/submission.ts';
import { Verdict } from '../../check/verdict.ts';
import { ticksToMs } from '../../core/machine.ts';
import type { TimedFinding } from '../../debug/checks.ts';
import type { ObservedGame } from './game.ts';
import { middleHit, mushroomShot } from './hit-checks.ts';
import { endingOf, longGame, outcomeOf } from './long-game.ts';
import { opening } from './start-checks.ts';
import type { CheckOutcome } from './verdicts.ts';

/** The routines that the course hands out, as students spell them. */
const PROVIDED = ['setLED', 'getLED', 'getKeyPress'].flatMap((name) => [name, `_${name}`]);
const STEPS_WATCHED = 4;
/** A stretch with more instructions than this is mostly waiting, and is watched only in parts. */
const MOST_INSTRUCTIONS = 200_000;
/** How long before a new picture the work on it may begin. */
const WORK_MS = 25;
const MOST_FIRST_INSTRUCTIONS = 5_000_000;

interface Watched {
  readonly run: Pick<ObservedGame, 'driver'>;
  readonly findings: readonly TimedFinding[];
}

/** The start of a game, with each key pressed. */
function firstMoves(submission: Submission): Watched & { readonly callGraph: string } {
  const { game } = submission.once(opening);
  const { stepMs } = game;
  const run = submission.start({ limits: { instructions: MOST_FIRST_INSTRUCTIONS } });
  const play = (): void => {
    for (const { at, input } of game.driver.inputLog.inputs) {
      run.wait(ticksToMs(run.machine, at - run.machine.now)).player.input(input);
    }
    for (const key of ['left', 'right', 'up']) run.wait(stepMs / 4).press(key, stepMs / 4);
    run.wait(Math.max(2 * stepMs, game.now - run.timeMs));
  };
  return { run: { driver: run }, ...run.mips.convention(play, PROVIDED) };
}

function watchFrom(game: ObservedGame, moment: Moment): Watched {
  const [run, ms] = [game.driver, STEPS_WATCHED * game.stepMs];
  const [from, before] = [run.restore(moment).timeMs, run.machine.instructions ?? 0];
  const times: number[] = [];
  while (run.timeMs < from + ms && run.nextPicture(from + ms - run.timeMs)) times.push(run.timeMs);
  times.push(run.timeMs);
  const whole = (run.machine.instructions ?? 0) - before < MOST_INSTRUCTIONS;
  run.restore(moment);
  const findings = (whole ? [from + ms] : times).flatMap((time) => {
    if (!whole) run.wait(Math.max(0, time - WORK_MS - run.timeMs));
    return run.mips.convention(() => run.wait(Math.max(0, time + 1 - run.timeMs)), PROVIDED)
      .findings;
  });
  return { run: game, findings };
}

export function hasFunctions(submission: Submission): CheckOutcome {
  const { run, callGraph } = submission.once(firstMoves);
  return new Verdict(
    'review',
    'Is there a function each to update the centipedes, the shots and the player? ' +
      'The call graph shows what ran in the first moves.',
    { ...run.driver.evidence(), text: callGraph },
  );
}

/** Moments just before a mushroom is hit, a centipede is split, a round is won and the game ends. */
function keyMoments(submission: Submission): Moment[] {
  const finders: ((each: Submission) => Moment | undefined)[] = [
    (each) => each.once(mushroomShot).justBefore,
    (each) => each.once(middleHit).strike.justBefore,
    (each) => each.once(longGame).rounds[0]?.justBefore,
    (each) => endingOf(each, each.once(longGame).last).finalOutput?.justBefore,
  ];
  return finders.flatMap((find) => {
    const found = outcomeOf(submission, find);
    return found instanceof Verdict ? [] : (found ?? []);
  });
}

export function convention(submission: Submission): CheckOutcome {
  const { game } = submission.once(opening);
  const first = submission.once(firstMoves);
  const watched = keyMoments(submission).map((moment) => watchFrom(game.fork(), moment));
  const broken = [first, ...watched].filter(({ findings }) => findings.length > 0);
  if (broken.length === 0) return 'No breach was seen.';
  return breaches(
    broken[0].run.driver,
    broken.flatMap(({ findings }) => findings),
  );
}
