/**
 * `dotcade check`. `discover.ts` finds the submissions, `batch.ts` grades each in a worker process
 * with src/check, and this file writes the reports and chooses the exit status.
 */
import { basename, resolve } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { applyDecisions } from '../../../check/reports/apply-decisions.ts';
import { toCsv } from '../../../check/reports/csv.ts';
import { latest, readDecisions } from '../../../check/reports/decisions.ts';
import { toGradebook } from '../../../check/reports/gradebook.ts';
import { toGradescope, toGradescopeZip } from '../../../check/reports/gradescope.ts';
import { toJson } from '../../../check/reports/json.ts';
import { toJunit } from '../../../check/reports/junit.ts';
import {
  NO_DETAIL,
  oneLine,
  type Report,
  type ReportRow,
  tally,
} from '../../../check/reports/report.ts';
import { isHidden } from '../../../check/visibility.ts';
import { quote, UsageError } from '../../../core/diagnostic.ts';
import { isZip } from '../../../load/open.ts';
import { parseAddress } from '../../export/address.ts';
import { readOrRefuse } from '../disk.ts';
import { EXIT, say } from '../exit.ts';
import { DEFAULT_PORT, openBrowser, serveApp } from '../serve.ts';
import { expandWildcards } from '../wildcards.ts';
import { gradeBatch } from './batch.ts';
import { usableCores } from './cores.ts';
import { type CourseSiteOptions, withCourseSite } from './course-site.ts';
import { describeDecisions, exportHint } from './decisions.ts';
import { discover } from './discover.ts';
import { claimOutputs, type Outputs, realPlace, writeWhole } from './outputs.ts';
import { PageWriter } from './page.ts';
import type { Pool } from './pool.ts';
import { findRubric, openRubric, pathsOf } from './rubric-source.ts';
import { describeClass, describeOne } from './summary.ts';

export interface CheckOptions extends Outputs, CourseSiteOptions {
  readonly json?: boolean;
  readonly open?: boolean;
  readonly app?: string;
  readonly decisions?: readonly string[];
  readonly class?: boolean;
  readonly single?: boolean;
  readonly showHidden?: boolean;
  readonly passMark?: number;
  readonly jobs?: number;
  readonly timeout: number;
}

