/** What passes between the command and a worker. */

import type { FittingValues } from '../../../check/class-settings.ts';
import type { Correction } from '../../../check/correction.ts';
import type { Detail, ReportRow } from '../../../check/reports/report.ts';
import type { Disclosure } from '../../../check/visibility.ts';
import { refuse } from '../../../core/diagnostic.ts';
import type { SettingValues } from '../../../core/settings.ts';
import { LIMITS } from '../../../load/limits.ts';
import { isZip } from '../../../load/open.ts';
import type { NamedSubmission } from './discover.ts';
import type { Entry } from './entry.ts';
import type { RubricSource } from './rubric-source.ts';

/** A file or folder on disk, which the worker reads, or a file out of a class's zip. */
export type HandInPart = { readonly name: string } & (
  | { readonly disk: string; readonly isFolder: boolean }
  | { readonly size: number; readonly bytes?: Uint8Array }
);

export interface Job {
  readonly rubric: RubricSource;
  readonly parts: readonly HandInPart[];
  readonly alone: boolean;
  /** Why the parts may not be all of the student's work. */
  readonly doubt?: string;
  readonly classSettings?: SettingValues;
  readonly correction?: Correction;
  /** The real paths of the reports, which are no part of a submission. */
  readonly own: ReadonlySet<string>;
  /** Whether anyone will look at pictures and replays. */
  readonly evidence: boolean;
  readonly hidden: Disclosure;
}

export interface Result extends Omit<ReportRow, 'submission' | 'student'> {
  readonly detail: Detail;
  readonly classWide?: FittingValues;
  /** What the rubric itself did wrong. */
  readonly fault?: string;
  /** The rubric's settings do not suit this program. If they suit none, it is the rubric's fault. */
  readonly misfit?: boolean;
}

/** What is known of a submission before it is run, and still is if the run never ends. */
export type SubmissionOverview = Pick<Result, 'fingerprints' | 'notes' | 'detail'>;

export type WorkerMessage =
  | { readonly overview: SubmissionOverview }
  | { readonly result: Result; readonly residentBytes: number };

/** Something in the grader's way that is no fault of the program, so every check is pending. */
export class Ungradable extends Error {}

export function ungraded(checks: number, problem: string, overview: SubmissionOverview): Result {
  const outcome = { status: 'review', points: null, message: problem } as const;
  return { ...overview, problem, outcomes: Array(checks).fill(outcome) };
}

export function partsOf({ members }: NamedSubmission): HandInPart[] {
  let room: number = LIMITS.zipBytes;
  const unpack = (entry: Entry, name: string): HandInPart[] => {
    if (entry.type === 'other') {
      throw new Ungradable(
        `${name} is a link or a special file, so it was not opened. To grade it, name the real file.`,
      );
    }
    if (entry.disk) return [{ name, disk: entry.disk, isFolder: entry.type === 'folder' }];
    if (entry.type === 'folder') {
      return entry.list().flatMap((inner) => unpack(inner, `${name}/${inner.name}`));
    }
    const size = entry.size();
    // Such a file is refused only if the program needs it.
    if (size > (isZip(name) ? LIMITS.zipBytes : LIMITS.fileBytes)) return [{ name, size }];
    room -= size;
    if (room < 0) refuse(name, 'The submission unpacks to more than 128 MB, which is the limit.');
    return [{ name, size, bytes: entry.read() }];
  };
  return members.flatMap(({ entry, name }) => unpack(entry, name));
}
