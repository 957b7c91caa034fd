import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { KERNELS } from '../../../bench/mips/kernels.ts';
import { MipsMachine } from '../../../src/machines/mips/machine.ts';
import { CLOCK, call, EXIT, start } from '../machine/start.ts';
import { board, twins } from './twins.ts';

const MILLION = 1_000_000;

/** Keeps a loop from being skipped, since a running sum does not change by a fixed step. */
const BUSY = 'addu $t9, $t9, $t0';

/** Never idle, and with a call, the stack and a variable. */
const COUNTER = `
.data
total: .word 0
other: .word 0
.text
loop: jal add
addiu $s0, $s0, 1
j loop
add: addi $sp, $sp, -4
sw $s0, ($sp)
lw $t0, total
middle: addu $t0, $t0, $s0
sw $t0, total
addi $sp, $sp, 4
jr $ra`;

/** The share of the next `ticks` instructions that runs as compiled code. */
function compiledShare(machine, ticks, run = (until) => machine.run(until)) {
  const { compiled } = machine.effort;
  run(machine.now + ticks);
  return (machine.effort.compiled - compiled) / ticks;
}

const another = ({ image }, options) =>
  new MipsMachine(image, { seed: 1, clock: CLOCK, ...options });
const addressOf = ({ image }, label) => image.symbols.find(({ name }) => name === label).address;

function warmed(source, options) {
  const pair = twins(source, options);
  pair.run(3 * MILLION);
  return pair;
}

describe('by default', () => {
  test('a short run compiles nothing, and a long one nearly all', () => {
    const { fast, run } = twins(COUNTER);
    expect(compiledShare(fast, MILLION / 2, run)).toBe(0);
    run(3 * MILLION);
    expect(compiledShare(fast, MILLION, run)).toBeGreaterThan(0.99);
  });

  test.each(KERNELS)('$name gives the checksum and count that MARS does', ({ name, short }) => {
    const machine = start(readFileSync(`bench/mips/${name}.asm`));
    machine.input({ type: 'text', text: short.input });
    machine.run(20 * MILLION);
    expect([machine.output, machine.fetches]).toEqual([`${short.checksum}\n`, short.instructions]);
    expect(machine.effort.compiled).toBeGreaterThan(machine.instructions / 5);
  });

  /** Each lap runs `instructions` in a small loop, then much other code once, and then sleeps. */
  const sleeper = (instructions) => `frame: li $t0, ${Math.floor(instructions / 3)}
    spin: addi $t0, $t0, -1
    ${BUSY}
    bnez $t0, spin
    ${'addiu $s0, $s0, 1\n'.repeat(400)}${call(32, 10)}j frame`;

  test('a loop that keeps calling the system is compiled later, since it gains less', () => {
    const firstCompiledAt = (extra) => {
      const machine = start(
        `loop: ${'addiu $t0, $t0, 1\naddu $t9, $t9, $t0\n'.repeat(6)}li $v0, 41\n${extra}\nj loop`,
      );
      while (machine.effort.compiled === 0 && machine.now < 20 * MILLION)
        machine.run(machine.now + MILLION / 4);
      return machine.now / MILLION;
    };
    expect(firstCompiledAt('nop')).toBeLessThan(3);
    expect(firstCompiledAt('syscall')).toSatisfy((millions) => millions > 4 && millions < 20);
  });

  test('a busy loop is compiled before its surroundings have earned it', () => {
    const machine = start(sleeper(1600));
    machine.run(20 * CLOCK);
    expect(machine.instructions).toBeLessThan(4 * MILLION);
    expect(compiledShare(machine, CLOCK)).toBeGreaterThan(0.1);
  });

  test('small loops earn one compilation together', () => {
    const loop = (i) =>
      `li $t0, 333\nloop${i}: addi $t0, $t0, -1\n${BUSY}\nbnez $t0, loop${i}\n${call(32, 0)}`;
    const source = `frame: addiu $s0, $s0, 1\n${[1, 2, 3, 4, 5, 6].map(loop).join('')}j frame`;
    const { fast, run } = twins(source);
    run(2 * MILLION);
    expect(compiledShare(fast, MILLION / 2, run)).toBeGreaterThan(0.95);
  });

  test('a loop that works while it polls the code of the key is compiled', () => {
    const source = 'loop: addiu $s0, $s0, 1\naddu $s1, $s1, $s0\nlw $t0, 0xffff0004\nj loop';
    const { fast, each, run } = warmed(source, { board: board('bitmap') });
    each((machine) => machine.input({ type: 'press', control: 'a' }));
    expect(compiledShare(fast, MILLION, run)).toBeGreaterThan(0.99);
  });

  test('many short runs of a program earn compiled code together', () => {
    const first = start(COUNTER);
    for (let i = 0; i < 30; i++) another(first).run(100_000);
    expect(compiledShare(another(first), 10_000)).toBeGreaterThan(0.99);
  });
});

