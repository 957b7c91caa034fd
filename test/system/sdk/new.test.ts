import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { start } from '../../../src/hosts/library/index.ts';
import { dotcade, scratch } from '../../support/cli.ts';
import { isProgramMissing } from '../../support/programs.ts';

function write(kind) {
  const folder = join(scratch(), 'a new', 'project');
  const { status, stderr } = dotcade(['new', kind, folder]);
  expect(stderr).toContain(`dotcade "${folder}"`);
  expect(status).toBe(0);
  return folder;
}

test('nothing is overwritten, and nothing is written by halves', () => {
  const cwd = scratch({ 'tsconfig.json': 'mine' });
  const refusal = (...args) => {
    const { status, stderr } = dotcade(['new', ...args], { cwd });
    expect(status).toBe(2);
    return stderr;
  };
  expect(refusal('game', '.')).toContain('tsconfig.json exists, so nothing was written');
  expect(refusal('game', 'tsconfig.json')).toContain('is a file');
  expect(refusal('z80', 'x')).toContain('There is no starter "z80". Use game, mips');
  expect(readdirSync(cwd)).toEqual(['tsconfig.json']);
  expect(readFileSync(join(cwd, 'tsconfig.json'), 'utf8')).toBe('mine');
});

test('the MIPS starter is played to a score through its LED and key routines', async () => {
  const game = (await start(write('MIPS'))).wait(100);
  const [YELLOW, GREEN] = [2, 3];
  for (let meal = 0; meal < 3; meal++) {
    const [[food], [from]] = [game.picture().find(GREEN), game.picture().find(YELLOW)];
    for (let i = Math.abs(food.x - from.x); i > 0; i--)
      game.press(food.x < from.x ? 'left' : 'right', 40);
    for (let i = Math.abs(food.y - from.y); i > 0; i--)
      game.press(food.y < from.y ? 'up' : 'down', 40);
    expect(game.picture().find(YELLOW)).toEqual([food]);
  }
  expect(game.press('left', 5000).picture().find(YELLOW)[0].x).toBe(0);
  expect(game.wait(40_000).output).toBe('Time is up. Score: 3\n');
  expect(game.notes()).toHaveLength(3);
});

test("its routines are the example's", () => {
  const routines = (file) => readFileSync(file, 'utf8').split('# A row of the panel')[1];
  expect(routines('starters/mips/main.asm')).toContain('_getKeyPress:');
  expect(routines('starters/mips/main.asm')).toBe(routines('examples/centipede.asm'));
});

test.skipIf(isProgramMissing('sdcc'))(
  'the 8051 starter draws where it is steered, and wipes',
  async () => {
    const game = (await start(write('8051'))).wait(500);
    expect(game.picture().count(1)).toBe(4);
    const picture = game.press('right', 400).press('up', 400).picture();
    expect([picture.at(80, 32), picture.count(1, { height: 30 }) > 20]).toEqual([1, true]);
    expect(game.press('start', 300).picture().count(1)).toBe(4);
    expect(game.diagnostics.filter(({ severity }) => severity !== 'info')).toEqual([]);
  },
);

test.skipIf(isProgramMissing('aarch64-linux-gnu-gcc'))(
  'the Pi starter builds with make, draws where it is steered, and wipes',
  async () => {
    const folder = write('pi');
    const made = spawnSync('make', ['-C', folder], { encoding: 'utf8' });
    expect(made).toMatchObject({ status: 0, stderr: '' });
    const game = (await start(folder)).wait(200);
    const [PEN, GREEN, YELLOW] = [1, 2, 3];
    expect(game.picture().count(PEN)).toBe(16);
    const picture = game.press('right', 400).press('a', 100).press('up', 2500).picture();
    expect([picture.at(170, 90), picture.at(180, 40), picture.at(180, 0)]).toEqual([
      GREEN,
      YELLOW,
      PEN,
    ]);
    expect(game.press('start', 300).wait(100).picture().count(0)).toBe(320 * 180 - 16);
    expect(game.diagnostics).toEqual([]);
  },
);
