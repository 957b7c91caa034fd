/**
 * Turns what a user points at into a program: a built-in name, files, a zip or a replay.
 *
 * `kinds.ts` is the registry that says which machine a file is for. `open.ts` is what hosts call:
 * it loads the program and adds the settings of its `dotcade.json`. `script/` runs a user's own
 * cartridge. Nothing here touches a disk or a network; hosts hand in the files.
 */
import { oneOf, quote, refuse, UsageError } from '../core/diagnostic.ts';
import { type Folder, folderOf } from '../core/files.ts';
import type { FolderProgram, Program } from '../core/program.ts';
import { BUILT_INS } from './built-ins.ts';
import { kindOf, PROGRAM_EXTENSIONS } from './kinds.ts';
import type { Source } from './source.ts';

/** Throws a UsageError for an unknown name, and a LoadError for files that hold no program. */
export async function load(source: Source): Promise<Program> {
  if ('files' in source) return loadFolder(folderOf(source.files, source.search), source.entry);
  if ('script' in source) return (await import('./script/program.ts')).loadScript(source.script);
  const builtIn = BUILT_INS.get(source.builtIn);
  if (!builtIn) {
    const names = oneOf([...BUILT_INS.keys()]);
    throw new UsageError(`There is no game ${quote(source.builtIn)}. Use ${names}.`);
  }
  return (await builtIn()).default;
}

/** Loads the file `entry`, or else finds the folder's program. It reads no `dotcade.json`. */
export async function loadFolder(
  folder: Folder,
  entry?: string,
  kind = kindOf(folder, entry),
): Promise<FolderProgram> {
  if (kind) return kind.load(folder, entry);
  return refuse(
    entry,
    entry === undefined ? 'There is no program among these files.' : 'This is not a program.',
    `A program's name ends in ${oneOf(PROGRAM_EXTENSIONS)}.`,
  );
}
