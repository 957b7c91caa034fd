import elfUrl from '../../../examples/snesk-pi/kernel8.elf?url&inline';
import imageUrl from '../../../examples/snesk-pi/kernel8.img?url&inline';
import { fromByteString } from '../../core/byte-string.ts';
import { Cells } from '../../core/cells.ts';
import { folderOf } from '../../core/files.ts';
import type { Machine } from '../../core/machine.ts';
import type { Bot, Program } from '../../core/program.ts';
import type { Screen } from '../../core/screen.ts';
import type { SettingValues } from '../../core/settings.ts';
import { drawCells } from '../../games/snesk/cells.ts';
import cartridge from '../../games/snesk/index.ts';
import { SAFE_PALETTE } from '../../games/snesk/palette.ts';
import { type ElfSymbol, readElf } from '../../machines/pi/elf/index.ts';
import type { PiMachine } from '../../machines/pi/machine.ts';
import { loadPi } from '../../machines/pi/program.ts';
import type { Source } from '../source.ts';
import { textFiles } from './text-files.ts';

const texts = import.meta.glob<string>('./**/*.{c,h,S}', {
  base: '../../../examples/snesk-pi',
  query: '?raw',
  import: 'default',
  eager: true,
});

const bytesOf = (dataUrl: string): Uint8Array => fromByteString(atob(dataUrl.split(',')[1]));

const entry = 'kernel8.img';
const [image, elf] = [imageUrl, elfUrl].map(bytesOf);
const files = textFiles(texts).set(entry, image).set('kernel8.elf', elf);

/** A replay needs only the image. The rest is for the debugger. */
export const source: Source = { files: new Map([[entry, image]]), entry };

const loaded = loadPi(folderOf(files), entry);
const start = loaded.start.bind(loaded);
const tiles = readElf(elf).symbols.find(({ name }) => name === 'shown') as ElfSymbol;

const LABELS: Readonly<Record<string, string>> = {
  up: 'Steer',
  down: 'Steer',
  left: 'Steer',
  right: 'Steer',
  start: 'Start, pause',
  a: 'Choose',
  b: 'Back',
};

/**
 * Adds what no image can tell a host: what its buttons do, colour-safe colours, and cells for a small
 * terminal. The C game numbers its colours and lays out its tiles as the cartridge does.
 */
function withHostAids(machine: PiMachine): Machine {
  const cells = new Cells();
  const plainScreen = machine.screen.bind(machine);
  return Object.assign(machine, {
    controls: machine.controls.map((control) => ({ ...control, label: LABELS[control.name] })),
    screen(): Screen | null {
      const screen = plainScreen();
      return screen?.palette ? { ...screen, safePalette: SAFE_PALETTE } : screen;
    },
    cells(): Cells {
      const bytes = machine.cpu.engine.ram.view(tiles.address, tiles.size).slice();
      drawCells(cells, new Int32Array(bytes.buffer));
      return cells;
    },
  });
}

const program: Program = Object.assign(loaded, {
  title: 'SNESK.img',
  start: (settings: SettingValues, seed: number) => withHostAids(start(settings, seed)),
  bot: () => cartridge.bot?.({ difficulty: 'normal' }) as Bot,
});

export default program;
