/** What a person has settled or overruled. It is kept apart, so it outlasts grading again. */
import * as z from 'zod/mini';
import { decodeText } from '../../core/files.ts';
import { refuse } from '../../load/limits.ts';
import type { Outcome, Report, Row } from './report.ts';

const VERSION = 1;
const FORMAT = 'dotcade decisions';

const DecisionSchema = z.object({
  rubric: z.string(),
  submission: z.string(),
  fingerprint: z.string(),
  check: z.string(),
  /** `automatic` takes an earlier decision back. */
  status: z.enum(['passed', 'failed', 'review', 'automatic']),
  /** Partial credit, for a check that failed. */
  points: z.number().check(z.gte(0)),
  comment: z.string(),
  /** When, in milliseconds since 1970. The later of two stands. */
  at: z.number(),
});

const Header = z.object({ format: z.literal(FORMAT), version: z.int() });
const Body = z.object({ decisions: z.array(DecisionSchema) });

export type Decision = z.infer<typeof DecisionSchema>;
export type Subject = Pick<Decision, 'rubric' | 'submission' | 'fingerprint' | 'check'>;
/** By `keyOf`. */
export type Decisions = ReadonlyMap<string, Decision>;

export function subjectOf(report: Report, row: Row, check: number): Subject {
  const { submission, fingerprint } = row;
  return { rubric: report.title, submission, fingerprint, check: report.checks[check].name };
}

export function keyOf({ rubric, submission, fingerprint, check }: Subject): string {
  return JSON.stringify([rubric, submission, fingerprint, check]);
}

export function latest(decisions: Iterable<Decision>): Decisions {
  const inOrder = [...decisions].sort((a, b) => a.at - b.at);
  return new Map(inOrder.map((decision) => [keyOf(decision), decision]));
}

export function writeDecisions(decisions: Iterable<Decision>): string {
  const file = { format: FORMAT, version: VERSION, decisions: [...decisions] };
  return `${JSON.stringify(file, null, 2)}\n`;
}

/** Throws a LoadError for anything else, or for a newer format. */
export function readDecisions(content: Uint8Array | string, file: string): Decision[] {
  const remedy = 'Save it again from the report\'s page, with "Save decisions".';
  let json: unknown;
  try {
    json = JSON.parse(typeof content === 'string' ? content : decodeText(content));
  } catch (error) {
    refuse(file, `This is not valid JSON: ${(error as Error).message}`, remedy);
  }
  const header = Header.safeParse(json).data;
  if (!header) return refuse(file, "This is not a file of a grader's decisions.", remedy);
  if (header.version > VERSION) refuse(file, 'A newer Dotcade wrote this.', 'Update Dotcade.');
  return Body.safeParse(json).data?.decisions ?? refuse(file, 'The file is damaged.', remedy);
}

/** The report as the grader has left it. A row that no decision touches is the same object. */
export function settle(report: Report, decisions: Decisions): Report {
  const touched = new Set(Array.from(decisions.values(), ({ submission }) => submission));
  const rows = report.rows.map((row) => {
    if (!touched.has(row.submission)) return row;
    const outcomes = row.outcomes.map((outcome, i): Outcome => {
      const decision = decisions.get(keyOf(subjectOf(report, row, i)));
      if (!decision || decision.status === 'automatic') return outcome;
      const { status, comment } = decision;
      const most = report.checks[i].points;
      const points = { passed: most, failed: Math.min(decision.points, most), review: null };
      return { status, points: points[status], message: outcome.message, comment };
    });
    return { ...row, outcomes };
  });
  return { ...report, rows };
}

/** How many decisions in force fit nothing here, as when a student has handed in again. */
export function countUnused(report: Report, decisions: Decisions): number {
  const rows = new Map(report.rows.map((row) => [row.submission, row.fingerprint]));
  const fits = ({ rubric, submission, fingerprint, check }: Decision): boolean =>
    rubric === report.title &&
    rows.get(submission) === fingerprint &&
    report.checks.some(({ name }) => name === check);
  return [...decisions.values()].filter((each) => each.status !== 'automatic' && !fits(each))
    .length;
}
