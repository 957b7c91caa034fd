/** Where reports may be written, which is settled before any grading is done. */
import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { RESULTS_FOLDER } from '../../../check/reports/gradescope.ts';
import { quote, UsageError } from '../../../core/diagnostic.ts';
import { isZip } from '../../../load/open.ts';

/** For each option: a name that it takes, how such names end, and how its reports start. */
const FORMATS = {
  csv: ['grades.csv', /\.csv$/i, /^\ufeffStudent,Submission,/],
  junit: ['junit.xml', /\.xml$/i, /<testsuites name="Dotcade/],
  html: ['report.html', /\.html?$/i, /<meta name="generator" content="Dotcade">/],
  gradescope: [
    'results.json',
    /\.(json|zip)$/i,
    new RegExp(`"grader": "dotcade"|${RESULTS_FOLDER}/`),
  ],
} as const;

export type Format = keyof typeof FORMATS;
export type Outputs = Partial<Record<Format, string>>;

/** Gives the reports' real paths. `inputs` are files and folders that must come to no harm. */
export function claimOutputs(outputs: Outputs, inputs: readonly string[]): Set<string> {
  const guarded = inputs.map(realPlace);
  const places = new Set<string>();
  for (const [format, [example, ending, start]] of Object.entries(FORMATS)) {
    const file = outputs[format as Format];
    if (file === undefined) continue;
    const place = realPlace(file);
    if (!ending.test(file) || !ending.test(place)) {
      throw new UsageError(`--${format} needs a name such as ${example}, not ${quote(file)}.`);
    }
    const stats = statSync(place, { throwIfNoEntry: false });
    // A zip may be anyone's submission, and a page gets its name by default.
    const isPrecious =
      isZip(place) ||
      format === 'html' ||
      guarded.some((path) => (place + sep).startsWith(join(path, sep)));
    if (
      stats &&
      (!stats.isFile() || (isPrecious && stats.size > 0 && !start.test(startOf(place))))
    ) {
      throw new UsageError(
        `--${format} would overwrite ${file}, which is not a report of Dotcade's.`,
      );
    }
    places.add(place);
  }
  return places;
}

/** Writes a file whole or not at all, so that an earlier report outlives a failed run. */
export function writeWhole(file: string, pieces: Iterable<string | Uint8Array>): void {
  const place = realPlace(file);
  const draft = join(dirname(place), `.${basename(place)}.${process.pid}`);
  mkdirSync(dirname(place), { recursive: true });
  const descriptor = openSync(draft, 'wx');
  try {
    try {
      for (const piece of pieces) writeFileSync(descriptor, piece);
    } finally {
      closeSync(descriptor);
    }
    renameSync(draft, place);
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Where a file is or would be, with symbolic links followed. */
export function realPlace(path: string): string {
  const whole = resolve(path);
  const isFound = existsSync(whole) || whole === dirname(whole);
  return isFound ? realpathSync.native(whole) : join(realPlace(dirname(whole)), basename(whole));
}

function startOf(file: string): string {
  const descriptor = openSync(file, 'r');
  const bytes = Buffer.alloc(200);
  const length = readSync(descriptor, bytes);
  closeSync(descriptor);
  return bytes.toString('utf8', 0, length);
}
