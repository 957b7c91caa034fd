/** @module-tag slow */
import { describe, expect, test } from 'vitest';
import { Driver } from '../../src/check/driver.ts';
import { startProgram } from '../../src/core/program.ts';
import { debugTargets } from '../../src/debug/index.ts';
import { compileC } from '../../src/hosts/cli/sdcc/index.ts';
import { openFiles, openSource } from '../../src/load/open.ts';
import * as fw from '../mcs51/firmware.ts';
import { isProgramMissing } from '../support/programs.ts';
import { debug, firmware } from './rig.ts';

const PARALLEL = { bus: 'parallel', data: 'P0', rs: 'P2.6', rw: 'P2.5', e: 'P2.7' };
const back = (to) => ({ to, back: true });

describe('a bare HEX file', () => {
  const hex = fw.hexOf('MOV R1,#0x40', 'work: INC @R1; CPL 0x20.1; RET', 'LCALL work');

  test('is shown as disassembly, and steps by instruction', async () => {
    const { api, go, calls } = await firmware(hex);
    expect(api.outline().sources.size).toBe(0);
    for (let i = 0; i < 2; i++) await go('into');
    expect(await go('into')).toBe('0x0048');
    expect(await calls()).toEqual(['0x0048', '(reset)']);
    expect(api.listing(2, 1).map(({ code, text }) => `${code}: ${text}`)).toEqual([
      '12 00 48: LCALL 0x0048',
      '02 00 42: LJMP 0x0042',
      '07: INC @R1',
      'B2 01: CPL 0x20.1',
    ]);
  });

  test('has watchpoints on RAM, bits and registers, and edits that replay', async () => {
    const { api, go, play, register, session, machine } = await firmware(hex);
    const stopAt = async (at, on) => {
      expect(api.setWatchpoints([{ at, on }])).toEqual([null]);
      if ((await api.go({ to: 'breakpoint' })).reason === 'running') play(5);
      return (await api.view()).stop?.message;
    };
    expect(await stopAt('0x40', 'change')).toContain('changes 0x40 from 0 to 1');
    expect(await stopAt('b:1', 'change')).toContain('from 0 to 1');
    expect(await stopAt('R1', 'read')).toBe('This instruction reads R1.');
    expect(await stopAt('SP', 'write')).toBe('This instruction writes 7 to SP.');
    expect(await stopAt('b:2', 'write')).toBeUndefined();
    api.edit((await register('R1')).cell, '41h');
    api.edit((await register('DPTR')).cell, '0x1234');
    play(5);
    const state = machine.save();
    expect(
      api.memory({ at: 'i:0x41', format: 'hex', rows: 1, columns: 1 })[0].cells[0].text,
    ).not.toBe('0x00');
    await go({ to: 'tick', tick: 0 });
    session.seek(1e9);
    session.timeline.takeDueInput();
    expect([(await register('DPTR')).hex, machine.save()]).toEqual(['0x1234', state]);
  });

  test.each([
    ['LCALL start', 'overflowed', 'LCALL 0x0040'],
    ['MOV A,#0x0f; PUSH ACC; PUSH ACC; RET', 'ROM is empty', 'RET'],
  ])('play stops on %s', async (main, words, instruction) => {
    const { api, play } = await firmware(fw.hexOf(main));
    expect(play(50).halted).toBe(true);
    expect((await api.view()).stop).toMatchObject({
      reason: 'fault',
      message: expect.stringContaining(words),
    });
    expect(api.listing(0, 0)[0].text).toBe(instruction);
    await api.go({ to: 'breakpoint' });
    expect(play(1).timeMs).toBeGreaterThan(0);
  });

  test.each([
    ['a late read', fw.ks0108Picture(), fw.POLLS.late],
    ['a display left off', fw.ks0108Picture(fw.selects(), [0x3e]), fw.POLLS.proper],
  ])('the warning about %s leads to its instruction', async (_, main, poll) => {
    const code = fw.hexOf(main, fw.parallel(fw.PINS, poll));
    const { api, play } = await firmware(code, { display: 'ks0108', ...PARALLEL });
    const [{ message, address }] = play(2500).diagnostics;
    await api.go({ to: 'diagnostic', message });
    const { site } = await api.view();
    expect([site.address, message]).toEqual([address, expect.stringContaining(site.hex)]);
  });
});

