import { describe, expect, test } from 'vitest';
import { UsageError } from '../../../src/core/diagnostic.ts';
import {
  TEXT_COLUMNS,
  TEXT_ROWS,
  TextDisplay,
} from '../../../src/devices/displays/text-display.ts';
import { machineContract } from '../../support/contract.ts';
import { AWAIT_KEY, EXIT, mips, print, sleep } from '../../support/mips.ts';
import { play } from '../../support/play.ts';

const BITMAP = { display: 'bitmap', bitmap: '4x2', base: 'static' };
const units = (source, set) => [
  ...play(mips(source), { set: { ...BITMAP, ...set } })
    .wait(1)
    .pixels(),
];

describe('the Bitmap Display', () => {
  test('shows a word for each unit, without its top byte', () => {
    const source = 'li $t0, 0xAB123456; sw $t0, 0x10010014; sw $t0, 0x10010020';
    expect(units(source)).toEqual([0, 0, 0, 0, 0, 0x123456, 0, 0]);
  });

  test('shows stores and not memory', () => {
    const source = `.data; p: .word 0xffffff:8; .text; li $t0, 0x1234
      sb $t0, p+2; sh $t0, p+6; sb $t0, p+8; sw $t0, p+8; li $t0, 0xffffff; sw $t0, p+12`;
    expect(units(source)).toEqual([0x34, 0x1234, 0x1234, 0xffffff, 0, 0, 0, 0]);
  });

  test('may lie in the device page, and run off the end of memory', () => {
    const source = 'li $t0, 65; sw $t0, 0xffff000c';
    expect(units(source, { base: 'mmio', bitmap: '512x256' }).slice(0, 5)).toEqual([
      0, 0, 0, 65, 0,
    ]);
  });

  test.each([
    { bitmap: '0x4' },
    { bitmap: '2000x2' },
    { base: '0x400000' },
    { base: '0x10010001' },
  ])('refuses %o', (set) => expect(() => units('nop', set)).toThrow(UsageError));

  const PAINT = `.data; p: .word 9:8; .text; ${AWAIT_KEY}; andi $t2, $t1, 31; sb $t1, p($t2)
    srl $t2, $t1, 2; andi $t2, $t2, 28; sw $t1, p($t2); j poll`;
  machineContract('a Bitmap game', mips(PAINT), { choices: BITMAP, ms: 1000, runs: 3 });

  // It is large enough for only written rows to be converted. Each key makes a byte's store and a
  // word's far apart, and stores to `p` what it holds already, which changes the picture alone.
  const SCATTER = `.data; p: .word 9:128; .text; ${AWAIT_KEY}; andi $t1, $t1, 127
    sll $t2, $t1, 2; li $t3, 9; sw $t3, p($t2)
    sll $t2, $t1, 10; sw $t1, p+0x30000($t2); andi $t2, $t2, 0x3fff; sb $t1, p+0x50001($t2); j poll`;
  machineContract('a large Bitmap game', mips(SCATTER), {
    choices: { ...BITMAP, bitmap: '300x300' },
    ms: 1000,
    runs: 3,
  });
});

