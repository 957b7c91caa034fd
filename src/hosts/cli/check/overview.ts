import { NO_DETAIL } from '../../../check/reports/report.ts';
import { decodeText } from '../../../core/files.ts';
import { isNamedLikeProgram } from '../../../load/kinds.ts';
import { orElse } from './contents.ts';
import { fingerprintsOf } from './fingerprint.ts';
import type { SubmissionOverview } from './job.ts';
import type { Unpacked } from './unpack.ts';

const README = /read[\s_-]?me[^/.]*(\.(txt|md|markdown|rst))*$/i;
const SHOWN = { files: 200, readmes: 3, characters: 20_000 };

export const NO_OVERVIEW: SubmissionOverview = { fingerprints: [''], notes: [], detail: NO_DETAIL };

/** Gathers a submission's file list, READMEs and fingerprints without running it. */
export function overviewOf({ folder, entry, notes }: Unpacked): SubmissionOverview {
  const read = (path: string): Uint8Array =>
    orElse(() => folder.read(path), undefined) ?? new Uint8Array();
  // A file that was named alone may lie among anything.
  const paths = entry === undefined ? folder.paths() : [entry];
  const readmes = folder
    .paths()
    .filter((path) => README.test(path) && (entry === undefined || !path.includes('/')))
    .sort((a, b) => a.split('/').length - b.split('/').length)
    .slice(0, SHOWN.readmes)
    .map((path) => {
      const text = decodeText(read(path).subarray(0, 4 * SHOWN.characters)).replace(/\r\n?/g, '\n');
      return { path, text: shortened(text, SHOWN.characters) };
    });
  const more = paths.length - SHOWN.files;
  const files = [...paths.slice(0, SHOWN.files), ...(more > 0 ? [`and ${more} more`] : [])];
  const all = paths.filter(isNamedLikeProgram);
  const fingerprints = fingerprintsOf(all.map((path) => [path, read(path)]));
  const programs = all.slice(0, SHOWN.files);
  return { fingerprints, notes, detail: { ...NO_DETAIL, files, programs, readmes } };
}

export function shortened(text: string, most: number): string {
  return text.length > most ? `${text.slice(0, most)}… (cut short)` : text;
}
