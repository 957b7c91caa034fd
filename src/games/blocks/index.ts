/** Blocks, a falling-block puzzle on a 128x64 LCD. This file declares the cartridge. */

import { defineCartridge, LcdBoard } from '../../kit/index.ts';
import { BlocksBot } from './bot.ts';
import { BlocksGame } from './controller.ts';

export default defineCartridge({
  title: 'Blocks',
  settings: [
    {
      name: 'level',
      label: 'First level',
      help: 'Higher levels fall faster and score more. The level rises every ten lines.',
      type: 'integer',
      min: 1,
      max: 10,
      default: 1,
      ranked: true,
    },
  ],
  controls: {
    left: { label: 'Move', repeat: 'move' },
    right: { label: 'Move', repeat: 'move' },
    up: { label: 'Turn' },
    down: { label: 'Lower', repeat: 'lower' },
    a: { label: 'Drop' },
    b: { label: 'Turn back' },
    start: { label: 'Start, pause' },
  },
  board: (seed) => new LcdBoard(seed),
  start: (board, settings) => new BlocksGame(board, settings),
  bot: () => new BlocksBot(),
});
