/** @module-tag slow */
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Random } from '../../src/core/random.ts';
import { readTarget } from '../../src/hosts/cli/target.ts';
import * as fw from '../mcs51/firmware.ts';
import { scratch } from '../support/cli.ts';
import { compareDotSearches } from '../support/dot-search.ts';
import { EXIT, sleep } from '../support/mips.ts';
import { asm, builtIn, debug, firmware, straight } from './rig.ts';

const RUNS = { seed: 7, numRuns: 6, endOnFailure: true };
const pick = (...values) => fc.constantFrom(...values);
const upTo = (max) => fc.integer({ min: 0, max });
const program = (...kinds) => fc.array(fc.oneof(...kinds), { minLength: 25, maxLength: 40 });
const colourAt = ({ pixels, palette }, dot) => palette?.[pixels[dot] ?? 0] ?? pixels[dot];

/** The ticks on which each of these dots changed, as the picture itself shows after every step. */
function changesOf(rig, dots, mayDraw) {
  const look = (machine) => {
    const screen = machine.screen();
    return dots.map((dot) => (screen ? colourAt(screen, dot) : 0));
  };
  let before = look(rig.session.startAnother());
  const changes = dots.map(() => []);
  straight(rig, ({ tick, machine, address }) => {
    if (!mayDraw(address, machine)) return;
    const now = look(machine);
    for (const [i, colour] of now.entries()) if (colour !== before[i]) changes[i].push(tick);
    before = now;
  });
  return changes;
}

/** Asks about each dot again and again, back to the start of the run. */
async function answersOf({ api, session, machine }, dots) {
  const answers = [];
  for (const dot of dots) {
    const ticks = [];
    session.seek(1e9);
    const { width } = machine.screen();
    const move = { to: 'pixel', x: dot % width, y: Math.floor(dot / width) };
    while (machine.screen() && (await api.go(move)).reason === 'pixel') ticks.unshift(machine.now);
    answers.push(ticks);
  }
  return answers;
}

describe('on a MIPS display that shows each store, the answers are the changes in the picture', () => {
  const store = (base, span, values) =>
    fc
      .tuple(pick(['sb', 1], ['sh', 2], ['sw', 4]), upTo(span), pick(...values))
      .map(([[op, size], at, value]) => `li $t0, ${value}; ${op} $t0, ${base + at - (at % size)}`);
  const send = pick(12, 10, 65, 77, 87, 7).map((code) => `li $t0, ${code}; sw $t0, 0xffff000c`);
  const first = (length) => Array.from({ length }, (_, i) => i);

  test.each([
    ['led-2bit', store(0xffff0008, 3, [0, 1, 0x40, 0x41, -1]), first(16)],
    ['led-byte', store(0xffff0008, 7, [0, 1, 9, 0x0902, 0x03090109]), first(9)],
    ['bitmap', store(0x10008000, 15, [0, 0xff, 0xff00ff, 0x7f0000ff]), first(5)],
    ['text', send, [1, 2, 769, 770, 777, 12 * 768 + 769]],
  ])('%s', async (display, drawing, dots) => {
    let count = 0;
    await fc.assert(
      fc.asyncProperty(program(drawing, drawing, pick(sleep(400))), async (lines) => {
        const choices = {
          display,
          clock: 1000,
          ...(display === 'bitmap' && { base: '0x10008000' }),
        };
        const start = display === 'text' ? `li $t0, 65; sw $t0, 0xffff000c; ${sleep(20)}` : 'nop';
        const rig = await asm([start, ...lines, EXIT].join(';'), choices);
        rig.play(60_000);
        const changes = changesOf(rig, dots, () => true);
        expect(await answersOf(rig, dots)).toEqual(changes);
        count += changes.flat().length;
      }),
      RUNS,
    );
    expect(count).toBeGreaterThan(20);
  });
});

