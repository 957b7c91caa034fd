import { readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { formatDiagnostic } from '../../core/diagnostic.ts';
import type { Folder } from '../../core/files.ts';
import type { Choices } from '../../core/settings.ts';
import { BUILT_INS } from '../../load/built-ins.ts';
import { load } from '../../load/index.ts';
import { kindOf } from '../../load/kinds.ts';
import { checkSize, isOutOfReach, LIMITS, refuse } from '../../load/limits.ts';
import { isZip, type Opened, openFiles, openFolder } from '../../load/open.ts';
import { C_FILE } from './c-sources.ts';
import { DiskFolder } from './disk.ts';
import { say } from './exit.ts';

export interface Target extends Opened {
  /** The program's folder, unless it is built in or zipped. */
  readonly disk?: DiskFolder;
}

/** Opens what a TARGET on the command line names, with the `--set` choices for it. */
export async function readTarget(name: string, set: Choices = {}): Promise<Target> {
  const builtIn = name.toLowerCase();
  const stats = BUILT_INS.has(builtIn) ? undefined : statSync(name, { throwIfNoEntry: false });
  if (!stats) {
    if (/[./\\]/.test(name)) refuse(name, 'There is no such file or folder.');
    return { program: await load({ builtIn }), choices: set, source: () => ({ builtIn }) };
  }
  if (stats.isDirectory()) return openDisk(new DiskFolder(name, true), undefined, set);
  if (!stats.isFile()) refuse(name, 'This is not a file or a folder.');
  if (isZip(name)) {
    checkSize(name, stats.size, LIMITS.zipBytes);
    return openFiles(new Map([[basename(name), readFileSync(name)]]), set);
  }
  const file = realpathSync(name);
  if (isOutOfReach(basename(file))) refuse(name, 'Hidden files are not read.', 'Rename it.');
  return openDisk(new DiskFolder(dirname(file)), basename(file), set);
}

async function openDisk(
  disk: DiskFolder,
  entry: string | undefined,
  set: Choices,
): Promise<Target> {
  const isC =
    entry === undefined
      ? !kindOf(disk.paths()) && disk.paths().some((path) => C_FILE.test(path))
      : C_FILE.test(entry);
  return { ...(await (isC ? openC : openFolder)(disk, entry, set)), disk };
}

/** Its source is the HEX file that SDCC makes, so the page and a replay need no compiler. */
async function openC(folder: Folder, entry: string | undefined, set: Choices): Promise<Opened> {
  const { compileC } = await import('./sdcc.ts');
  const { files, hex, warnings } = await compileC(folder, entry);
  for (const warning of warnings) say(formatDiagnostic(warning));
  const built: Folder = {
    paths: () => [...files.keys()],
    read: (path) => files.get(path) ?? folder.read(path),
  };
  return { ...(await openFolder(built, hex, set)), source: () => ({ files, entry: hex }) };
}