describe('compiled code', () => {
  test.each([false, true])('survives a restore, with self-modifying code %s', (selfModifying) => {
    const { fast, each, run } = twins(COUNTER, { selfModifying });
    const beginning = fast.save();
    run(3 * MILLION);
    each((machine) => machine.restore(beginning));
    expect(compiledShare(fast, 10_000, run)).toBeGreaterThan(0.95);
  });

  test('is shared by machines with different boards, which keep their own devices', () => {
    const source = 'loop: addiu $t0, $t0, 1\nandi $t1, $t0, 63\nsw $t1, 0xffff000c\nj loop';
    const first = warmed(source).fast;
    const [shared, plain] = ['adaptive', 'interpreter'].map((engine) =>
      another(first, { engine, board: board('text') }),
    );
    for (const machine of [shared, plain]) machine.run(1000);
    expect(shared.effort.compiled).toBeGreaterThan(0);
    expect(shared.output).toBe(plain.output);
    expect(shared.output).not.toBe('');
  });

  test.each([
    ['bitmap', 0x1000_8000, 'sw', 4],
    ['led-2bit', 0xffff_0008, 'sb', 1],
    ['led-framed', 0xffff_0008, 'sb', 1],
    ['led-128', 0xffff_1000, 'sb', 1],
  ])('draws on the %s display without leaving', (display, base, store, step) => {
    const source = `frame: li $t0, ${base}\nli $t1, 1024\naddiu $t2, $t2, 1
      pixel: ${store} $t2, ($t0)\naddi $t0, $t0, ${step}
      addi $t1, $t1, -1\nbnez $t1, pixel\nj frame`;
    const { fast, run } = warmed(source, { board: board(display) });
    expect(compiledShare(fast, MILLION, run)).toBeGreaterThan(0.99);
  });

  test('goes on beside a watched address', () => {
    const { fast, each, run } = warmed(COUNTER);
    const other = addressOf(fast, 'other');
    const ranges = [{ start: other, end: other + 4 }];
    each((machine) => machine.watch({ ranges, load: () => true, store: () => true }));
    expect(compiledShare(fast, MILLION, run)).toBeGreaterThan(0.99);
  });

  test('gives way to a stop, and is back as soon as that has gone', () => {
    const { fast } = warmed(COUNTER);
    const middle = addressOf(fast, 'middle');
    const unwatch = fast.watch({ stops: new Set([middle]), before: () => true });
    fast.run(fast.now + MILLION);
    expect([fast.cpu.pc, fast.now < 3 * MILLION + 20]).toEqual([middle, true]);
    unwatch();
    expect(compiledShare(fast, 10_000)).toBeGreaterThan(0.95);
  });

  test('is still used after a long spell of single steps', () => {
    const { fast } = warmed(COUNTER);
    for (let i = 0; i < 20_000; i++) fast.run(fast.now + 1);
    expect(compiledShare(fast, 10 * MILLION)).toBeGreaterThan(0.9);
  });

  test('follows a pointer that keeps changing segment, up to the edge of each', () => {
    const source = `
      loop: li $a0, 0x10010000\njal bump
      move $a0, $sp\njal bump
      li $a0, 0x103ffff8\njal bump
      addiu $s0, $s0, 1\nbne $s0, 200000, loop
      li $a0, 0x103ffffc
      bump: lw $t0, 4($a0)\naddu $t0, $t0, $s0\nsw $t0, 4($a0)
      lbu $t1, 5($a0)\nsb $t1, -3($a0)\njr $ra`;
    const { fast, run } = twins(source, { engine: 'eager' });
    run(MILLION);
    expect(compiledShare(fast, MILLION, run)).toBeGreaterThan(0.99);
    run(10 * MILLION);
    expect(fast.failure.text).toBe('address out of range 0x10400000');
  });

  test('is dropped when the program changes it, and again when a restore changes it back', () => {
    const source = `
      loop: addiu $s0, $s0, 1\naddu $s2, $s2, $s0
      patched: addiu $s1, $s1, 1
      bne $s0, 1000000, loop
      lw $t0, model\nsw $t0, patched\nj loop
      model: addiu $s1, $s1, 2`;
    const { fast, each, run } = warmed(source, { selfModifying: true });
    const before = fast.save();
    expect(fast.effort.compiled).toBeGreaterThan(0);
    for (const until of [9 * MILLION, 7 * MILLION]) {
      run(until);
      expect(fast.cpu.registers[17]).toBeGreaterThan(fast.cpu.registers[16]);
      each((machine) => machine.restore(before));
    }
  });

  test.each([
    [
      'an overflow',
      `li $t0, 0x7ff00000\nloop: addi $t0, $t0, 1\n${BUSY}\nj loop`,
      'arithmetic overflow',
    ],
    [
      'an overflow downwards',
      `li $t0, 0x80100000\nloop: addi $t0, $t0, -1\n${BUSY}\nj loop`,
      'arithmetic overflow',
    ],
    [
      'the end of the stack',
      'f: addi $sp, $sp, -8\nsw $ra, ($sp)\nsw $ra, 4($sp)\njal f',
      'address out of range',
    ],
    [
      'a jump out of the text',
      `loop: la $t1, loop\naddi $t0, $t0, 1\nsrl $t2, $t0, 19\nadd $t1, $t1, $t2\njr $t1\n${EXIT}`,
      'invalid program counter',
    ],
  ])('meets %s on the same instruction', (_, source, text) => {
    const { fast, run } = twins(source);
    run(10 * MILLION);
    expect(fast.failure.text).toContain(text);
    expect(fast.effort.compiled).toBeGreaterThan(0);
  });
});
