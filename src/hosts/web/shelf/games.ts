import type { Screen } from '../../../core/screen.ts';
import type { SettingValues } from '../../../core/settings.ts';
import { LCD_PALETTE } from '../../../devices/displays/ks0108.ts';

/** The same game as a program for a real CPU, whose emulator is not part of the first load. */
export interface Twin {
  readonly name: string;
  readonly title: string;
  /** What is printed on the chip that stands in for its display until its demo runs. */
  readonly chip: string;
  readonly description: string;
}

export interface ShelfGame {
  readonly name: string;
  readonly title: string;
  readonly hardware: string;
  readonly description: string;
  /** The game's display, switched off, to show until its demo runs. */
  readonly blank: Screen;
  /** How far into its game the demo starts, if that is not the usual time. */
  readonly headStartMs?: number;
  /** The ways to play. The first is the one on show, and the one that the card opens. */
  readonly modes: readonly { readonly label: string; readonly choices?: SettingValues }[];
  readonly twin?: Twin;
}

function blank(look: Screen['look'], width: number, height: number, colour: number): Screen {
  return { look, width, height, pixels: new Uint8Array(width * height), palette: [colour] };
}

const LCD = blank('lcd', 128, 64, LCD_PALETTE[0]);
const PLAY = [{ label: 'Play' }];

export const SHELF_GAMES: readonly ShelfGame[] = [
  {
    name: 'snake',
    title: 'Snake',
    hardware: 'KS0108 LCD · 128×64',
    description: 'Eat, grow and mind your tail. Fill the whole field to win.',
    blank: LCD,
    headStartMs: 180_000,
    modes: PLAY,
    twin: {
      name: 'snake-8051',
      title: 'Snake.hex',
      chip: '8051',
      description: 'C firmware for an 8051 board',
    },
  },
  {
    name: 'snesk',
    title: 'SNESK',
    hardware: 'Monitor · SNES pad',
    description: 'Take every flag before time runs out, then turn on the ghosts.',
    blank: blank('pixels', 320, 180, 0),
    modes: PLAY,
    twin: {
      name: 'snesk-pi',
      title: 'SNESK.img',
      chip: 'ARM',
      description: 'Bare-metal C for a Raspberry Pi 4',
    },
  },
  {
    name: 'centipede',
    title: 'Centipede',
    hardware: 'LED panel · 64×64',
    description: 'Shoot it before it lands. Arcade is quick; classic takes patience.',
    blank: blank('led', 64, 64, 0),
    modes: [
      { label: 'Arcade', choices: { mode: 'arcade' } },
      { label: 'Classic', choices: { mode: 'classic' } },
    ],
    twin: {
      name: 'centipede-mips',
      title: 'Centipede.asm',
      chip: 'MIPS',
      description: 'MIPS assembly, as a course sets it',
    },
  },
  {
    name: 'blocks',
    title: 'Blocks',
    hardware: 'KS0108 LCD · 128×64',
    description: 'Turn the falling pieces and fill whole rows, ever faster.',
    blank: LCD,
    modes: PLAY,
  },
];
