/** Snake, on a 128x64 LCD. This file declares the cartridge. */

import { defineCartridge, LcdBoard } from '../../kit/index.ts';
import { SnakeBot } from './bot.ts';
import { SnakeGame } from './controller.ts';

export default defineCartridge({
  title: 'Snake',
  settings: [
    {
      name: 'level',
      label: 'Level',
      help: 'The time for a step, from 1 s at level 1 to 0.1 s at level 9.',
      type: 'integer',
      min: 1,
      max: 9,
      default: 6,
      ranked: true,
    },
    {
      name: 'grid',
      label: 'Grid',
      help: 'The number of cells along each side of the field.',
      type: 'choice',
      choices: [16, 8],
      default: 16,
      ranked: true,
    },
    {
      name: 'lcd',
      label: 'LCD module',
      help: 'The driver reads the chip back, or keeps a shadow copy. The picture is the same.',
      type: 'choice',
      choices: ['readable', 'write-only'],
      default: 'readable',
    },
  ],
  controls: {
    up: { label: 'Steer' },
    down: { label: 'Steer' },
    left: { label: 'Steer' },
    right: { label: 'Steer' },
    start: { label: 'Start, pause' },
  },
  board: (seed, settings) => new LcdBoard(seed, { readable: settings.lcd === 'readable' }),
  start: (board, settings) => new SnakeGame(board, settings),
  bot: (settings) => new SnakeBot(settings.grid),
});
