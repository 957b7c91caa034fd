/** Speeds, and what a new round brings. */

import type { Submission } from '../../check/submission.ts';
import { READ_TIME } from '../../machines/mips/system/services.ts';
import { formatCell } from './cells.ts';
import type { ObservedGame, Pace } from './game.ts';
import { longGame, outcomeOf, type Round } from './long-game.ts';
import { STEP_MS } from './opening.ts';
import { firstShot, shotTiming } from './player-checks.ts';
import { firstRoundTiming } from './start-checks.ts';
import type { CheckOutcome } from './verdicts.ts';

const SPEED_UP_MS = 20;
const MORE_MUSHROOMS = 5;
/** A clock that is read in whole milliseconds, ten times a step, may add this much. */
const SLACK_MS = 12;

const inMs = (ms: number): string => `${Number(ms.toPrecision(3))} ms`;

/** A program that sleeps for 200 ms and then draws is a little slower than that, and is right. */
function judgePace(game: ObservedGame, pace: Pace, what: string): CheckOutcome {
  const { ms, asleepMs } = pace;
  const near = (time: number): boolean => time >= STEP_MS - 3 && time <= STEP_MS + SLACK_MS;
  if (near(ms)) return `One cell every ${inMs(ms)}.`;
  if (near(asleepMs) && ms < 2 * STEP_MS) return `One cell every ${inMs(ms)}, with drawing.`;

  const seen = `expected ${what} to move one cell every 200 ms, but it took ${inMs(ms)}.`;
  if (asleepMs > ms / 2) return game.failed(seen);
  const { driver } = game.fork();
  const timed = driver.mips.syscalls(() => driver.wait(2 * ms)).has(READ_TIME);
  if (timed || asleepMs > 1) {
    const drifts = ms > STEP_MS && ms < 1.5 * STEP_MS && asleepMs < STEP_MS;
    return drifts ? game.unsure(`${seen} Drawing may take up the rest.`) : game.failed(seen);
  }
  const counts = `${seen} It neither sleeps nor reads the clock, so its speed is the computer's.`;
  return ms > STEP_MS / 4 && ms < STEP_MS * 4 ? game.unsure(counts) : game.failed(counts);
}

export function centipedeSpeed(submission: Submission): CheckOutcome {
  const { game, pace } = submission.once(firstRoundTiming);
  return pace ? judgePace(game, pace, 'the centipede') : game.unsure('it could not be timed.');
}

export function shotSpeed(submission: Submission): CheckOutcome {
  return judgePace(submission.once(firstShot).game, shotTiming(submission).pace, 'a shot');
}

function laterRounds(submission: Submission): readonly Round[] {
  const { rounds, finding } = submission.once(longGame);
  if (rounds.length > 0 || typeof finding === 'string') return rounds;
  return submission.review(`Round 2 was not reached. ${finding.message}`, finding.evidence);
}

/** By 20 ms a round, or by a tenth of the first step, which is the same where that is right. */
function isFaster(first: Pace, now: Pace, rounds: number): boolean {
  return (['ms', 'asleepMs'] as const).some((clock) => {
    const gain = (first[clock] - now[clock]) / rounds;
    const tenth = first[clock] > 1 && Math.abs(gain / first[clock] - 0.1) < 0.02;
    return tenth || Math.abs(gain - SPEED_UP_MS) <= 4;
  });
}

export function speedsUp(submission: Submission): CheckOutcome {
  const rounds = laterRounds(submission);
  const first = submission.once(firstRoundTiming).pace as Pace;
  const firstShots = shotTiming(submission).pace;
  // A wrong shot speed has already lost points in its own check.
  const timesShots = typeof outcomeOf(submission, shotSpeed) === 'string';
  for (const [i, { game, pace, shotPace }] of rounds.entries()) {
    if (!pace) return game.unsure('the new centipede could not be timed.');
    const pairs: [string, Pace, Pace][] = [['the centipede', first, pace]];
    if (timesShots && shotPace) pairs.push(['a shot', firstShots, shotPace]);
    for (const [what, was, now] of pairs) {
      if (isFaster(was, now, i + 1)) continue;
      const seen =
        `round ${i + 2} began, in which ${what} moved every ${inMs(now.ms)}, against ` +
        `${inMs(was.ms)} in round 1. Expected 20 ms less each round.`;
      return was.ms > 2.5 * SPEED_UP_MS ? game.failed(seen) : game.unsure(seen);
    }
  }
  const steps = [first, ...rounds.map(({ pace }) => pace as Pace)].map(({ ms }) => inMs(ms));
  return `Steps of ${steps.join(', then ')}.`;
}

export function moreMushrooms(submission: Submission): CheckOutcome {
  const rounds = laterRounds(submission);
  const emptied = rounds.find(({ lost }) => lost.length > 0);
  if (emptied) {
    const { game, lost } = emptied;
    const such = `${lost.length} had gone, such as the one at ${formatCell(lost[0])}`;
    return game.failed(`a new round had begun. Expected the old mushrooms to stay, but ${such}.`);
  }
  const wrong = rounds.filter(({ more }) => more !== MORE_MUSHROOMS);
  if (wrong.length === 0) return 'The old mushrooms stay, and five are added.';
  const [{ game, more }] = wrong;
  const seen = `a new round had begun. Expected 5 more mushrooms, but saw ${more}.`;
  const byChance = wrong.length === 1 && more === MORE_MUSHROOMS - 1;
  return byChance ? game.unsure(`${seen} One may have landed on another.`) : game.failed(seen);
}
