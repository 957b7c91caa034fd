/** Finds and bundles a user's own cartridge. */
import { oneOf, refuse } from '../../core/diagnostic.ts';
import type { Folder } from '../../core/files.ts';
import { recognise } from '../../load/kinds.ts';
import type { Built } from '../../load/open.ts';
import { KIT_MODULES } from '../../load/script/program.ts';
import { bundle } from './bundle.ts';
import type { DiskFolder } from './disk.ts';
import { instrument } from './instrument.ts';

const NOT_A_GAME = /\.(test|spec|d|config)\.\w+$|^(tests?|dist|build)\//i;
const USUAL_NAME = /^(src\/)?(game|index|main)\.\w+$/i;

export async function bundleCartridge(disk: DiskFolder, entry: string): Promise<Built> {
  const { script, reads } = await bundle(disk.root, entry, KIT_MODULES, 'browser');
  return { script: instrument(script), entry, reads };
}

/** Only a script that says it is a cartridge is run, so pointing at a wrong folder runs nothing. */
export function findCartridge(folder: Folder): string | undefined {
  const games = folder
    .paths()
    .filter((path) => !NOT_A_GAME.test(path) && recognise(folder, path)?.form === 'script');
  const usual = games.filter((path) => USUAL_NAME.test(path));
  if (games.length <= 1) return games[0];
  if (usual.length === 1) return usual[0];
  return refuse(undefined, 'The folder has several cartridges.', `Name one: ${oneOf(games)}.`);
}