describe('the LCD log', () => {
  const logOf = async (main, driver, choices) => {
    const { api, play } = await firmware(fw.hexOf(main, driver), choices);
    play(3000);
    return (await api.lcdLog(50, 0)).map(({ chip, text }) => `${chip} ${text}`.trim());
  };

  test('of a KS0108 shows that it was never switched on', async () => {
    const main = `${fw.selects().right}; ${fw.commands(0x3e, 0xb9, 0x45, 0x30)}; ${fw.data(4)}; LCALL read`;
    const pins = { ...PARALLEL, cs1: 'P2.3', cs2: 'P2.4', select_level: 'high' };
    expect(await logOf(main, fw.parallel(), { display: 'ks0108', ...pins })).toEqual([
      'right Display off',
      'right Set page 1',
      'right Set column 5',
      'right No KS0108 command, so it is ignored',
      'right Write 0x04 to page 1, column 5',
      'right Read 0x00, with the address at page 1, column 6',
    ]);
  });

  test('of an ST7920 follows its two sets of commands', async () => {
    const main = `${fw.ST7920_START}; ${fw.text('A')}; ${fw.commands(0x36, 0x83, 0x82)}; ${fw.data(5)}`;
    expect(await logOf(main, fw.parallel(), { display: 'st7920', ...PARALLEL })).toEqual([
      'Basic commands, 8-bit bus',
      'Display on, cursor off, blink off',
      'Clear the text',
      'Count up',
      'Write "A" to text address 0x80, high byte',
      'Extended commands, graphics on, 8-bit bus',
      'Set graphics row 3',
      'Set graphics word 2',
      'Write 0x05 to graphics row 3, word 2, high byte',
    ]);
  });

  test('of an SSD1306 tells parameters from commands', async () => {
    const main = `${fw.commands(0x81, 0xae, 0x21, 3, 9, 0xaf)}; ${fw.data(1)}`;
    const pins = { display: 'ssd1306', bus: 'i2c', scl: 'P2.1', sda: 'P2.0' };
    expect(await logOf(main, fw.I2C, pins)).toEqual([
      'Set contrast',
      'Set contrast: 174',
      'Set column range',
      'Set column range, value 1: 3',
      'Set column range, value 2: 9',
      'Display on',
      'Write 0x01 to page 0, column 3',
    ]);
  });
});

