/** Centipede, on a 64x64 LED panel. This file declares the cartridge. */

import { defineCartridge, LedBoard } from '../../kit/index.ts';
import { CentipedeBot } from './bot.ts';
import { CentipedeGame } from './controller.ts';
import { MODES } from './tuning.ts';

export default defineCartridge({
  title: 'Centipede',
  settings: [
    {
      name: 'mode',
      label: 'Mode',
      help: 'Classic is the slow, exact assignment. Arcade is quick and crowded, and has a spider.',
      type: 'choice',
      choices: Object.keys(MODES),
      default: 'classic',
      ranked: true,
    },
  ],
  controls: {
    left: { label: 'Move' },
    right: { label: 'Move' },
    up: { label: 'Fire' },
    b: { label: 'Fire' },
  },
  board: (seed) => new LedBoard(seed),
  start: (board, { mode, best }) => new CentipedeGame(board, MODES[mode], best),
  bot: ({ mode }) => new CentipedeBot(MODES[mode]),
});
