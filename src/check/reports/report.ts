/**
 * This folder writes a class's results as files: CSV, JSON, JUnit, Gradescope's format and
 * gradebooks. All are made from the `Report` in this file, once the grader's decisions are applied.
 */
import type { SourceJson } from '../../load/source.ts';
import type { Correction } from '../correction.ts';
import type { Check, ManualCheck } from '../rubric.ts';
import type { CheckStatus, Grade, Preview } from '../verdict.ts';

/** A class's verdicts, from which every format is written. Evidence is kept apart, as `Detail`. */
export interface Report {
  readonly title: string;
  readonly checks: readonly (Pick<Check, 'name' | 'points' | 'visibility'> &
    Partial<Pick<ManualCheck, 'manual'>>)[];
  /** How the submissions were found. */
  readonly notes: readonly string[];
  readonly rows: readonly ReportRow[];
  /** The students of the teacher's roster for whom there is no submission. */
  readonly absent?: readonly string[];
  readonly gradebook?: Gradebook;
}

/** Where the scores go in a course site's gradebook. */
export interface Gradebook {
  readonly form: 'Canvas' | 'Moodle' | 'Moodle worksheet' | 'Blackboard' | 'Brightspace';
  /** The headings of the columns that name a student. */
  readonly idColumns: readonly string[];
  /** The heading of the column for the score. */
  readonly column: string;
  /** The roster has no such column, or there is no roster. */
  readonly isNewColumn: boolean;
  /** What the site's column is out of, if that is known. */
  readonly outOf?: number;
  /** For each row: the id cells of each of its submitters, or why they are not known. */
  readonly students: readonly {
    readonly ids: readonly (readonly string[])[];
    readonly problem?: string;
  }[];
}

export interface ReportRow {
  /** No two rows share one. */
  readonly submission: string;
  readonly student: string;
  /**
   * The student as the download names them, where `student` is the roster's name. Decisions go by
   * this one, so that they hold with a roster and without.
   */
  readonly handedInAs?: string;
  /**
   * Hashes of the code, so that a decision never passes to other work. A new decision takes the
   * first, and one with any of them fits.
   */
  readonly fingerprints: readonly string[];
  readonly notes: readonly string[];
  /** Why no check was run. */
  readonly problem?: string;
  /** Checks that would have failed are pending, for a reason that the notes give. */
  readonly isInDoubt?: boolean;
  /** The grader's correction that it was graded with. */
  readonly correction?: Correction;
  /** One for each of the report's checks. */
  readonly outcomes: readonly Outcome[];
}

export interface Outcome {
  readonly status: CheckStatus;
  /** Null while a review is pending. */
  readonly points: number | null;
  readonly message: string;
  /** Where a person has decided: what they had to say, if anything. */
  readonly comment?: string;
  /** What a person had to say about a check that they did not decide. */
  readonly remark?: string;
}

/** What a grader sees of one submission. */
export interface Detail extends Pick<Grade, 'diagnostics' | 'settings' | 'correctable'> {
  /** The files that could be its entry. */
  readonly programs?: readonly string[];
  /** What it shows soon after it starts. */
  readonly preview?: CheckEvidence & Pick<Preview, 'isWaiting'>;
  readonly files: readonly string[];
  readonly readmes: readonly { readonly path: string; readonly text: string }[];
  /** The files that were graded, or those with errors. */
  readonly source?: SourceJson;
  /** One for each check. */
  readonly exhibits: readonly (CheckEvidence | null)[];
  /** `.dotplay` files without their source, a character a byte. */
  readonly replays: readonly string[];
}

export interface CheckEvidence {
  /** A PNG, in base64. */
  readonly picture?: string;
  readonly text?: string;
  /** An index into the replays. */
  readonly replay?: number;
  readonly timeMs?: number;
}

export const NO_DETAIL: Detail = {
  files: [],
  readmes: [],
  diagnostics: [],
  settings: [],
  exhibits: [],
  replays: [],
};

export interface Tally {
  /** The points earned so far. */
  readonly score: number;
  readonly pending: number;
  readonly maxScore: number;
  readonly failed: number;
  readonly reviews: number;
}

export function tally({ checks }: Pick<Report, 'checks'>, { outcomes }: ReportRow): Tally {
  const count = (wanted: CheckStatus): number =>
    outcomes.filter(({ status }) => status === wanted).length;
  return {
    score: sum(outcomes.map(({ points }) => points ?? 0)),
    pending: sum(outcomes.map(({ points }, i) => (points === null ? checks[i].points : 0))),
    maxScore: sum(checks.map(({ points }) => points)),
    failed: count('failed'),
    reviews: count('review'),
  };
}

/** Adds points without floating-point error, so that 0.1 + 0.2 is 0.3. */
function sum(values: readonly number[]): number {
  return Number(values.reduce((all, value) => all + value, 0).toFixed(6));
}

/** "97 + 3 pending of 100". */
export function scoreText({ score, pending, maxScore, reviews }: Tally): string {
  return `${score}${reviews > 0 ? ` + ${pending} pending` : ''} of ${maxScore}`;
}

/** What a student is told about a check. */
export function feedback({ message, comment, remark }: Outcome): string {
  if (remark) return `${message} The grader's comment: ${remark}`.trim();
  if (comment === undefined) return message;
  const decided = `Decided by the grader${comment ? `: ${comment}` : '.'}`;
  return message ? `${decided} (The automatic check said: ${message})` : decided;
}

export function plural(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

/** Keeps text to one line, with no terminal escapes or bidirectional overrides. */
export function oneLine(text: string): string {
  return text.replace(/[\t\n\r\u2028\u2029]+/g, ' ').replace(/[\p{Cc}\p{Bidi_C}]/gu, '\ufffd');
}

/** Folds case and Unicode form, since a disk or a spreadsheet takes such names for one. */
export function foldName(name: string): string {
  return oneLine(name).normalize('NFKD').toLowerCase().toUpperCase().normalize();
}