export async function check(
  name: string,
  patterns: string[],
  given: CheckOptions,
  pool: Pool,
): Promise<void> {
  const paths = patterns.flatMap(expandWildcards);
  // This process mostly passes results on. Left alone, its heap would grow with their garbage.
  setFlagsFromString('--semi-space-growth-factor=1');
  setFlagsFromString('--heap-growing-percent=20');
  const options = { ...given, html: given.html ?? (given.open ? 'report.html' : undefined) };
  const published = options.app === undefined ? undefined : parseAddress(options.app);
  if (published === null) throw new UsageError(`${quote(options.app)} is not a web address.`);
  const source = await findRubric(name);
  const { rubric } = await openRubric(source);
  const files = options.decisions ?? [];
  const decisions = latest(files.flatMap((file) => readDecisions(readOrRefuse(file, file), file)));
  const inputs = [...files, ...(options.roster === undefined ? [] : [options.roster])];
  const reports = claimOutputs(options, [...paths, ...inputs]);
  const own = new Set([...reports, ...[...inputs, ...pathsOf(source, name)].map(realPlace)]);

  const as = options.class ? 'class' : options.single ? 'single' : undefined;
  const { submissions, notes, gradebook, absent } = withCourseSite(
    discover(paths, { as, own }),
    rubric,
    options,
  );
  if (submissions.length > 1 && options.gradescope && !isZip(options.gradescope)) {
    throw new UsageError(
      `A results.json holds one submission, and here are ${submissions.length}. Add --single if they are one, or name a .zip to get one for each.`,
    );
  }
  for (const note of notes) say(oneLine(note));

  const page = options.html === undefined ? undefined : new PageWriter();
  const { title } = rubric;
  // A class's page is for graders alone. One submission's may be a student's own.
  const hidden = options.showHidden ? 'all' : submissions.length > 1 ? 'evidence' : 'nothing';
  const checks = rubric.checks.map((check) => {
    const { name, points, visibility } = check;
    const manual = check.run ? undefined : hidden === 'nothing' || check.manual;
    return { name, points, visibility, manual };
  });
  let first = NO_DETAIL;
  const {
    rows,
    faults,
    notes: ofClass,
  } = await gradeBatch(rubric, submissions, {
    pool,
    rubric: source,
    own,
    evidence: page !== undefined,
    hidden,
    jobs: options.jobs ?? usableCores(),
    timeout: options.timeout,
    correctionsOf: (rows) => applyDecisions({ title, checks, notes, rows }, decisions).corrections,
    keep(row, detail) {
      if (row === 0) first = detail;
      page?.keep(row, detail);
    },
  });
  for (const note of ofClass) say(note);
  const automatic: Report = {
    title,
    checks,
    notes: [...notes, ...ofClass],
    rows,
    gradebook,
    absent,
  };
  const settled = applyDecisions(automatic, decisions);
  const { report } = settled;

  const local = options.open && !published ? await serveApp(DEFAULT_PORT, null) : undefined;
  const app = published ?? local ?? `http://127.0.0.1:${DEFAULT_PORT}/`;
  const exported = [options.csv, options.gradebook, options.junit, options.gradescope].flatMap(
    (file) => (file === undefined ? [] : [basename(file)]),
  );
  const embedded = { report: automatic, decisions, exported, app };
  const written = writeReports(report, options, page?.pieces(embedded));
  if (options.json) process.stdout.write(toJson(report));
  else process.stdout.write(rows.length === 1 ? describeOne(report, first) : describeClass(report));

  for (const line of describeDecisions(settled)) say(line);
  for (const line of written.lines) say(line);
  const mayBeDecided = page || (rows.length > 1 && files.length === 0);
  if (mayBeDecided && exported.length > 0) say(exportHint(exported));
  if (
    !page &&
    !options.json &&
    rows.some((row) => row.outcomes.some(({ status }) => status !== 'passed'))
  ) {
    say('Add --open to see each verdict with its picture and replay.');
  }
  const isWithheld = ({ outcomes }: ReportRow): boolean =>
    outcomes.some(({ status }, i) => status !== 'passed' && isHidden(checks[i]));
  if (rows.length === 1 && !rows[0].problem && !options.showHidden && isWithheld(rows[0])) {
    say('A grader can add --show-hidden to see what the hidden checks did.');
  }
  for (const fault of faults) say(`The rubric has a fault, so some checks are pending.\n${fault}`);
  const passMark = options.passMark ?? (rows.length === 1 ? 100 : 0);
  process.exitCode =
    faults.length > 0 ? EXIT.invalid : written.failed ? EXIT.usage : statusOf(report, passMark);

  if (options.open && options.html) {
    if (local) say(`The workbench is at ${local} for the report's replays. Press Ctrl+C to stop.`);
    // A path, since Windows does not open a file URL whose accents are percent-encoded.
    await openBrowser(resolve(options.html));
  }
}

/** One file that cannot be written, as when Excel has it open, does not cost the others. */
function writeReports(
  report: Report,
  { csv, gradebook, junit, gradescope, html }: Outputs,
  page: Iterable<string | Uint8Array> = [],
): { lines: string[]; failed: boolean } {
  const results = (): string | Uint8Array =>
    isZip(gradescope ?? '') ? toGradescopeZip(report) : toGradescope(report, report.rows[0]);
  const forSite = gradebook && report.gradebook ? toGradebook(report, report.gradebook) : undefined;
  const wanted: [string | undefined, () => Iterable<string | Uint8Array>][] = [
    [csv, () => [toCsv(report)]],
    [gradebook, () => [forSite?.text ?? '']],
    [junit, () => [toJunit(report)]],
    [gradescope, () => [results()]],
    [html, () => page],
  ];
  let failed = false;
  const lines = wanted.flatMap(([file, pieces]) => {
    if (file === undefined) return [];
    try {
      writeWhole(file, pieces());
      return [`Wrote ${file}.`];
    } catch (error) {
      failed = true;
      return [`dotcade: ${file} cannot be written (${(error as NodeJS.ErrnoException).code}).`];
    }
  });
  if (forSite?.leftOut.length) {
    lines.push(`Not in ${gradebook}:`, ...forSite.leftOut.map((each) => `  ${oneLine(each)}`));
  }
  return { lines, failed };
}

/** A review may yet pass, so it fails nothing, but work that was not graded cannot pass either. */
function statusOf(report: Report, passMark: number): number {
  if (passMark === 0) return EXIT.ok;
  const tallies = report.rows.map((row) => tally(report, row));
  const isShort = tallies.some(({ score, pending, maxScore, failed }) =>
    passMark === 100 ? failed > 0 : (score + pending) * 100 < maxScore * passMark - 1e-6,
  );
  if (isShort) return EXIT.failed;
  const isUngraded = report.rows.some(
    ({ problem, isInDoubt }, i) => (problem || isInDoubt) && tallies[i].reviews > 0,
  );
  return isUngraded ? EXIT.limit : EXIT.ok;
}
