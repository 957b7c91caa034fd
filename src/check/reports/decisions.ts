/**
 * A grader's decisions, and the file that stores them. They are kept apart from the report, so that
 * they outlast a regrade.
 */

import * as z from 'zod/mini';
import { refuse } from '../../core/diagnostic.ts';
import { decodeText } from '../../core/files.ts';
import { describeCorrection } from '../correction.ts';

const VERSION = 2;
const FORMAT = 'dotcade decisions';

const common = {
  rubric: z.string(),
  submission: z.string(),
  fingerprint: z.string(),
  /** The check's name, or empty for a decision on the whole submission. */
  check: z.string(),
  /** When, in milliseconds since 1970. Of two decisions of one kind, the later counts. */
  at: z.number(),
};
/** What finds the submission again after it is renamed. Version 1 did not record it. */
const identity = {
  student: z.optional(z.string()),
  /** The fingerprints of a few other submissions, by which the class is recognised. */
  classmates: z.optional(z.array(z.string())),
  /** Another submission had the same code, so the code does not say whose it is. */
  sharedCode: z.optional(z.boolean()),
  /** Another had the same code and student's name, so only the submission's full name identifies it. */
  sharedName: z.optional(z.boolean()),
};
const ruling = {
  /** `automatic` takes an earlier verdict back. Only version 1 wrote `review`. */
  status: z.enum(['passed', 'failed', 'review', 'automatic']),
  /** Partial credit, for a check that failed. */
  points: z.number().check(z.gte(0)),
};

const VerdictSchema = z.object({
  kind: z.literal('verdict'),
  ...common,
  ...identity,
  ...ruling,
  /** The automatic result that the grader saw. Version 1 did not record it. */
  saw: z.optional(
    z.object({ ran: z.boolean(), points: z.nullable(z.number()), outOf: z.number() }),
  ),
});
const CommentSchema = z.object({
  kind: z.literal('comment'),
  ...common,
  ...identity,
  text: z.string(),
});
const CorrectionSchema = z.object({
  kind: z.literal('correction'),
  ...common,
  ...identity,
  /** An empty one takes an earlier correction back. */
  correction: z.object({
    entry: z.optional(z.string()),
    set: z.optional(z.record(z.string(), z.string())),
    keys: z.optional(z.string()),
  }),
});
/** A new kind needs no new version: a Dotcade that does not know it keeps it, and says so. */
const OtherSchema = z.looseObject({
  kind: z.string().check(z.refine((kind) => !['verdict', 'comment', 'correction'].includes(kind))),
  ...common,
  ...identity,
});

const Header = z.object({ format: z.literal(FORMAT), version: z.int() });
const Body = z.object({
  decisions: z.array(z.union([VerdictSchema, CommentSchema, CorrectionSchema, OtherSchema])),
});
const Body1 = z.object({
  decisions: z.array(z.object({ ...common, ...ruling, comment: z.string() })),
});

export type VerdictDecision = z.infer<typeof VerdictSchema>;
export type CommentDecision = z.infer<typeof CommentSchema>;
export type CorrectionDecision = z.infer<typeof CorrectionSchema>;
export type Decision =
  VerdictDecision | CommentDecision | CorrectionDecision | z.infer<typeof OtherSchema>;

export function isVerdict(decision: Decision): decision is VerdictDecision {
  return decision.kind === 'verdict';
}

export function isComment(decision: Decision): decision is CommentDecision {
  return decision.kind === 'comment';
}

export function isCorrection(decision: Decision): decision is CorrectionDecision {
  return decision.kind === 'correction';
}

/** Whether it only takes an earlier decision back. */
export function isWithdrawal(decision: Decision): boolean {
  if (isVerdict(decision)) return decision.status === 'automatic';
  if (isCorrection(decision)) return describeCorrection(decision.correction) === '';
  return isComment(decision) && decision.text.trim() === '';
}

export function keyOf({ rubric, submission, fingerprint, check, kind }: Decision): string {
  return JSON.stringify([rubric, submission, fingerprint, check, kind]);
}

/** Leaves out each decision that a later one with its key replaces. */
export function latest(decisions: readonly Decision[]): Decision[] {
  const inOrder = decisions.toSorted((a, b) => a.at - b.at);
  return [...new Map(inOrder.map((decision) => [keyOf(decision), decision])).values()];
}

/** A verdict and the comment beside it count as one. */
export function countDecisions(decisions: readonly Decision[]): number {
  const made = decisions.filter((decision) => !isWithdrawal(decision));
  return new Set(made.map(({ submission, check }) => JSON.stringify([submission, check]))).size;
}

export function writeDecisions(decisions: readonly Decision[]): string {
  return `${JSON.stringify({ format: FORMAT, version: VERSION, decisions }, null, 2)}\n`;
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
  const decisions =
    header.version === 1
      ? Body1.safeParse(json).data?.decisions.flatMap(fromVersion1)
      : Body.safeParse(json).data?.decisions;
  return decisions ?? refuse(file, 'The file is damaged.', remedy);
}

/** Version 1 had the verdict and the comment in one record, and `automatic` took both back. */
function fromVersion1(old: z.infer<typeof Body1>['decisions'][number]): Decision[] {
  const { status, points, comment, ...subject } = old;
  return [
    { kind: 'verdict', ...subject, status, points },
    { kind: 'comment', ...subject, text: status === 'automatic' ? '' : comment },
  ];
}
