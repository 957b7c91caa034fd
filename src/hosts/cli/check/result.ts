/** Turns a grade into a row of bounded size, and the evidence behind it. */

import type { CheckEvidence, Detail } from '../../../check/reports/report.ts';
import type { Evidence, Grade } from '../../../check/verdict.ts';
import { toByteString } from '../../../core/byte-string.ts';
import { formatDiagnostic } from '../../../core/diagnostic.ts';
import type { Folder } from '../../../core/files.ts';
import { isNamedLikeProgram } from '../../../load/kinds.ts';
import { encodeReplay } from '../../../load/replay-file.ts';
import { sourceToJson } from '../../../load/source.ts';
import { encodePng } from '../../export/png.ts';
import { orElse } from './contents.ts';
import { fingerprintsOf } from './fingerprint.ts';
import type { Result, SubmissionOverview } from './job.ts';
import { shortened } from './overview.ts';

const MOST = {
  message: 1000,
  text: 20_000,
  diagnostics: 20,
  sourceBytes: 4 * 1024 * 1024,
  names: 5,
};

export function resultOf(grade: Grade, overview: SubmissionOverview, shown?: Folder): Result {
  const outcomes = grade.checks.map(({ status, points, message }) => ({
    status,
    points,
    message: shortened(message, MOST.message),
  }));
  const error = grade.checks.find((check) => check.error)?.error;
  const diagnostics = grade.diagnostics
    .slice(0, MOST.diagnostics)
    .map((each) => ({ ...each, message: shortened(each.message, MOST.message) }));
  const exhibits = grade.checks.map(({ evidence }): CheckEvidence | null =>
    evidence
      ? { text: evidence.text && shortened(evidence.text, MOST.text), timeMs: evidence.timeMs }
      : null,
  );
  const detail = { ...overview.detail, diagnostics, settings: grade.settings, exhibits };
  return {
    fingerprints: [
      ...(grade.loaded ? fingerprintsOf(studentsFiles(grade)) : []),
      ...overview.fingerprints,
    ],
    notes: [
      ...overview.notes,
      ...choiceOfFiles(grade, overview.detail.files),
      ...(grade.doubt ? [`Its lost points are pending. ${grade.doubt}`] : []),
    ],
    problem: grade.loaded ? undefined : outcomes[0].message,
    isInDoubt: grade.doubt !== undefined,
    outcomes,
    classWide: grade.classWide,
    fault: error && formatDiagnostic(error),
    detail: shown ? withEvidence(detail, grade, shown) : detail,
  };
}

function usedFiles({ source }: Grade): ReadonlyMap<string, Uint8Array> {
  return source && 'files' in source ? source.files : new Map();
}

function studentsFiles(grade: Grade): [string, Uint8Array][] {
  return [...usedFiles(grade)].filter(([path]) => !grade.suppliedFiles?.includes(path));
}

/** A grader must know when there was a choice, since the wrong file may have been graded. */
function choiceOfFiles(grade: Grade, files: readonly string[]): string[] {
  const errors = grade.diagnostics.flatMap(({ file }) =>
    file && isNamedLikeProgram(file) ? [file] : [],
  );
  const used = grade.loaded ? studentsFiles(grade).map(([path]) => path) : errors;
  const others = files.filter(
    (path) =>
      isNamedLikeProgram(path) && !used.includes(path) && !grade.suppliedFiles?.includes(path),
  );
  if (used.length === 0 || others.length === 0) return [];
  const more = others.length > MOST.names ? ` and ${others.length - MOST.names} more` : '';
  return [`Graded ${used[0]}, and not ${others.slice(0, MOST.names).join(', ')}${more}.`];
}

function withEvidence(detail: Detail, grade: Grade, folder: Folder): Detail {
  const files = new Map(usedFiles(grade));
  for (const { file } of grade.loaded ? [] : detail.diagnostics) {
    const bytes = file && isNamedLikeProgram(file) && orElse(() => folder.read(file), undefined);
    if (file && bytes) files.set(file, bytes);
  }
  const fits = [...files.values()].reduce((sum, { length }) => sum + length, 0) <= MOST.sourceBytes;
  // Checks often share a run. The page puts the source back into whichever is wanted.
  const replays = new Map<NonNullable<Evidence['replay']>, number>();
  const sources = new Map(grade.checks.map(({ evidence }) => [evidence?.replay, evidence?.source]));
  const pack = ({ picture, replay }: Evidence): CheckEvidence => {
    if (replay && fits && !replays.has(replay)) replays.set(replay, replays.size);
    return {
      picture: picture && Buffer.from(encodePng(picture, 1)).toString('base64'),
      replay: replay && replays.get(replay),
    };
  };
  const exhibits = grade.checks.map(({ evidence }, i) =>
    evidence ? { ...detail.exhibits[i], ...pack(evidence) } : null,
  );
  const preview = grade.preview && {
    text: grade.preview.text,
    isWaiting: grade.preview.isWaiting,
    ...pack(grade.preview),
  };
  return {
    ...detail,
    preview,
    correctable: grade.correctable,
    source: fits ? sourceToJson({ ...grade.source, files }) : undefined,
    exhibits,
    replays: Array.from(replays.keys(), (replay) =>
      toByteString(encodeReplay({ ...replay, source: sources.get(replay) ?? null })),
    ),
  };
}