describe('on a display that shows frames', () => {
  const SHOW = 'sw $zero, 0xffff0000';
  const WIPE = 'li $t9, 1; sw $t9, 0xffff0000';
  const put = (address, value, note = '') => `li $t0, ${value}; sb $t0, ${address} ${note}`;
  const blame = async (lines, display, x = 1) => {
    const rig = await asm([...lines, EXIT].join(';'), { display });
    rig.play(10_000);
    const { reason, message } = await rig.api.go({ to: 'pixel', x, y: 0 });
    const { line } = (await rig.api.view()).site;
    const marked = rig.lineOf('# this').line;
    return { reason, message, isMarked: line?.line === marked, rig };
  };

  test('it is the store behind the last change on show, not a redraw or one never shown', async () => {
    const redraw = [put(0xffff0009, 2), put(0xffff0008, 5), WIPE, sleep(1500)];
    const lines = [put(0xffff0009, 4), put(0xffff0009, 2, '# this'), WIPE, ...redraw, ...redraw];
    const found = await blame([...lines, put(0xffff0009, 6)], 'led-framed');
    expect(found).toMatchObject({ reason: 'pixel', isMarked: true });
    expect((await blame([...lines, SHOW], 'led-framed', 2)).reason).toBe('nowhere');
  });

  test('a dot that was not drawn again was cleared by the end of a frame', async () => {
    const found = await blame([put(0xffff0009, 2), `${WIPE} # this`, WIPE, WIPE], 'led-framed');
    expect(found.isMarked).toBe(true);
    expect(found.message).toContain('did not draw');
  });

  const START = 'li $t0, 0x100103; sw $t0, 0xffff0000';
  const SYNC = 'sw $zero, 0xffff0004';
  const SPRITE = [put(0xffffa000, 70), put(0xffff5803, 1), SYNC];
  test.each([
    ['the framebuffer', [put(0xffff1001, 65, '# this'), put(0xffff1002, 66)]],
    ['a moved sprite', [...SPRITE, put(0xffff5800, 1, '# this'), put(0xffff1001, 65)]],
    ['a tile', [put(0xffff6041, 65), SYNC, put(0xffff5000, 1, '# this'), put(0xffff6042, 3)]],
    ['the palette', [put(0xffff1001, 65), SYNC, put(0xffff0c00 + 4 * 65, 9, '# this')]],
    ['a scroll', [put(0xffff1000, 65), SYNC, 'li $t0, 1; sw $t0, 0xffff001c # this']],
    ['a clear', [put(0xffff1001, 65), SYNC, 'sw $zero, 0xffff0010 # this']],
  ])('the tile display blames %s', async (_, lines) => {
    const { isMarked } = await blame([START, ...lines, SYNC, sleep(2000), SYNC], 'led-128');
    expect(isMarked).toBe(true);
  });
});

