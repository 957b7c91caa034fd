import { realpathSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { formatDiagnostic, UsageError } from '../../core/diagnostic.ts';
import type { Folder } from '../../core/files.ts';
import type { Choices } from '../../core/settings.ts';
import { BUILT_INS } from '../../load/built-ins.ts';
import { C_SOURCE, isScript, kindOf, kindOfFolder } from '../../load/kinds.ts';
import { checkSize, isOutOfReach, LIMITS, refuse } from '../../load/limits.ts';
import { isZip, type Opened, openFiles, openFolder, openSource } from '../../load/open.ts';
import { DiskFolder, readOrRefuse } from './disk.ts';
import { say } from './exit.ts';
import type { MachineOptions } from './options.ts';

export interface Target extends Opened {
  /** The program's folder, unless it is built in, zipped or a replay. */
  readonly disk?: DiskFolder;
  /** Where the program was compiled: the paths in that folder of what it was compiled from. */
  readonly reads?: readonly string[];
}

/** Opens what a TARGET on the command line names, with the options that apply to it. */
export async function openTarget(name: string, options: MachineOptions): Promise<Target> {
  const { set = {}, seed, replay } = options;
  let target = await readTarget(name, set);
  if (replay !== undefined) {
    const { withReplay } = await import('../../load/open-replay.ts');
    const size = statSync(replay, { throwIfNoEntry: false })?.size;
    checkSize(replay, size ?? 0);
    target = withReplay(
      target,
      size === undefined ? size : readOrRefuse(replay, replay),
      replay,
      set,
    );
  }
  if (target.replay && seed !== undefined) {
    throw new UsageError('A replay has its own seed: drop --seed.');
  }
  return target;
}

export async function readTarget(name: string, set: Choices = {}): Promise<Target> {
  const builtIn = name.toLowerCase();
  const stats = BUILT_INS.has(builtIn) ? undefined : statSync(name, { throwIfNoEntry: false });
  if (!stats) {
    if (/[./\\]/.test(name)) refuse(name, 'There is no such file or folder.');
    return openSource({ builtIn }, set);
  }
  if (stats.isDirectory()) return openDisk(new DiskFolder(name, true), undefined, set);
  if (!stats.isFile()) refuse(name, 'This is not a file or a folder.');
  if (isZip(name)) {
    checkSize(name, stats.size, LIMITS.zipBytes);
    return openFiles(new Map([[basename(name), readOrRefuse(name, name)]]), set);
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
  const kind = entry === undefined ? kindOfFolder(disk) : kindOf([entry]);
  // Scripts that lie beside a program of another kind, as in a submission, are never run.
  if (!kind && (entry === undefined ? disk.paths() : [entry]).some(isScript)) {
    const cartridge = await (await import('./cartridge.ts')).openCartridge(disk, entry, set);
    if (cartridge) return cartridge;
  }
  const opened = await (kind === C_SOURCE ? openC : openFolder)(disk, entry, set);
  // A replay's program has no folder here, so it has nowhere to write.
  return opened.replay ? opened : { ...opened, disk };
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
  const opened = await openFolder(built, hex, set);
  return { ...opened, source: (fixed) => (fixed ? opened.source(fixed) : { files, entry: hex }) };
}
