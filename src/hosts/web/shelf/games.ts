import type { Screen } from '../../../core/screen.ts';
import type { SettingValues } from '../../../core/settings.ts';
import { LCD_PALETTE } from '../../../devices/displays/ks0108.ts';

export interface ShelfGame {
  readonly name: string;
  readonly title: string;
  readonly hardware: string;
  readonly description: string;
  /** The game's display, switched off, to show until its demo runs. */
  readonly blank: Screen;
  /** The game runs on an emulated CPU, which is not part of the first load. */
  readonly program?: boolean;
  /** The ways to play. The first is the one on show, and the one that the card opens. */
  readonly modes: readonly { readonly label: string; readonly choices?: SettingValues }[];
}

function blank(look: Screen['look'], width: number, height: number, colour: number): Screen {
  return { look, width, height, pixels: new Uint8Array(width * height), palette: [colour] };
}

const LCD = blank('lcd', 128, 64, LCD_PALETTE[0]);
const LEDS = blank('led', 64, 64, 0);
const MONITOR = blank('pixels', 320, 180, 0);
const PLAY = [{ label: 'Play' }];

export const SHELF_GAMES: readonly ShelfGame[] = [
  {
    name: 'snake',
    title: 'Snake',
    hardware: 'KS0108 LCD · 128×64',
    description: 'Eat, grow and mind your tail. Fill the whole field to win.',
    blank: LCD,
    modes: PLAY,
  },
  {
    name: 'snesk',
    title: 'SNESK',
    hardware: 'Raspberry Pi · SNES pad',
    description: 'Take every flag before time runs out, then turn on the ghosts.',
    blank: MONITOR,
    modes: PLAY,
  },
  {
    name: 'centipede',
    title: 'Centipede',
    hardware: 'LED panel · 64×64',
    description: 'Shoot it before it lands. Arcade is quick; classic takes patience.',
    blank: LEDS,
    modes: [
      { label: 'Arcade', choices: { mode: 'arcade' } },
      { label: 'Classic', choices: { mode: 'classic' } },
    ],
  },
  {
    name: 'blocks',
    title: 'Blocks',
    hardware: 'KS0108 LCD · 128×64',
    description: 'Turn the falling pieces and fill whole rows, ever faster.',
    blank: LCD,
    modes: PLAY,
  },
  {
    name: 'centipede-mips',
    title: 'Centipede.asm',
    hardware: 'MIPS assembly · MARS',
    description: 'The classic game as a course would set it, running instruction by instruction.',
    blank: LEDS,
    program: true,
    modes: PLAY,
  },
  {
    name: 'snake-8051',
    title: 'Snake.hex',
    hardware: '8051 firmware · STC89C52RC',
    description: 'Snake in C for a real board, from the HEX file that you would flash.',
    blank: LCD,
    program: true,
    modes: PLAY,
  },
  {
    name: 'snesk-pi',
    title: 'SNESK.img',
    hardware: 'Bare-metal C · Raspberry Pi 4',
    description: 'SNESK in C with no operating system, from the image for the SD card.',
    blank: MONITOR,
    program: true,
    modes: PLAY,
  },
];