describe.skipIf(isProgramMissing('sdcc'))('C', () => {
  const FILES = {
    'main.c': `#include <8051.h>
      struct point { signed char x; int y; unsigned on : 1, kind : 3; };
      struct point hero;
      __xdata long totals[3];
      __code char greeting[] = "Hi";
      __bit ready;
      float ratio = 1.5;
      volatile unsigned char ticks;
      unsigned char depth(unsigned char n) __reentrant;
      void tick(void) __interrupt(1) {
        ticks++;
      }
      void main(void) {
        TMOD = 2; TR0 = 1; ET0 = 1; EA = 1;
        hero.x = -2;
        hero.y = 300;
        hero.kind = 5;
        ready = 1;
        for (;;) {
          totals[1] += depth(3);
          totals[2] = hero.y * ticks;
        }
      }`,
    'my lib/deep-down.c': `unsigned char depth(unsigned char n) __reentrant {
        volatile unsigned char kept = n * 2;
        if (n == 0)
          return 1;
        return depth(n - 1) + kept;
      }`,
  };
  const LIBRARY = 'my lib/deep-down.c';
  let built = null;
  const start = async (change = (files) => files) => {
    built ??= compileC(fw.folderWith(FILES), 'main.c');
    const opened = await openFiles(change(new Map((await built).files)));
    // As the page gets it from the server.
    return debug(openSource(opened.source()));
  };
  const values = async (api) =>
    Object.fromEntries(
      (await api.view()).variables.map(({ name, type, text }) => [name, `${type} = ${text}`]),
    );

  test('has lines, and variables with their types', { tags: ['slow'] }, async () => {
    const { api, go, play, lineOf } = await start();
    api.setBreakpoints([lineOf('hero.x =', 'main.c')]);
    play(50);
    expect(await go('over')).toBe('hero.y = 300;');
    for (let i = 0; i < 3; i++) await go('over');
    expect(await go('over')).toBe('totals[2] = hero.y * ticks;');
    expect(await values(api)).toMatchObject({
      hero: 'struct point = {x: -2, y: 300, on: 0, kind: 5}',
      totals: 'long[3] = [0, 13, 0]',
      ready: '__bit = 1',
      ratio: 'float = 1.5',
    });
    // The multiplication is a library call with no source, which a step passes through.
    expect(await go(back('over'))).toBe('totals[1] += depth(3);');
    api.setWatchpoints([{ at: 'hero.y', on: 'change' }]);
    expect(await go(back('breakpoint'))).toBe('hero.y = 300;');
  });

  test('has the call stack and locals through recursion and an interrupt', {
    tags: ['slow'],
  }, async () => {
    const { api, go, play, lineOf, calls, session } = await start();
    play(2000);
    session.seek(1500);
    api.setBreakpoints([lineOf('return 1', LIBRARY)]);
    await go('breakpoint');
    expect(await calls()).toEqual(['depth', 'depth', 'depth', 'depth', 'main']);
    api.setBreakpoints([]);
    await go('out');
    await go('out');
    expect((await values(api)).kept).toBe('unsigned char = 4');
    api.setBreakpoints([lineOf('ticks++', 'main.c')]);
    await go('breakpoint');
    const stack = (await api.view()).calls;
    expect([stack[0].name, stack[0].interrupt, stack.at(-1).name]).toEqual(['tick', true, 'main']);
    const { functions } = await api.profile(300);
    expect(functions.map(({ name }) => name)).toEqual(
      expect.arrayContaining(['depth', 'tick', 'main']),
    );
  });

  test('falls back on disassembly where the debug file is of another build', async () => {
    const other = Buffer.from(fw.hexOf('NOP'));
    const { api } = await start((files) => files.set('main.ihx', other));
    expect(api.outline()).toMatchObject({ sources: new Map(), labels: [] });
  });
});

test.skipIf(isProgramMissing('sdcc')).each([
  [5, 'char'],
  [20, 'char'],
  [150, 'char'],
  [20, 'int'],
  [150, 'int'],
])(
  'every case of a switch of %i on an unsigned %s is known to belong to it',
  async (count, type) => {
    const cases = Array.from({ length: count }, (_, i) => `case ${i}: v += ${i + 3}; break;`);
    const source = `volatile unsigned ${type} v;
    void pick(void) { switch (v) {\n${cases.join('\n')}\n} }
    void main(void) { for (;;) pick(); }`;
    const { files } = await compileC(fw.folderWith({ 'main.c': source }), 'main.c');
    const { program } = await openFiles(new Map(files));
    const { code } = debugTargets(program, {}, 1)(startProgram(program)).cpu;
    const jump = code.addresses.find((at) => code.disassemble(at).text === 'JMP @A+DPTR');
    expect(new Set(code.at(jump).next).size).toBe(count);
  },
);

test('firmware that redraws without a break gives a driver whole pictures', async () => {
  const row = `${fw.commands(0x40)}; MOV R3,#64; dot: MOV A,0x30; LCALL data; DJNZ R3,dot`;
  const slowly = 'DJNZ R4,same; MOV R4,#30; INC 0x30; same: NOP';
  const start = `${fw.selects().both}; ${fw.commands(0x3f)}; MOV R4,#30`;
  const program = await fw.load(fw.hexOf(start, fw.parallel(), `${row}; ${slowly}`));
  const game = new Driver(program, { set: { display: 'ks0108', ...PARALLEL } });
  const rows = Array.from({ length: 3 }, () => game.nextPicture().find(1, { height: 2 }).length);
  expect(rows).toEqual([128, 128, 256]);
});
