/** The score is seen only at the end, so each kind of point is told from games that end sooner. */

import type { Submission } from '../../check/submission.ts';
import { Verdict } from '../../check/verdict.ts';
import { quote } from '../../core/diagnostic.ts';
import { campaign, endingOf, judgeEnding, type Tally } from './campaign.ts';
import { counted } from './cells.ts';
import { type Ending, scoreIn } from './ending.ts';
import { type Finding, verdictOn } from './game.ts';

const PRINT_STRING = 4;
const POINTS = { mushrooms: 1, segments: 5, centipedes: 100 } as const;
type Prey = keyof typeof POINTS;
const PREY = Object.keys(POINTS) as Prey[];

function onWords({ game, words }: Ending, status: Verdict['status'], message: string): Verdict {
  const { message: timed, evidence } = verdictOn(game.driver, status, message);
  return new Verdict(status, timed, { ...evidence, text: words?.text.slice(-2000) || undefined });
}

function unended(ending: Ending): Verdict {
  return onWords(ending, 'review', 'the game had not come to an end, so no score was seen.');
}

export function printsScore(submission: Submission): Finding {
  return judgeEnding(submission, (ending) => {
    if (!ending.words) return unended(ending);
    const text = ending.words.text.trim();
    if (scoreIn(text) !== undefined) return `It printed ${quote(text)}.`;
    const seen = `the game had ended. Expected a score, but saw ${text ? quote(text) : 'no output'}.`;
    return /\d/.test(ending.game.driver.output)
      ? onWords(ending, 'review', `${seen} A number was printed earlier.`)
      : onWords(ending, 'failed', seen);
  });
}

export function usesPrintString(submission: Submission): Finding {
  return judgeEnding(submission, (ending) => {
    const { words } = ending;
    if (!words) return unended(ending);
    if (words.calls.has(PRINT_STRING)) return 'The last words use system call 4.';
    if (!words.text) return onWords(ending, 'review', 'the game had ended, and printed nothing.');
    return onWords(ending, 'failed', 'the score had been printed without system call 4.');
  });
}

function deserved(tally: Tally): number {
  return PREY.reduce((sum, prey) => sum + POINTS[prey] * tally[prey], 0);
}

function described(tally: Tally): string {
  const parts = PREY.map((prey) => tally[prey] && counted(tally[prey], prey.slice(0, -1)));
  return parts.filter(Boolean).join(', ') || 'nothing';
}

/** What the program pays for each kind, as far as can be told. */
function prices(submission: Submission): Partial<Record<Prey, Finding>> {
  const { tallies, last } = submission.once(campaign);
  const findings: Partial<Record<Prey, Finding>> = {};
  const said: string[] = endingOf(submission, last).words?.text.match(/\d+/g) ?? [];
  if (last.centipedes > 0 && said.includes(String(deserved(last)))) {
    for (const prey of PREY.filter((each) => last[each] > 0)) {
      findings[prey] = `Shooting ${described(last)} scored ${deserved(last)}.`;
    }
    return findings;
  }

  const paid: Record<Prey, number> = { ...POINTS };
  for (const tally of tallies) {
    const prey = PREY.findLast((each) => tally[each] > 0);
    if (!prey) continue;
    const ending = endingOf(submission, tally);
    const score = scoreIn(ending.words?.text ?? '');
    if (score === undefined) break;
    const others = PREY.reduce(
      (sum, each) => sum + (each === prey ? 0 : paid[each] * tally[each]),
      0,
    );
    paid[prey] = (score - others) / tally[prey];
    const seen = `the score was ${score} after shooting ${described(tally)}.`;
    const each = `That is ${counted(paid[prey], 'point')} for each ${prey.slice(0, -1)}`;
    findings[prey] =
      paid[prey] === POINTS[prey]
        ? `${each}.`
        : onWords(ending, 'failed', `${seen} ${each}. Expected ${POINTS[prey]}.`);
    // A score that never moves is one fault, and says nothing of the other prices.
    if (score === 0) break;
  }
  return findings;
}

export function pays(prey: Prey): (submission: Submission) => Finding {
  return (submission) => {
    const { last } = submission.once(campaign);
    const ending = (): Ending => endingOf(submission, last);
    const why = last[prey] > 0 ? 'the output did not show its worth' : 'none could be destroyed';
    const unknown = `the points for a ${prey.slice(0, -1)} were not seen, as ${why}.`;
    return submission.once(prices)[prey] ?? onWords(ending(), 'review', unknown);
  };
}