describe('the keyboard', () => {
  test('types characters, space and enter', () => {
    const keys = '0:W 100ms:space 200ms:enter 300ms::';
    const game = play(mips(`${AWAIT_KEY}; ${print('$t1')}; j poll`), { keys });
    expect(game.wait(400).machine.output).toBe('87 32 10 58 ');
    expect(game.machine.screen()).toBeNull();
  });

  describe('under a loop that polls the code of the key', () => {
    const POLL = `poll: addiu $s0, $s0, 1; lw $t0, 0xffff0004; beqz $t0, poll
      lw $s1, 0xffff0000; ${print('$t0')}; ${print('$s1')}; sw $zero, 0xffff0004; j poll`;

    test('still clears the ready bit, and hands over keys that came together', () => {
      const game = play(mips(POLL), { keys: '100ms:a 200ms:b 200ms:c 300ms:d' }).wait(400);
      expect(game.machine.output).toBe('97 0 98 1 100 0 ');
    });

    test('clears a ready bit that the program set itself', () => {
      const source = `poll: addiu $s0, $s0, 1; lw $t0, 0xffff0004; blt $s0, 20000, poll
        li $t0, 1; sw $t0, 0xffff0000; lw $s1, 0xffff0000; lw $t0, 0xffff0004; lw $s2, 0xffff0000
        ${print('$s1')}; ${print('$s2')}`;
      expect(play(mips(source)).wait(400).machine.output).toBe('1 0 ');
    });

    machineContract('a polling game', mips(POLL), { choices: BITMAP, ms: 300, runs: 3 });
  });

  const INTERRUPTED = `li $t0, 2; sw $t0, 0xffff0000; idle: j idle
    .ktext 0x80000180; mfc0 $s0, $13; ${print('$s0')}; lw $s0, 0xffff0004; ${print('$s0')}
    ${sleep(10)}; eret`;

  test('interrupts for each key, even one that comes while the handler runs', () => {
    const game = play(mips(INTERRUPTED), { keys: '10ms:a 15ms:b' }).wait(60);
    expect(game.machine.output).toBe('256 97 256 98 ');
  });

  test('does not interrupt unless asked to', () => {
    const source = INTERRUPTED.replace('li $t0, 2', 'li $t0, 0');
    expect(play(mips(source), { keys: '10ms:a' }).wait(60).machine.output).toBe('');
  });

  test('answers a read of one character', () => {
    const source = `li $v0, 12; syscall; ${print('$v0')}`;
    expect(play(mips(source), { set: BITMAP, keys: '1s:z' }).wait(1100).machine.output).toBe(
      '122 ',
    );
  });

  machineContract('a game on interrupts', mips(INTERRUPTED), { ms: 500, runs: 3 });
});

describe('the text display', () => {
  let labels = 0;
  const send = (value) => {
    const wait = `wait${labels++}`;
    return `${wait}: lw $t0, 0xffff0008; andi $t0, $t0, 1; beqz $t0, ${wait}
      li $t0, ${value}; sw $t0, 0xffff000c`;
  };

  test('prints what is sent while it is ready, and warns of what is not', () => {
    const { machine } = play(mips(`${send("'H'")}; sw $t0, 0xffff000c; ${send("'i'")}`)).wait(1);
    expect(machine.output).toBe('Hi');
    expect(machine.diagnostics.at(-1).message).toContain('not ready');
  });

  test('interrupts when it is ready again', () => {
    const source = `li $t0, 3; sw $t0, 0xffff0008; ${send("'!'")}; idle: j idle
      .ktext 0x80000180; mfc0 $s0, $13; ${print('$s0')}; ${EXIT}`;
    expect(play(mips(source)).wait(1).machine.output).toBe('!512 ');
  });

  test('draws at the cursor, and then keeps the console quiet', () => {
    const game = play(mips(`${send("'A'")}; ${send((3 << 20) | (2 << 8) | 7)}; ${send("'#'")}`));
    const { width } = game.wait(1).machine.screen();
    const lit = [...game.pixels()].flatMap((dot, i) => (dot ? [i] : []));
    const cells = lit.map((i) => `${(i % width) >> 3},${Math.floor(i / width / 12)}`);
    expect(new Set(cells)).toEqual(new Set(['3,2']));
    expect(game.machine.output).toBe('A');
  });

  test('scrolls at the bottom, and clears', () => {
    const display = new TextDisplay();
    for (let row = 0; row <= TEXT_ROWS; row++)
      for (const code of [48 + row, 10]) display.write(code);
    expect([display.cells[0], display.cells.at(-TEXT_COLUMNS)]).toEqual([49, 48 + TEXT_ROWS]);
    display.write(12);
    expect(display.cells.some(Boolean)).toBe(false);
  });
});
