/** Finds the row that a decision belongs to, though the submission may have been renamed. */
import { withoutProgramExtension } from '../../load/kinds.ts';
import type { Decision } from './decisions.ts';
import type { ReportRow } from './report.ts';

/** How many other submissions a decision records, to recognise its class by. */
const CLASSMATES = 5;

type Identity = Pick<
  Decision,
  'submission' | 'fingerprint' | 'student' | 'classmates' | 'sharedCode' | 'sharedName'
>;

export interface Owner {
  readonly row: number;
  /**
   * `name`: the same code under the student's name. `code`: the same code under another name, in
   * the same class. `perhaps`: the same code, but perhaps another student's. `changed`: the
   * student's name on other code.
   */
  readonly match: 'name' | 'code' | 'perhaps' | 'changed';
}

export class SubmissionIndex {
  readonly #rows: readonly ReportRow[];
  readonly #bySubmission = new Map<string, number>();
  readonly #byName = new Map<string, number[]>();
  readonly #byCode = new Map<string, number[]>();
  /** In the order of their hashes, so that the first few change little when a student is added. */
  readonly #codes: readonly string[];

  constructor(rows: readonly ReportRow[]) {
    this.#rows = rows.map((row) => ({ ...row, student: row.handedInAs ?? row.student }));
    const add = (index: Map<string, number[]>, keys: readonly string[], row: number): void => {
      for (const key of new Set(keys)) index.set(key, [...(index.get(key) ?? []), row]);
    };
    for (const [i, row] of this.#rows.entries()) {
      this.#bySubmission.set(row.submission, i);
      add(this.#byName, namesOf(row), i);
      add(this.#byCode, row.fingerprints, i);
    }
    // Code that several share may be the starter, which every class has.
    const codes = rows.map(({ fingerprints }) => fingerprints[0]);
    this.#codes = codes.filter((code) => this.#isUnique(code)).sort();
  }

  /** What a new decision on this row records of it. */
  identity(row: number): Identity {
    const { submission, student, fingerprints } = this.#rows[row];
    const [fingerprint] = fingerprints;
    const classmates = this.#codes.filter((code) => code !== fingerprint).slice(0, CLASSMATES);
    const sharedCode = !this.#isUnique(fingerprint);
    const twins = this.#named(this.#rows[row]).filter((i) => this.#hasCode(i, fingerprint));
    return {
      submission,
      fingerprint,
      student,
      classmates,
      sharedCode,
      sharedName: twins.length > 1,
    };
  }

  ownerOf(decision: Identity): Owner | undefined {
    const { submission, fingerprint, sharedCode, sharedName } = decision;
    const exact = this.#bySubmission.get(submission);
    if (exact !== undefined) {
      return { row: exact, match: this.#hasCode(exact, fingerprint) ? 'name' : 'changed' };
    }
    const named = this.#named(decision);
    const same = named.filter((row) => this.#hasCode(row, fingerprint));
    if (same.length > 0) {
      return { row: same[0], match: same.length === 1 && !sharedName ? 'name' : 'perhaps' };
    }
    if (named.length > 0) return { row: named[0], match: 'changed' };
    if (sharedCode || !this.#isUnique(fingerprint)) return undefined;
    const [row] = this.#byCode.get(fingerprint) ?? [];
    // In another class, the same code under another name is a copy.
    return { row, match: this.isSameClass(decision) ? 'code' : 'perhaps' };
  }

  isSameClass({ classmates, fingerprint }: Identity): boolean {
    if (!classmates) return false;
    if (classmates.length === 0) return this.#codes.length === 1 && this.#isUnique(fingerprint);
    return 2 * classmates.filter((code) => this.#byCode.has(code)).length > classmates.length;
  }

  #named(work: Pick<Identity, 'submission' | 'student'>): number[] {
    return [...new Set(namesOf(work).flatMap((name) => this.#byName.get(name) ?? []))];
  }

  #hasCode(row: number, code: string): boolean {
    return this.#rows[row].fingerprints.includes(code);
  }

  #isUnique(code: string): boolean {
    return code !== '' && this.#byCode.get(code)?.length === 1;
  }
}

/** The student's name, and the submission's without its folders and its ending. */
function namesOf({ submission, student }: Pick<Identity, 'submission' | 'student'>): string[] {
  const file = submission.replace(/^.*[\\/](?=.)/, '');
  // Only one ending goes, since the `.c` of `li.c.zip` may be an initial.
  const stem = /^(.*)\.zip$/i.exec(file)?.[1] ?? withoutProgramExtension(file);
  return [stem, student ?? stem].map((name) => name.normalize());
}
