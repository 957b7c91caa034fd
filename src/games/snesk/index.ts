/**
 * SNESK, a two-round snake game for a Raspberry Pi framebuffer and a SNES pad. This file declares
 * the cartridge.
 */

import { defineCartridge, PiBoard } from '../../kit/index.ts';
import { SneskBot } from './bot.ts';
import { SneskGame } from './controller.ts';
import { DIFFICULTIES } from './difficulty.ts';
import { PALETTE, SAFE_PALETTE } from './palette.ts';
import { HEIGHT, WIDTH } from './tiles.ts';

export default defineCartridge({
  title: 'SNESK',
  settings: [
    {
      name: 'difficulty',
      label: 'Difficulty',
      help: 'How fast the snake and the ghosts move, and how long each round lasts.',
      type: 'choice',
      choices: Object.keys(DIFFICULTIES),
      default: 'normal',
      ranked: true,
    },
  ],
  controls: {
    up: { label: 'Steer' },
    down: { label: 'Steer' },
    left: { label: 'Steer' },
    right: { label: 'Steer' },
    start: { label: 'Start, pause' },
    a: { label: 'Choose' },
  },
  board: (seed) =>
    new PiBoard(seed, {
      width: WIDTH,
      height: HEIGHT,
      palette: PALETTE,
      safePalette: SAFE_PALETTE,
    }),
  start: (board, { difficulty, best }) => new SneskGame(board, DIFFICULTIES[difficulty], best),
  bot: ({ difficulty }) => new SneskBot(DIFFICULTIES[difficulty]),
});
