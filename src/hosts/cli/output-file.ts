/** The guard on every file that a command is asked to write. It runs before the work begins. */
import {
  accessSync,
  closeSync,
  constants,
  existsSync,
  openSync,
  readSync,
  statSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { quote, UsageError } from '../../core/diagnostic.ts';
import { realPlace } from './whole-file.ts';

export interface OutputKind {
  /** As in "which is not a replay". */
  readonly noun: string;
  /** How its name may end. Without these, any name will do. */
  readonly endings?: readonly string[];
  /** Matches the start of one that this or any earlier release wrote, read a character a byte. */
  readonly start: Pick<RegExp, 'test'>;
  /** Whether folders on the way to it are made. */
  readonly makesFolders?: boolean;
}

export const REPLAY: OutputKind = { noun: 'a replay', endings: ['.dotplay'], start: /^DOTPLAY/ };

/** Editors and cameras put other chunks ahead of the pixels, or compress at another level. */
export const PNG: OutputKind = {
  noun: "a picture of Dotcade's",
  endings: ['.png'],
  start: { test: (text) => /^\x89PNG.{8}IHDR.{17}....IDATx\^/s.test(text) && text[25] === '\x02' },
};

/** Its first colour is black and transparent, and its first frame is kept under the next. */
export const GIF: OutputKind = {
  noun: "a GIF of Dotcade's",
  endings: ['.gif'],
  start: {
    test: (text) =>
      text.startsWith('GIF89a') &&
      text.startsWith('\0\0\0', 13) &&
      text.includes('NETSCAPE2.0\x03\x01\0\0\0!\xf9\x04\x05'),
  },
};

export const EXPORTED_PAGE: OutputKind = {
  noun: 'a page that Dotcade exported',
  endings: ['.html', '.htm'],
  start: /<title>Dotcade<\/title>.*id="host">\{"target":/s,
};

const START_BYTES = 64 * 1024;

/**
 * Refuses a file that cannot be written, is one of `inputs`, or holds anything but an earlier
 * output of its kind. Write it with `writeWhole`.
 */
export function checkOutput(
  option: string,
  file: string | undefined,
  kind: OutputKind,
  inputs: readonly (string | undefined)[] = [],
): void {
  if (file === undefined) return;
  const refuse = (remedy: string): never => {
    throw new UsageError(`${option} cannot write ${quote(file)}. ${remedy}`);
  };
  const checkEnding = (name: string): void => {
    if (kind.endings?.some((ending) => name.toLowerCase().endsWith(ending)) !== false) return;
    refuse(`Use a name that ends in ${kind.endings?.[0]}.`);
  };
  checkEnding(file);
  const place = writablePlace(file, kind) ?? refuse('Name a file in a writable folder.');
  checkEnding(place);
  if (!existsSync(place)) return;
  if (inputs.some((input) => input !== undefined && isSameFile(input, place))) {
    throw new UsageError(
      `${option} would overwrite ${file}, which this command reads. Use another name.`,
    );
  }
  const start = startOf(place);
  if (start !== '' && !kind.start.test(start)) {
    throw new UsageError(
      `${option} would overwrite ${file}, which is not ${kind.noun}. Use another name, or delete it first.`,
    );
  }
}

function writablePlace(file: string, { makesFolders }: OutputKind): string | undefined {
  try {
    const place = realPlace(file);
    const stats = statSync(place, { throwIfNoEntry: false });
    if (stats) accessSync(place, constants.R_OK | constants.W_OK);
    let folder = dirname(place);
    while (makesFolders && !existsSync(folder)) folder = dirname(folder);
    accessSync(`${folder}/`, constants.W_OK);
    return stats?.isFile() === false ? undefined : place;
  } catch {
    return undefined;
  }
}

/** By the disk's own number for the file, which links and letter case do not change. */
function isSameFile(input: string, place: string): boolean {
  if (!existsSync(input)) return false;
  const [a, b] = [input, place].map((path) => statSync(path, { bigint: true }));
  // Some network drives number every file 0.
  return a.ino === 0n ? realPlace(input) === place : a.dev === b.dev && a.ino === b.ino;
}

function startOf(file: string): string {
  const descriptor = openSync(file, 'r');
  const bytes = Buffer.alloc(START_BYTES);
  const length = readSync(descriptor, bytes);
  closeSync(descriptor);
  return bytes.toString('latin1', 0, length);
}
