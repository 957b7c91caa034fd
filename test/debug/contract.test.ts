import { describe, expect, test } from 'vitest';
import { Driver } from '../../src/check/driver.ts';
import { msToTicks } from '../../src/core/machine.ts';
import { startProgram } from '../../src/core/program.ts';
import { load } from '../../src/load/index.ts';
import * as fw from '../mcs51/firmware.ts';
import { DIRECT, scanner } from '../mcs51/led-firmware.ts';
import { debugContract } from '../support/debug-contract.ts';
import { mips, sleep } from '../support/mips.ts';
import { debug } from './rig.ts';
import { PAGE, RAM, wideProgram } from './wide-machine.ts';

const TILES = 'li $t0, 0x100103; sw $t0, 0xffff0000';
const LETTER = 'andi $t0, $s0, 15; addiu $t0, $t0, 65; sw $t0, 0xffff000c';

for (const [display, draw, dots, first = 'nop'] of [
  [
    'bitmap',
    'sw $s0, 0x10008004; sb $s0, 0x10008008',
    [
      [1, 0],
      [2, 0],
    ],
  ],
  [
    'led-2bit',
    'sh $s0, 0xffff0018',
    [
      [3, 1],
      [2, 1],
    ],
  ],
  [
    'led-byte',
    'sb $s0, 0xffff0009; li $t0, 9; sb $t0, 0xffff000a',
    [
      [1, 0],
      [2, 0],
    ],
  ],
  ['led-framed', 'sb $s0, 0xffff0049; sw $zero, 0xffff0000', [[1, 1]]],
  ['led-128', 'addiu $t0, $s0, 64; sb $t0, 0xffff1081; sw $zero, 0xffff0004', [[1, 1]], TILES],
  ['text', `${LETTER}; ${sleep(1)}; li $t0, 12; sw $t0, 0xffff000c`, [[2, 0]]],
]) {
  const program = mips(`.data; count: .word 0, 0; .text; ${first}
    again: addiu $s0, $s0, 1; sb $s0, count; jal draw; ${sleep(1)}; j again
    draw: ${draw}; jr $ra`);
  const choices = { display, clock: 20_000, ...(display === 'bitmap' && { base: '0x10008000' }) };
  const cpu = { variable: 'count', register: '$s1' };
  debugContract(`MIPS with ${display}`, program, { choices, ticks: 600, dots, ...cpu });
}

const PARALLEL = { bus: 'parallel', data: 'P0', rs: 'P2.6', rw: 'P2.5', e: 'P2.7' };
const KS0108 = { ...PARALLEL, cs1: 'P2.3', cs2: 'P2.4', select_level: 'high' };
const I2C = { bus: 'i2c', scl: 'P2.1', sda: 'P2.0' };

for (const [display, pins, driver, start, place, dots, ticks] of [
  // Each scrolls by a row, so that a byte covers other dots than it would at first.
  [
    'ks0108',
    KS0108,
    fw.parallel(),
    `${fw.selects().both}; ${fw.commands(0x3f, 0xc1)}`,
    [0x42],
    [
      [2, 63],
      [66, 0],
    ],
    900,
  ],
  [
    'st7920',
    PARALLEL,
    fw.parallel(),
    `${fw.ST7920_START}; ${fw.commands(0x36, 3, 0x41)}`,
    [0x82, 0x88],
    [
      [7, 33],
      [6, 33],
    ],
    900,
  ],
  [
    'ssd1306',
    I2C,
    fw.I2C,
    `${fw.SSD1306_START}; ${fw.commands(0x41)}`,
    [2],
    [
      [2, 63],
      [2, 0],
    ],
    5000,
  ],
]) {
  const loop = `INC 0x30; ${fw.commands(...place)}; MOV A,0x30; LCALL data`;
  const program = await fw.load(fw.hexOf(start, driver, loop));
  const options = { choices: { display, ...pins }, ticks, dots, variable: '0x30', register: 'R5' };
  debugContract(`An 8051 with the ${display}`, program, options);
}