describe('on an LCD that is on, the answers are the changes in the picture', () => {
  const { left, right, both } = fw.selects();
  const byte = pick(0, 1, 2, 3, 0x80, 0x41).map((each) => fw.data(each));
  const command = (...bytes) => pick(...bytes).map((each) => fw.commands(...[each].flat()));
  const PAUSE = pick('MOV R2,#0; DJNZ R2,$');
  const parallel = { bus: 'parallel', data: 'P0', rs: 'P2.6', rw: 'P2.5', e: 'P2.7' };
  const spi = { bus: 'spi', scl: 'P1.0', sda: 'P1.1', rs: 'P1.3', cs1: 'P1.4' };
  const corner = [0, 1, 2, 7, 128, 129, 135, 7 * 128];

  test.each([
    [
      'ks0108',
      { ...parallel, cs1: 'P2.3', cs2: 'P2.4', select_level: 'high' },
      [`${both}; ${fw.commands(0x3f)}`, fw.parallel()],
      [command(0x40, 0x40, 0x41, 0xb8, 0xb9, 0xc0, 0xc1), pick(left, right, both)],
      [...corner, 64, 65, 8 * 128],
    ],
    [
      'st7920',
      parallel,
      [`${fw.ST7920_START}; ${fw.commands(0x36)}`, fw.parallel()],
      [command([0x36, 0x80, 0x80], [0x36, 0x81, 0x80], [0x30, 0x80], [0x30, 1], [0x36, 3, 0x41])],
      [...corner, 6, 15, 4 * 128 + 3, 6 * 128 + 3],
    ],
    [
      'ssd1306',
      { bus: 'i2c', scl: 'P2.1', sda: 'P2.0' },
      [fw.SSD1306_START, fw.I2C],
      [command([0, 0x10], [0, 0x10], [1, 0x10], 0xb0, 0x41, 0x40, 0xa7, 0xa6)],
      corner,
    ],
    [
      'hd44780',
      parallel,
      [fw.HD44780_START, fw.parallel(fw.PINS, fw.POLLS.none)],
      [command(0x80, 0x80, 0x81, 0x40, 0x48, 0x01, 0x18, 0x02)],
      [1, 2, 3, 4, 7, 95, 99, 3 * 95 + 4],
    ],
    [
      'pcd8544',
      spi,
      [fw.PCD8544_START, fw.SPI],
      [command(0x80, 0x80, 0x81, 0x40, 0x22, 0x20, 0x0c, 0x0d)],
      [0, 1, 2, 84, 85, 8 * 84],
    ],
    [
      'st7565',
      { ...spi, size: '128x64', upright: 'a0c8', first_column: 0 },
      [fw.ST7565_START, fw.SPI],
      [command([0, 0x10], [0, 0x10], [1, 0x10], 0xb0, 0x41, 0x40, 0xa7, 0xa6, 0xa1, 0xa0)],
      corner,
    ],
    [
      't6963c',
      { bus: 8080, data: 'P1', rs: 'P3.0', rd: 'P3.1', wr: 'P3.2', cs1: 'P3.3', size: '128x32' },
      [fw.t6963cStart(16), fw.T6963C_BUS],
      [
        command(0xb0, 0xb2, 0xc0, 0xc4, 0xff, 0x81),
        pick(0, 0x1000).map((at) => `${fw.commands(0xb2)}; ${fw.withWord(0x24, at)}`),
      ],
      [0, 5, 6, 7, 14, 15, 128 + 5],
    ],
  ])('%s', async (display, pins, [start, driver], others, dots) => {
    let count = 0;
    await fc.assert(
      fc.asyncProperty(program(byte, byte, PAUSE, ...others), async (lines) => {
        const hex = fw.hexOf([start, ...lines].join(';'), driver);
        const rig = await firmware(hex, { display, ...pins, crystal: 1 });
        rig.play(display === 'ssd1306' ? 400 : 150);
        let levels = -1;
        const changes = changesOf(rig, dots, (_, { board }) => {
          const changed = board.levels !== levels;
          levels = board.levels;
          return changed;
        });
        expect(await answersOf(rig, dots)).toEqual(changes);
        rig.session.seek(1e9);
        rig.play(1000);
        expect(await answersOf(rig, dots)).toEqual(changes);
        count += changes.flat().length;
      }),
      { ...RUNS, numRuns: 4 },
    );
    expect(count).toBeGreaterThan(10);
  });

  test('a dot drawn before the display is switched on is blamed on its byte', async () => {
    const main = [both, fw.commands(0x3e, 0xb8, 0x40), fw.data(1), fw.commands(0x3f, 0x3e, 0x3f)];
    const hex = fw.hexOf(main.join(';'), fw.parallel());
    const { api, play } = await firmware(hex, { display: 'ks0108', ...parallel });
    play(20);
    expect((await api.go({ to: 'pixel', x: 0, y: 0 })).message).toContain('came into view later');
    const [next] = await api.lcdLog(0, 1);
    expect(next).toMatchObject({ text: 'Write 0x01 to page 0, column 0', ahead: true });
    expect(next.site.address).toBe((await api.view()).site.address);
  });
});

test('a search for a dot forgets a future that is replaced', async () => {
  const source = `again: ${sleep(500)}; sb $s0, 0xffff0008; j again`;
  const { api, play, session, register } = await asm(source, { display: 'led-byte' });
  play(5000);
  session.seek(1200);
  api.edit((await register('$s0')).cell, '3');
  play(4000);
  await api.go({ to: 'pixel', x: 0, y: 0 });
  expect(Math.round((await api.view()).timeMs)).toBe(1500);
  expect((await api.go({ to: 'pixel', x: 64, y: 0 })).message).toContain('no dot at 64, 0');
});

test.each(['snake', 'centipede', 'snesk'])('in %s, it goes to the moment', async (name) => {
  const { api, play, machine, session } = await builtIn(name, { bot: true });
  play(1000);
  const early = machine.screen().pixels.slice();
  play(2500);
  const { pixels, width } = machine.screen();
  const dot = pixels.findIndex((colour, i) => colour !== early[i]);
  const colour = pixels[dot];
  await api.go({ to: 'pixel', x: dot % width, y: Math.floor(dot / width) });
  expect(machine.screen().pixels[dot]).toBe(colour);
  expect((await api.dots()).marks[dot]).toBe(2);
  session.timeline.seek(machine.now - 1);
  expect(machine.screen().pixels[dot]).not.toBe(colour);
});

