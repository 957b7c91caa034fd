import { basename } from 'node:path';
import { LoadError, oneOf } from '../../core/diagnostic.ts';
import { decodeText, type Folder } from '../../core/files.ts';
import type { Machine } from '../../core/machine.ts';
import type { Choices } from '../../core/settings.ts';
import { isScript } from '../../load/kinds.ts';
import { refuse } from '../../load/limits.ts';
import { choicesIn, type Opened } from '../../load/open.ts';
import { KIT_MODULES, loadScript } from '../../load/script/program.ts';
import { LedBoard } from '../../machines/cartridge/board/led-board.ts';
import { CartridgeMachine } from '../../machines/cartridge/machine.ts';
import { bundle } from './bundle.ts';
import type { DiskFolder } from './disk.ts';
import { instrument } from './instrument.ts';
import { UnfinishedError } from './unfinished.ts';

const NOT_A_GAME = /\.(test|spec|d|config)\.\w+$|^(tests?|dist|build)\//i;
const USUAL_NAME = /^(src\/)?(game|index|main)\.\w+$/i;

interface OpenedCartridge extends Opened {
  readonly disk: DiskFolder;
  readonly reads: readonly string[];
}

/** Opens the cartridge `entry`, or else the folder's own. Gives nothing if it has none. */
export async function openCartridge(
  disk: DiskFolder,
  named: string | undefined,
  set: Choices,
): Promise<OpenedCartridge | undefined> {
  const entry = named ?? findEntry(disk);
  if (entry === undefined) return undefined;
  try {
    const { script: bundled, reads } = await bundle(disk.root, entry, KIT_MODULES, 'browser');
    const script = instrument(bundled);
    const program = loadScript(script);
    const choices = await choicesIn(disk, entry, program, set);
    return { program, choices, source: () => ({ script }), disk, reads };
  } catch (error) {
    if (!(error instanceof LoadError)) throw error;
    const blamed = error.diagnostics.flatMap(({ file }) => file ?? []);
    throw new UnfinishedError(error.diagnostics, disk, [
      ...disk.paths().filter(isScript),
      ...blamed,
    ]);
  }
}

class NoGame {
  loop(): void {}
}

/** Holds the place of a cartridge until it loads: a blank screen that has stopped with its error. */
export function standIn({ diagnostics, disk, reads }: UnfinishedError): OpenedCartridge {
  const start = (): Machine => {
    const machine = new CartridgeMachine(new LedBoard(0), new NoGame(), []);
    machine.status = 'fault';
    machine.diagnostics = Object.freeze([...diagnostics]);
    return machine;
  };
  const program = { title: basename(disk.root), settings: () => [], start };
  const script = { entry: '', code: '', map: '', files: [] };
  return { program, choices: {}, source: () => ({ script }), disk, reads };
}

/** Only a script that says it is a cartridge is run, so pointing at a wrong folder runs nothing. */
function findEntry(folder: Folder): string | undefined {
  const games = folder
    .paths()
    .filter((path) => isScript(path) && !NOT_A_GAME.test(path))
    .filter((path) =>
      /\bdefineCartridge\b/.test(decodeText(folder.read(path) ?? new Uint8Array())),
    );
  const usual = games.filter((path) => USUAL_NAME.test(path));
  if (games.length <= 1) return games[0];
  if (usual.length === 1) return usual[0];
  return refuse(undefined, 'The folder has several cartridges.', `Name one: ${oneOf(games)}.`);
}
