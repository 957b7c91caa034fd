/** The score is seen only at the end, so each kind of point is told from games that end sooner. */

import type { Submission } from '../../check/submission.ts';
import { Verdict } from '../../check/verdict.ts';
import { quote } from '../../core/diagnostic.ts';
import { PRINT_STRING } from '../../machines/mips/system/services.ts';
import { formatCount } from './cells.ts';
import { type GameEnding, scoreIn } from './ending.ts';
import { type Checkpoint, endingOf, judgeEnding, longGame } from './long-game.ts';
import { type CheckOutcome, verdictOn } from './verdicts.ts';

const POINTS = { mushrooms: 1, segments: 5, centipedes: 100 } as const;
type PointKind = keyof typeof POINTS;
const POINT_KINDS = Object.keys(POINTS) as PointKind[];

function verdictWithOutput(
  { game, finalOutput }: GameEnding,
  status: Verdict['status'],
  message: string,
): Verdict {
  const { message: timed, evidence } = verdictOn(game.driver, status, message);
  return new Verdict(status, timed, {
    ...evidence,
    text: finalOutput?.text.slice(-2000) || undefined,
  });
}

function notEnded(ending: GameEnding): Verdict {
  return verdictWithOutput(
    ending,
    'review',
    'the game had not come to an end, so no score was seen.',
  );
}

export function printsScore(submission: Submission): CheckOutcome {
  return judgeEnding(submission, (ending) => {
    if (!ending.finalOutput) return notEnded(ending);
    const text = ending.finalOutput.text.trim();
    if (scoreIn(text) !== undefined) return `It printed ${quote(text)}.`;
    const seen = `the game had ended. Expected a score, but saw ${text ? quote(text) : 'no output'}.`;
    return /\d/.test(ending.game.driver.output)
      ? verdictWithOutput(ending, 'review', `${seen} A number was printed earlier.`)
      : verdictWithOutput(ending, 'failed', seen);
  });
}

export function usesPrintString(submission: Submission): CheckOutcome {
  return judgeEnding(submission, (ending) => {
    const { finalOutput } = ending;
    if (!finalOutput) return notEnded(ending);
    if (finalOutput.calls.has(PRINT_STRING)) return 'The last words use system call 4.';
    if (!finalOutput.text)
      return verdictWithOutput(ending, 'review', 'the game had ended, and printed nothing.');
    return verdictWithOutput(ending, 'failed', 'the score had been printed without system call 4.');
  });
}

function expectedScore(checkpoint: Checkpoint): number {
  return POINT_KINDS.reduce((sum, kind) => sum + POINTS[kind] * checkpoint[kind], 0);
}

function described(checkpoint: Checkpoint): string {
  const parts = POINT_KINDS.map(
    (kind) => checkpoint[kind] && formatCount(checkpoint[kind], kind.slice(0, -1)),
  );
  return parts.filter(Boolean).join(', ') || 'nothing';
}

/** The points that the program awards for each kind of hit, as far as can be told. */
function pointFindings(submission: Submission): Partial<Record<PointKind, CheckOutcome>> {
  const { checkpoints, last } = submission.once(longGame);
  const findings: Partial<Record<PointKind, CheckOutcome>> = {};
  const said: string[] = endingOf(submission, last).finalOutput?.text.match(/\d+/g) ?? [];
  if (last.centipedes > 0 && said.includes(String(expectedScore(last)))) {
    for (const kind of POINT_KINDS.filter((each) => last[each] > 0)) {
      findings[kind] = `Shooting ${described(last)} scored ${expectedScore(last)}.`;
    }
    return findings;
  }

  const awarded: Record<PointKind, number> = { ...POINTS };
  for (const checkpoint of checkpoints) {
    const kind = POINT_KINDS.findLast((each) => checkpoint[each] > 0);
    if (!kind) continue;
    const ending = endingOf(submission, checkpoint);
    const score = scoreIn(ending.finalOutput?.text ?? '');
    if (score === undefined) break;
    const others = POINT_KINDS.reduce(
      (sum, each) => sum + (each === kind ? 0 : awarded[each] * checkpoint[each]),
      0,
    );
    awarded[kind] = (score - others) / checkpoint[kind];
    const seen = `the score was ${score} after shooting ${described(checkpoint)}.`;
    const each = `That is ${formatCount(awarded[kind], 'point')} for each ${kind.slice(0, -1)}`;
    findings[kind] =
      awarded[kind] === POINTS[kind]
        ? `${each}.`
        : verdictWithOutput(ending, 'failed', `${seen} ${each}. Expected ${POINTS[kind]}.`);
    // A score that never moves is one fault, and says nothing of the other kinds of hit.
    if (score === 0) break;
  }
  return findings;
}

export function awardsPoints(kind: PointKind): (submission: Submission) => CheckOutcome {
  return (submission) => {
    const { last } = submission.once(longGame);
    const ending = (): GameEnding => endingOf(submission, last);
    const why = last[kind] > 0 ? 'the output did not show its worth' : 'none could be destroyed';
    const unknown = `the points for a ${kind.slice(0, -1)} were not seen, as ${why}.`;
    return submission.once(pointFindings)[kind] ?? verdictWithOutput(ending(), 'review', unknown);
  };
}
