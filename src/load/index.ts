import { oneOf, quote, UsageError } from '../core/diagnostic.ts';
import { type Folder, folderOf } from '../core/files.ts';
import type { Program } from '../core/program.ts';
import { BUILT_INS } from './built-ins.ts';
import { isScript, KINDS, kindOf, kindOfFolder } from './kinds.ts';
import { refuse } from './limits.ts';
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
export async function loadFolder(folder: Folder, entry?: string): Promise<Program> {
  const kind = entry === undefined ? kindOfFolder(folder) : kindOf([entry]);
  if (kind) return kind.load(folder, entry);
  if ((entry === undefined ? folder.paths() : [entry]).some(isScript)) {
    refuse(
      entry,
      entry === undefined
        ? 'There is no program among these files.'
        : 'Scripts are not run from here.',
      'A cartridge calls defineCartridge. It runs only from your own disk, as in: dotcade my-game',
    );
  }
  const extensions = oneOf(KINDS.flatMap((each) => each.extensions));
  return refuse(
    entry,
    entry === undefined ? 'There is no program among these files.' : 'This is not a program.',
    `A program's name ends in ${extensions}.`,
  );
}
