/** Applies a grader's decisions to a report, and says which no longer fit it and why. */
import { type Correction, describeCorrection } from '../correction.ts';
import {
  type CommentDecision,
  type Decision,
  isComment,
  isCorrection,
  isVerdict,
  isWithdrawal,
  type VerdictDecision,
} from './decisions.ts';
import type { Outcome, Report, ReportRow } from './report.ts';
import { type Owner, SubmissionIndex } from './submission-index.ts';

export interface AppliedDecisions {
  /** As the grader has left it. A row that no decision touches is the same object. */
  readonly report: Report;
  /** The decisions that count, under the submissions' present names. */
  readonly applied: readonly Decision[];
  /** The corrections that count, by row, whether or not the row was graded with them. */
  readonly corrections: ReadonlyMap<number, Correction>;
  readonly lapsed: readonly StaleDecisions[];
  /** Sentences on the decisions that count, but that the grader should look over. */
  readonly notices: readonly string[];
}

/** The decisions on one submission that do not count, for one reason. */
export interface StaleDecisions {
  readonly submission: string;
  readonly reason: string;
  readonly decisions: readonly Decision[];
  /** The row that they would go to, if the grader wants them all the same. */
  readonly row?: number;
}

interface Placed {
  readonly decision: Decision;
  readonly owner?: Owner;
  /** Why it does not count. */
  readonly reason?: string;
}

export function applyDecisions(report: Report, decisions: readonly Decision[]): AppliedDecisions {
  const submissions = new SubmissionIndex(report.rows);
  const standing = new Map<string, Placed>();
  const newest = new Map<string, Placed>();
  for (const decision of decisions.toSorted((a, b) => a.at - b.at)) {
    const owner = submissions.ownerOf(decision);
    const placed = { decision, owner, reason: whyStale(report, decision, owner) };
    const slot = slotOf(owner?.row ?? decision.submission, decision.check, decision.kind);
    newest.set(slot, placed);
    const isThisWork = decision.rubric === report.title && isSure(owner);
    // A verdict that no longer counts must not bring back the one that it replaced.
    if (isThisWork && placed.reason) standing.delete(slot);
    else if (isThisWork) standing.set(slot, placed);
  }

  const inForce = [...standing.values()].filter(({ decision }) => !isWithdrawal(decision));
  const touched = new Set(inForce.map(({ owner }) => owner?.row));
  const corrections = new Map(
    inForce.flatMap(({ decision, owner }) =>
      owner && isCorrection(decision) ? [[owner.row, decision.correction] as const] : [],
    ),
  );
  const outdated = report.rows.filter(
    (row, i) => describeCorrection(row.correction) !== describeCorrection(corrections.get(i)),
  );
  const rows = report.rows.map((graded, i): ReportRow => {
    const row = outdated.includes(graded) ? awaitingRegrade(graded) : graded;
    if (!touched.has(i)) return row;
    const outcomes = report.checks.map(({ name, points }, check) => {
      const verdict = standing.get(slotOf(i, name, 'verdict'))?.decision as
        | VerdictDecision
        | undefined;
      const comment = standing.get(slotOf(i, name, 'comment'))?.decision as
        | CommentDecision
        | undefined;
      return decided(row.outcomes[check], points, verdict, comment?.text.trim() ?? '');
    });
    return { ...row, outcomes };
  });
  const nameNow = ({ owner, decision }: Placed): string =>
    owner ? rows[owner.row].submission : decision.submission;
  return {
    report: { ...report, rows },
    applied: inForce.map((each) => ({ ...each.decision, submission: nameNow(each) })),
    corrections,
    lapsed: staleAmong(newest.values()),
    notices: [
      ...new Set(inForce.flatMap((each) => noticesOn(report, each))),
      ...regradeNotice(outdated),
    ],
  };
}

/**
 * A row that is waiting to be graded with a correction. Its failed checks become pending until
 * then.
 */
function awaitingRegrade(row: ReportRow): ReportRow {
  const outcomes = row.outcomes.map((outcome): Outcome => {
    if (outcome.status !== 'failed') return outcome;
    const message = `It is to be graded again, with the grader's correction. As graded: ${outcome.message}`;
    return { status: 'review', points: null, message };
  });
  return { ...row, outcomes };
}

function regradeNotice(rows: readonly ReportRow[]): string[] {
  if (rows.length === 0) return [];
  const names = rows.map(({ submission }) => submission).join(', ');
  return [
    `Corrected since grading, so failed checks are pending: ${names}. Choose "Save decisions", and grade again with --decisions decisions.json.`,
  ];
}

