/** The Centipede assignment, judged from the panel and the output alone. */
import { type Check, rubric } from '../../check/rubric.ts';
import type { Submission } from '../../check/submission.ts';
import { Verdict } from '../../check/verdict.ts';
import { convention, hasFunctions } from './code-checks.ts';
import { hasSharedColour } from './field.ts';
import {
  headShortens,
  middleHit,
  mushroomShot,
  splits,
  tailHit,
  tailShortens,
} from './hit-checks.ts';
import { judgeEnding, longGame, outcomeOf } from './long-game.ts';
import type { Rule } from './move-rules.ts';
import {
  colours,
  firstShot,
  movesOneCell,
  stopsAtWalls,
  triangle,
  twoShots,
} from './player-checks.ts';
import { centipedeSpeed, moreMushrooms, shotSpeed, speedsUp } from './round-checks.ts';
import { awardsPoints, printsScore, usesPrintString } from './score-checks.ts';
import { checkSplitRoundEnd } from './split-checks.ts';
import { opening, randomMushrooms, startsInCorner, tenMushrooms } from './start-checks.ts';
import { type CheckOutcome, Crash } from './verdicts.ts';

type Judge = (submission: Submission) => CheckOutcome;

/** `after` names the rules whose breaking could also make this one seem broken. */
type Row = readonly [name: string, points: number, judge: Judge, ...after: Judge[]];

const moves =
  (rule: Rule): Judge =>
  (submission) => {
    const { game, first } = submission.once(opening);
    if (!first && rule === 'crawl')
      return game.failed('no centipede had moved, nor did one later.');
    return judgeEnding(submission, ({ moveChecker }) => moveChecker.finding(rule));
  };
const [crawls, turnsAtEdges, turnsAtMushrooms] = (['crawl', 'edge', 'mushroom'] as const).map(
  moves,
);
const fires: Judge = (submission) => submission.once(firstShot).finding;
const destroys: Judge = (submission) => submission.once(mushroomShot).finding;
// A rear half that does not turn at mushrooms would trample the new one at once.
const hits: Judge = (submission) =>
  submission.once(hasFailed(submission, turnsAtMushrooms) ? tailHit : middleHit).finding;
const shortens: Judge = (submission) => {
  const found = [tailShortens, headShortens].map((end) => outcomeOf(submission, end));
  const faults = found.filter((each) => typeof each !== 'string');
  return faults.find(({ status }) => status === 'failed') ?? faults[0] ?? found.join(' ');
};
const makesTwo: Judge = (submission) => {
  const finding = splits(submission);
  return typeof finding === 'string' ? (checkSplitRoundEnd(submission) ?? finding) : finding;
};
const newRound: Judge = (submission) => submission.once(longGame).finding;
const endsOnRow60: Judge = (submission) => judgeEnding(submission, ({ onRow60 }) => onRow60);

// biome-ignore format: a table reads best with a row to a line
const ROWS: readonly Row[] = [
  ['A centipede of ten starts in the top left corner', 5, startsInCorner],
  ['Ten mushrooms are placed off the centipede', 4, tenMushrooms],
  ['Mushrooms are placed at random', 2, randomMushrooms],
  ['The centipede crawls', 6, crawls],
  ['It drops and reverses at an edge', 5, turnsAtEdges],
  ['It drops and reverses at a mushroom', 5, turnsAtMushrooms],
  ['The player is a triangle', 3, triangle],
  ['Each press moves the player one cell', 4, movesOneCell],
  ['The player stops at the walls', 3, stopsAtWalls],
  ["Up fires one LED from the player's centre", 4, fires],
  ['A shot destroys a mushroom', 4, destroys],
  ['A shot turns a segment into a mushroom', 4, hits, crawls],
  ['A hit at either end shortens the centipede', 4, shortens, crawls, hits],
  ['A hit in the middle makes two centipedes', 5, makesTwo, crawls, turnsAtMushrooms, hits],
  ['At most two shots are on screen', 3, twoShots, crawls, fires],
  ['Everything has its colour', 3, colours],
  ['The centipede moves every 200 ms', 3, centipedeSpeed],
  ['Shots move every 200 ms', 3, shotSpeed],
  ['Destroying the centipede starts a new round', 4, newRound, crawls, shortens],
  ['A round keeps the mushrooms and adds five', 3, moreMushrooms, newRound],
  ['Each round is 20 ms faster', 3, speedsUp, newRound],
  ['A centipede on row 60 ends the game', 4, endsOnRow60, turnsAtEdges],
  ['The score is printed', 2, printsScore],
  ['The score is printed with the print-string call', 1, usesPrintString],
  ['A mushroom scores 1', 2, awardsPoints('mushrooms')],
  ['A segment scores 5', 2, awardsPoints('segments'), hits],
  ['A whole centipede scores 100', 2, awardsPoints('centipedes'), hits, shortens, newRound],
  ['A function each updates the centipedes, the shots and the player', 3, hasFunctions],
  ['Functions keep the calling convention', 4, convention],
];

function hasFailed(submission: Submission, judge: Judge): boolean {
  const finding = outcomeOf(submission, judge);
  return typeof finding !== 'string' && finding.status === 'failed';
}

/** The check that was failed for a crash at each line. */
const crashes = (): Map<string, string> => new Map();

/** Why a failure may not be this rule's own, if there is a reason. */
function doubtOf(submission: Submission, [name, , judge, ...after]: Row, fault: Verdict): string {
  if (fault instanceof Crash) {
    const charged = submission.once(crashes);
    if (!charged.has(fault.place)) charged.set(fault.place, name);
    const first = charged.get(fault.place);
    if (first !== name) return `The same stop has already failed "${first}".`;
  }
  const cause = ROWS.find(([, , other]) => after.includes(other) && hasFailed(submission, other));
  if (cause) return `This may only follow from the failure of "${cause[0]}".`;
  if (judge === colours || !hasFailed(submission, colours)) return '';
  const { game } = submission.once(opening);
  const seen = game.field.player.length > 0 ? submission.once(firstShot).game : game;
  return hasSharedColour(seen.field.colours)
    ? 'Two things share a colour, so this may be misread.'
    : '';
}

function checkOf(row: Row): Check {
  const [name, points, judge] = row;
  const run = (submission: Submission): string => {
    submission.once(opening);
    const finding = outcomeOf(submission, judge);
    if (typeof finding === 'string') return finding;
    const doubt = finding.status === 'failed' && doubtOf(submission, row, finding);
    throw doubt ? new Verdict('review', `${finding.message} ${doubt}`, finding.evidence) : finding;
  };
  return { name, points, run };
}

export default rubric({
  title: 'Centipede',
  // A game that is 20 times too slow lasts five hours, and one that never sleeps 20 minutes.
  limits: { timeMs: 8 * 60 * 60_000, instructions: 4_000_000_000, output: 5_000_000 },
  checks: ROWS.map(checkOf),
});
