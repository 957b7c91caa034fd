import { describe, expect, test } from 'vitest';
import { EXIT, mips, sleep } from '../../support/mips.ts';
import { play } from '../../support/play.ts';

function setting(source, name) {
  const { value, doubt } = mips(source)
    .settings({})
    .find((each) => each.name === name);
  return [value, doubt?.others];
}

describe('delayed branching', () => {
  const SKIPS = `j one; li $s0, 1; one: j two; addi $s0, $s0, 1; two: ${EXIT}`;

  test.each([
    ['off, in doubt, for what may be dead code', SKIPS, [false, [true]]],
    ['on where a directive says so', `.set noreorder; ${SKIPS}`, [true, undefined]],
    ['on where a comment says so', `# Fills its delay slots; ${SKIPS}`, [true, undefined]],
    ['off where a comment says so', `# Delayed branching: off; ${SKIPS}`, [false, undefined]],
    ['on where a nop fills a spare slot', `j zero; nop; zero: ${SKIPS}`, [true, [false]]],
    [
      'on where a result follows a return',
      'f: jr $ra; li $v0, 1; g: jr $ra; li $v0, 2',
      [true, [false]],
    ],
    [
      'on where the program ends only so',
      `j top; li $t0, 3; top: beq $t0, 1, out; nop; j top; addiu $t0, $t0, -1; out: ${EXIT}`,
      [true, [false]],
    ],
    ['off for a program with no such code', `j out; out: ${EXIT}`, [false, undefined]],
  ])('is %s', (_, source, expected) => {
    expect(setting(source, 'delayedBranching')).toEqual(expected);
  });
});

describe('the dialect', () => {
  const RANDOM = 'li $a1, 9; li $v0, 42; syscall';

  test('is stock MARS for a program that MARS accepts', () => {
    const source = '.macro unused; move t0, t1; .end_macro; li $t0, 1';
    expect(setting(source, 'dialect')).toEqual(['mars', undefined]);
  });

  test('is in doubt only where builds would give a result in different places', () => {
    expect(setting(`${RANDOM}; move $t0, $a0`, 'dialect')).toEqual(['mars', undefined]);
    expect(setting(`${RANDOM}; move $t0, $v0`, 'dialect')[1]).toContain('pitt');
    expect(setting(`push $t0; push $t1; ${RANDOM}; move $t0, $v0`, 'dialect')).toEqual([
      'pitt',
      undefined,
    ]);
    expect(setting('li v0, 51; syscall; move t0, a0', 'dialect')).toEqual(['pitt', ['pitt-2018']]);
  });
});

describe("a display's size", () => {
  const clear = (units, colour) => `li $t0, 0x10008000; li $t1, ${units}; li $t2, ${colour}
    clear: sw $t2, ($t0); addi $t0, $t0, 4; addi $t1, $t1, -1; bgtz $t1, clear`;
  const bars = (columns) => `li $t2, 0xffffff; li $t0, ${0x10008004 + 4 * columns}; li $t1, 20
    bar: sw $t2, ($t0); sw $t2, 40($t0); addi $t0, $t0, ${4 * columns}; addi $t1, $t1, -1
    bgtz $t1, bar; ${sleep(20)}`;

  test.each([
    [65_536, 0, 32, '32x32'],
    [4096, 0, 32, '32x32'],
    [16_384, '0x000080', 64, '64x64'],
    [2048, 0, 32, '32x64'],
    [65_536, 0, 256, '256x256'],
  ])('after clearing %i units to %s and drawing %i wide is %s', (units, colour, columns, size) => {
    expect(setting(`${clear(units, colour)}; ${bars(columns)}`, 'bitmap')[0]).toBe(size);
  });

  test('is as drawn if a comment clearly has another width, which is warned of', () => {
    const source = `# Unit 8, display width 512, display height 512; ${clear(1024, 0)}; ${bars(32)}`;
    expect(setting(source, 'bitmap')).toEqual(['32x32', ['64x64']]);
    expect(play(mips(source)).machine.diagnostics).toContainEqual(
      expect.objectContaining({
        severity: 'warning',
        line: 1,
        message: expect.stringMatching(/64x64.*32x32/),
      }),
    );
  });

  test('may be no power of two, with a comment or without', () => {
    const source = `${clear(120 * 60, '0x000080')}; ${bars(120)}`;
    expect(setting(source, 'bitmap')[0]).toBe('120x60');
    const stated = `# Unit 1, display width 120, display height 60; ${source}`;
    expect(setting(stated, 'bitmap')).toEqual(['120x60', undefined]);
  });

  test('is in doubt where the picture fits several, unless it is stated', () => {
    const plain = `${clear(2048, '0xff0000')}; ${sleep(20)}`;
    expect(setting(plain, 'bitmap').flat().sort()).toEqual(['32x64', '64x32']);
    const stated = `# Unit 8, display width 512, display height 256; ${plain}`;
    expect(setting(stated, 'bitmap')).toEqual(['64x32', undefined]);
  });
});
