import { describe, expect, test } from 'vitest';
import { machineContract } from '../../support/contract.ts';
import { AWAIT_KEY, mips, print, sleep } from '../../support/mips.ts';
import { play } from '../../support/play.ts';

const ECHO = `${AWAIT_KEY}; ${print('$t1')}; sb $t1, 8($t0); j poll`;
const on = (display, source, keys = '', set = {}) =>
  play(mips(source), { set: { display, ...set }, keys });

describe('the keypad', () => {
  test('sends its codes, and loses neither a brief tap nor keys pressed together', () => {
    const game = on('led-2bit', ECHO, '11ms:up+1ms 100ms:left 100ms:b').wait(150);
    expect(game.machine.output).toBe('224 226 66 ');
  });

  test('repeats a held key steadily', () => {
    expect(on('led-2bit', ECHO, '0:down+300ms').wait(500).machine.output).toBe('225 '.repeat(4));
  });

  test('sends releases and no repeats to a program that looks for releases', () => {
    const source = `${AWAIT_KEY}; ${print('$t1')}; beq $t1, 0xF2, poll; j poll`;
    expect(on('led-byte', source, '0:left+400ms').wait(500).machine.output).toBe('226 242 ');
  });
});

test('the 2-bit panel shows a word with its lowest byte leftmost', () => {
  const pixels = on('led-2bit', 'li $t0, 0xC000001B; sw $t0, 0xffff0018').wait(1).pixels();
  expect([...pixels.slice(64, 80)]).toEqual([0, 1, 2, 3, 0, 0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 0]);
});

test('on the byte panel, a code that is no colour repeats the LED before', () => {
  const pixels = on('led-byte', 'li $t0, 0x07090500; sw $t0, 0xffff0048').wait(1).pixels();
  expect([...pixels.slice(64, 69)]).toEqual([0, 5, 5, 7, 0]);
});

describe('the framed panel', () => {
  const DRAW = 'li $t0, 0x1B; sb $t0, 0xffff1007';
  const last = (source, set) => on('led-framed', source, '', set).wait(1).pixels().at(-1);

  test('shows nothing until a frame ends, and clears its memory only if told to', () => {
    expect(last(DRAW)).toBe(0);
    expect(last(`${DRAW}; sw $t0, 0xffff0000`)).toBe(11);
    expect(last(`${DRAW}; sw $0, 0xffff0000; sw $0, 0xffff0000`)).toBe(11);
    expect(last(`${DRAW}; sw $t0, 0xffff0000; sw $0, 0xffff0000`)).toBe(0);
  });

  test('had eight colours before 2020', () => {
    expect(last(`${DRAW}; sw $t0, 0xffff0000`, { dialect: 'pitt-2019' })).toBe(3);
  });

  const TWO_READS = `frame: lw $s0, 0xffff0004; ${sleep(8)}; lw $s1, 0xffff0004; ${sleep(8)}
    sw $0, 0xffff0000; or $t0, $s0, $s1; beqz $t0, frame; ${print('$s0')}; ${print('$s1')}; j frame`;

  test.each([1, 5, 9, 14, 17])('a tap at %i ms is seen by all of one frame', (ms) => {
    expect(on('led-framed', TWO_READS, `${ms}ms:z+1ms`).wait(100).machine.output).toBe('32 32 ');
  });

  test('held keys add up', () => {
    const { output } = on('led-framed', TWO_READS, '0:up+40ms 0:right+40ms').wait(100).machine;
    expect(output).toBe('9 9 '.repeat(3));
  });

  test('a program that shows no frames still sees a press and then its release', () => {
    const source = `down: lw $t0, 0xffff0004; beqz $t0, down; up: lw $t0, 0xffff0004; bnez $t0, up`;
    const game = on('led-framed', source, '50ms:b+1ms');
    expect(game.wait(50).machine.status).toBe('running');
    expect(game.wait(250).machine.status).toBe('ended');
  });

  machineContract('a framed game', mips(`li $s2, 0xffff0008; sb $s2, ($s2); ${TWO_READS}`), {
    ms: 1000,
    runs: 3,
  });
});

machineContract('a keypad game', mips(ECHO), {
  choices: { display: 'led-2bit' },
  ms: 1000,
  runs: 3,
});
