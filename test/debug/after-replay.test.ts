import { expect, test } from 'vitest';
import { EXIT, sleep } from '../support/mips.ts';
import { asm } from './rig.ts';

const RUN = { to: 'breakpoint', afterReplay: true };
const DRAW = `${sleep(100)}; li $t0, 9; draw: addi $t0, $t0, -1; bnez $t0, draw`;

test.each([
  ['ended', EXIT],
  ['gone on to its main loop', `idle: ${sleep(20)}; j idle`],
])('Run goes back to a breakpoint that a program passed just before it %s', async (_, rest) => {
  const { api, go, play, lineOf, register } = await asm(`${DRAW}; ${rest}`);
  play(140);
  api.setBreakpoints([lineOf('addi $t0')]);
  expect(await go(RUN)).toBe('addi $t0, $t0, -1');
  expect((await register('$t0')).text).toBe('9');
});

test('Run keeps its moment for a breakpoint that playing on will meet', async () => {
  const { api, go, play, lineOf, machine } = await asm(`game: ${DRAW}; j game`);
  play(550);
  const { now } = machine;
  api.setBreakpoints([lineOf('addi $t0')]);
  await go(RUN);
  expect(machine.now).toBeGreaterThanOrEqual(now);
});
