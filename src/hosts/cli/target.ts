import { statSync } from 'node:fs';
import { basename } from 'node:path';
import { formatDiagnostic, LoadError, refuse, UsageError } from '../../core/diagnostic.ts';
import type { Folder } from '../../core/files.ts';
import type { Choices } from '../../core/settings.ts';
import { BUILT_INS } from '../../load/built-ins.ts';
import { isScript } from '../../load/kinds.ts';
import { checkSize, isOutOfReach, LIMITS } from '../../load/limits.ts';
import {
  type BuildTools,
  type Built,
  isZip,
  type Opened,
  openFiles,
  openFolder,
  openSource,
} from '../../load/open.ts';
import { BuildError } from './build-error.ts';
import { DiskFolder, readOrRefuse } from './disk.ts';
import { say } from './exit.ts';
import type { StartFlags } from './options.ts';
import { folderOfFile } from './sdcc/project-folder.ts';
import { staleBuild } from './stale-build.ts';

export interface Target extends Opened {
  /** The program's folder, unless it is built in, zipped or a replay. */
  readonly disk?: DiskFolder;
}

/** Opens what a TARGET on the command line names, with the options that apply to it. */
export async function openTarget(name: string, options: StartFlags): Promise<Target> {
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
    return openFiles(new Map([[basename(name), readOrRefuse(name, name)]]), set, { sdcc });
  }
  const { disk, entry } = folderOfFile(name);
  if (isOutOfReach(entry)) refuse(name, 'Hidden files are not read.', 'Rename it.');
  return openDisk(disk, entry, set);
}

async function sdcc(folder: Folder, entry?: string): Promise<Built> {
  const { files, hex, warnings } = await (await import('./sdcc/index.ts')).compileC(folder, entry);
  for (const warning of warnings) say(formatDiagnostic(warning));
  return { files, entry: hex };
}

async function openDisk(
  disk: DiskFolder,
  entry: string | undefined,
  set: Choices,
): Promise<Target> {
  let cartridge: string | undefined;
  const tools: BuildTools = {
    sdcc: () =>
      sdcc(disk, entry).catch((error) => {
        const isInSource = error instanceof LoadError && error.diagnostics.some(({ line }) => line);
        throw isInSource ? new BuildError(error.diagnostics, disk, []) : error;
      }),
    async esbuild() {
      const { bundleCartridge, findCartridge } = await import('./cartridge.ts');
      cartridge = entry ?? findCartridge(disk);
      return cartridge === undefined ? undefined : bundleCartridge(disk, cartridge);
    },
  };
  try {
    const opened = await openFolder(disk, entry, set, tools);
    const stale = entry === undefined ? staleBuild(disk) : undefined;
    if (stale) say(formatDiagnostic(stale));
    // A replay's program has no folder here, so it has nowhere to write.
    return opened.replay ? opened : { ...opened, disk };
  } catch (error) {
    if (cartridge === undefined || !(error instanceof LoadError)) throw error;
    const blamed = error.diagnostics.flatMap(({ file }) => file ?? []);
    const scripts = disk.paths().filter(isScript);
    throw new BuildError(error.diagnostics, disk, [...scripts, ...blamed]);
  }
}
