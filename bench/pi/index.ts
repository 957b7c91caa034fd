import { delimiter } from 'node:path';
import { isProgramMissing } from '../../test/support/programs.ts';
import { printTable } from '../measure.ts';
import { build, compilerFor } from './build.ts';
import { frameRate } from './frame-rate.ts';
import { history } from './history.ts';
import { speed } from './speed.ts';

const game = (WIDTH: number, HEIGHT: number, redraws: boolean, level = 'O2', PAD = 0): string =>
  build('game', level, { WIDTH, HEIGHT, REDRAW: Number(redraws), PAD });

const PARTS: Record<string, () => Promise<void>> = {
  speed: () => speed('pi3'),
  async speed32() {
    await speed('pi2');
    await speed('pi1');
  },
  async frames() {
    const rows = [
      ...(await frameRate('Sixteen sprites move', game(1920, 1080, false), 100)),
      ...(await frameRate('All is redrawn for each frame', game(1920, 1080, true, 'O3'), 1000)),
    ];
    if (rows.length > 0) printTable(rows);
  },
  async history() {
    const images = process.env.PI_IMAGES?.split(delimiter);
    const rows = [];
    for (const path of images ?? []) rows.push(await history(path, path));
    if (!images) {
      const board = { speed: 15 };
      rows.push(await history('1024x768, sprites move', game(1024, 768, false), board));
      rows.push(await history('1024x768, always redrawing', game(1024, 768, true), board));
      const padGame = game(1024, 768, false, 'O2', 1);
      rows.push(await history('1024x768, always reading a pad', padGame, board));
      rows.push(await history('The C SNESK', 'examples/snesk-pi'));
    }
    printTable(rows);
  },
};

/** `PI_PARTS` names the tables to make, and `PI_IMAGES` other images for `history`, as PATH does. */
export default async function pi(): Promise<void> {
  if (isProgramMissing(compilerFor('pi3'))) return;
  for (const name of process.env.PI_PARTS?.split(',') ?? Object.keys(PARTS)) await PARTS[name]();
}