function slotOf(owner: number | string, check: string, kind: string): string {
  return JSON.stringify([owner, check, kind]);
}

function isSure(owner: Owner | undefined): boolean {
  return owner?.match === 'name' || owner?.match === 'code';
}

function decided(
  automatic: Outcome,
  worth: number,
  verdict: VerdictDecision | undefined,
  comment: string,
): Outcome {
  const { message } = automatic;
  const remark = comment ? { remark: comment } : {};
  if (!verdict || verdict.status === 'automatic') return { ...automatic, ...remark };
  const { status } = verdict;
  if (status === 'review') return { status, points: null, message, ...remark };
  const points = status === 'passed' ? worth : Math.min(verdict.points, worth);
  return { status, points, message, comment };
}

function whyStale(report: Report, decision: Decision, owner?: Owner): string | undefined {
  if (decision.rubric !== report.title) return `The rubric's title was "${decision.rubric}".`;
  if (!owner) return 'No submission here has this name.';
  const row = report.rows[owner.row];
  if (owner.match === 'changed') return 'The code has changed.';
  if (owner.match === 'perhaps') {
    return `No submission here has this name. ${row.submission} has the same code.`;
  }
  if (isCorrection(decision)) {
    // The same code is not enough here, since it may be a copy that another student handed in.
    const isSameStudent =
      row.submission === decision.submission ||
      (row.handedInAs ?? row.student) === decision.student;
    return isSameStudent ? undefined : `${row.submission} has the same code, but another name.`;
  }
  if (!isVerdict(decision) && !isComment(decision)) return 'It needs a newer Dotcade.';
  const check = report.checks.findIndex(({ name }) => name === decision.check);
  if (check < 0) return 'The rubric no longer has a check of that name.';
  if (!isVerdict(decision) || !decision.saw || isWithdrawal(decision)) return undefined;

  const { saw, status } = decision;
  if (!saw.ran && !row.problem) return 'The program had not been run, and now it has.';
  if (status === 'passed') return undefined;
  if (decision.points > 0 && saw.outOf !== report.checks[check].points) {
    return 'The check is worth a different number of points now.';
  }
  const { points } = row.outcomes[check];
  // Points that the grader saw and took away stay taken, whatever the check is worth now.
  const wasFull = saw.points === saw.outOf;
  const earnsMore = points !== null && points > Math.max(decision.points, saw.points ?? 0);
  return earnsMore && !wasFull ? 'The automatic check gives more points now.' : undefined;
}

function noticesOn({ rows, checks }: Report, { decision, owner }: Placed): string[] {
  if (!owner || isCorrection(decision)) return [];
  const { submission, outcomes } = rows[owner.row];
  const notices: string[] = [];
  if (owner.match === 'code') {
    notices.push(
      `${submission} has the same code as ${decision.submission} had, so it takes the decisions made on that.`,
    );
  }
  // Version 1 does not say whether the grader overruled a pass, or failed a row that had timed out.
  const { status } = outcomes[checks.findIndex(({ name }) => name === decision.check)];
  if (isVerdict(decision) && !decision.saw && decision.status !== 'passed' && status === 'passed') {
    notices.push(
      `${submission} passes a check that a verdict from an earlier Dotcade overrules. Decide it again, or undo it.`,
    );
  }
  return notices;
}

function staleAmong(placed: Iterable<Placed>): StaleDecisions[] {
  const lapses = new Map<string, StaleDecisions>();
  for (const { decision, owner, reason } of placed) {
    if (!reason || isWithdrawal(decision)) continue;
    const { submission } = decision;
    const key = JSON.stringify([submission, reason]);
    const decisions = [...(lapses.get(key)?.decisions ?? []), decision];
    lapses.set(key, { submission, reason, decisions, row: owner?.row });
  }
  return [...lapses.values()].sort((a, b) => a.submission.localeCompare(b.submission, 'en'));
}

/** `Is tidy: passed`, or `Is tidy: "Nearly."`. */
export function describeDecision(decision: Decision): string {
  let what: string = decision.kind;
  if (isComment(decision)) what = `"${decision.text}"`;
  if (isCorrection(decision)) what = describeCorrection(decision.correction);
  if (isVerdict(decision)) {
    const { status, points } = decision;
    what = status === 'failed' && points > 0 ? `partial credit of ${points}` : status;
  }
  return decision.check ? `${decision.check}: ${what}` : what;
}