describe('frames', () => {
  test('a step goes to the end of the drawing, either way, and the dots are those written', async () => {
    const source = `again: addi $s0, $s0, 1; andi $t0, $s0, 3; sb $t0, 0xffff0008; sb $zero, 0xffff0009
      ${sleep(2)}; j again`;
    const { api, register, go } = await asm(source, { display: 'led-2bit' });
    for (const back of [false, false, false, true]) await go({ to: 'frame', back });
    expect((await register('$s0')).text).toBe('2');
    const { marks, written, changed } = await api.dots();
    expect([[...marks.slice(0, 9)], written, changed]).toEqual([[1, 1, 1, 2, 1, 1, 1, 1, 0], 8, 1]);
  });

  test('a cartridge steps by frames, and logs its LCD', async () => {
    const { api, play, machine } = await builtIn('snake', { bot: true });
    play(2000);
    for (let i = 0; i < 2; i++) await api.go({ to: 'frame', back: true });
    const [tick, picture] = [machine.now, machine.screen().pixels.slice()];
    await api.go({ to: 'frame', back: true });
    expect(machine.screen().pixels).not.toEqual(picture);
    await api.go({ to: 'frame' });
    expect(machine.now).toBe(tick);
    const log = await api.lcdLog(3, 1);
    expect(log.map(({ text }) => text.split(' ', 2).join(' ').replace(/0x../, 'byte'))).toEqual([
      'Set page',
      'Set column',
      'Write byte',
      'Set page',
    ]);
    expect(log.map(({ ahead, site }) => [ahead, site])).toEqual(
      [false, false, false, true].map((ahead) => [ahead, null]),
    );
    expect((await api.go({ to: 'into' })).reason).toBe('nowhere');
  });
});

test('what a cartridge draws as it starts is in the log, and is put down to the start', async () => {
  const { api, play, machine } = await builtIn('snake');
  play(800);
  const log = await api.lcdLog(5000, 0);
  expect(log.length).toBeGreaterThan(100);
  expect(log.at(-1)).toMatchObject({ kind: 'write', tick: 0, ahead: false });
  const dot = machine.screen().pixels.indexOf(1);
  expect((await api.go({ to: 'pixel', x: dot % 128, y: dot >> 7 })).reason).toBe('pixel');
  expect(machine.now).toBe(0);
});

test("a user's cartridge has its dots and its LCD log too", async () => {
  const file = join(scratch(), 'game.js');
  writeFileSync(
    file,
    `import { defineCartridge, Ks0108Port, LcdBoard } from 'dotcade/kit';
    export default defineCartridge({
      title: 'Crawl',
      board: (seed) => new LcdBoard(seed),
      start(board) {
        const port = new Ks0108Port(board);
        let x = 0;
        return { loop() { port.write(x++, 0, 1); board.timer.sleep(100); } };
      },
    });`,
  );
  const { api, play, session } = await debug(readTarget(file));
  play(3000);
  await api.go({ to: 'pixel', x: 2, y: 0 });
  const log = (await api.lcdLog(50, 0)).map(({ text }) => text);
  expect(log).toContain('Display on');
  expect(log.at(-1)).toBe('Write 0x01 to page 0, column 2');
  expect(Math.round(session.frame().timeMs)).toBe(200);
});

test('on a Bitmap Display, skipping the time in which a dot is not written changes no answer', async () => {
  // A digit flips the first dot of one of four rows. From 4 on, it flips it back at once.
  const { session } = await asm(
    `next: li $v0, 12; syscall; andi $t0, $v0, 3; sll $t0, $t0, 17; andi $t2, $v0, 4
     flip: lw $t1, 0x10040000($t0); xori $t1, $t1, 255; sw $t1, 0x10040000($t0)
     beqz $t2, next; li $t2, 0; b flip`,
  );
  const random = new Random(1);
  const share = compareDotSearches(session.program, {
    choices: { display: 'bitmap', bitmap: '512x256', base: '0x10040000' },
    random,
    dots: [0, 64, 128, 192].map((y) => ({ x: 0, y })),
    input: () => ({ type: 'text', text: `${random.below(8)}` }),
    budgetBytes: 300_000,
  });
  expect(share).toBeLessThan(0.8);
});