const scanning = await fw.load(scanner([], `INC 0x30; ${DIRECT}`, { hold: 100 }));
debugContract('An 8051 with a scanned matrix', scanning, {
  choices: { leds: 'matrix', matrix_rows: 'P2.7-0', matrix_columns: 'P1.7-0' },
  ticks: 40_000,
  dots: [[7, 0]],
  variable: '0x30',
  register: 'R4',
});

for (const builtIn of ['snake', 'centipede', 'snesk']) {
  const program = await load({ builtIn });
  const machine = startProgram(program);
  const first = machine.screen().pixels.slice();
  machine.input({ type: 'press', control: 'start' });
  const step = msToTicks(machine, 20);
  const changed = () => machine.screen().pixels.findIndex((colour, i) => colour !== first[i]);
  while (changed() < 0 && machine.now < 3000 * step) machine.run(machine.now + step);
  const { width } = machine.screen();
  const dots = [[changed() % width, Math.floor(changed() / width)]];
  debugContract(builtIn, program, { ticks: machine.now, step, dots, opening: 'start' });
}

const FULL_HD = { width: 1920, height: 1080 };
const [FRONT, BACK] = [RAM + 16, RAM + 16 + PAGE];
const wide = wideProgram([
  ['add', 0x0100_0000_0000_0001n],
  ['bl', 12],
  ['stp', FRONT + PAGE - 16],
  ['show', { start: FRONT, ...FULL_HD }],
  ['sleep', 30],
  ['add', 0x0100_0000_0000_0001n],
  ['stp', BACK + PAGE - 16],
  ['show', { start: BACK, ...FULL_HD }],
  ['sleep', 30],
  ['show', { start: FRONT, width: 10, height: 4, pitch: 16 }],
  ['stp', FRONT + 8],
  ['b', 0],
  ['stp', RAM],
  ['ret'],
]);

debugContract('A 64-bit machine', wide, {
  ticks: 200,
  dots: [
    [0, 1],
    [8, 0],
    [1919, 1079],
  ],
  variable: 'b',
  register: 'x0',
});

describe('on a 64-bit machine with a framebuffer that moves', () => {
  const attach = () => debug({ program: wide, choices: {} });

  test('a dot that a page flip showed is put down to its store', async () => {
    const { api, go, play, machine } = await attach();
    play(20);
    play(20);
    expect(await api.dots()).toMatchObject(FULL_HD);
    const { message } = await api.go({ to: 'pixel', x: 1919, y: 1079 });
    expect([machine.pc, message]).toEqual([6, expect.stringContaining('came into view later')]);
    await go({ to: 'frame' });
    expect(machine.pc).toBe(8);
    await go({ to: 'frame', back: true });
    expect(machine.pc).toBe(4);
  });

  test('watchpoints, variables, memory and edits have all 64 bits', async () => {
    const { api, play, register, session } = await attach();
    const { cell } = await register('x0');
    expect(api.edit(cell, '0x10000000000000000').problem).toContain('does not fit in 64 bits');
    expect(api.edit(cell, '-9223372036854775807')).toBeNull();
    api.setWatchpoints([{ at: 'b', on: 'change' }]);
    play(5);
    const value = '-9151314442816847870';
    expect((await api.view()).stop.message).toBe(`This instruction changes b from 0 to ${value}.`);
    await api.go({ to: 'into' });
    expect((await api.view()).variables.map(({ text }) => text)).toEqual([value, value]);
    const [row] = api.memory({ at: 'b', format: 'hex', rows: 1, columns: 1 });
    expect([row.hex, row.cells[0].text]).toEqual(['0x0000001000000008', '0x8100000000000002']);
    expect(session.timeline.inputLog.inputs[0].input).toMatchObject({ value: 1, high: -(2 ** 31) });
  });

  test('a driver gets each whole frame', () => {
    const game = new Driver(wide);
    const frames = [game.settledPicture(), game.nextPicture(), game.nextPicture()];
    expect(frames.map((picture) => picture.at(1919, 1079))).toEqual([1, 2, 3]);
  });
});
