import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { startProgram } from '../../../src/core/program.ts';
import { FLAT_OUT_HZ } from '../../../src/machines/mips/options.ts';
import { AWAIT_KEY, detected, EXIT, mips, sleep } from '../../support/mips.ts';

const mistake = (name) => readFileSync(`test/mips/cases/mistakes/${name}.s`, 'utf8');
const said = (program, severity, choices) =>
  startProgram(program, choices).diagnostics.filter((each) => each.severity === severity);

/** Fills a picture from the address in $s0, and draws a bar two units wide down it. */
const paint = (columns, rows) => `
  li $t1, 0x203040; li $t2, 0
  fill: add $t3, $s0, $t2; sw $t1, ($t3); addi $t2, $t2, 4; blt $t2, ${4 * columns * rows}, fill
  li $t1, 0xff8000; li $t2, 12
  bar: add $t3, $s0, $t2; sw $t1, ($t3); sw $t1, 4($t3); addi $t2, $t2, ${4 * columns}
  blt $t2, ${4 * columns * 6}, bar`;
const HEADER = '# Unit width: 8\n# Unit height: 8\n# Display width: 512\n# Display height: 256\n';

describe('the display', () => {
  const ROW = 'li $t0, 0xffff0008; li $t1, 3; li $t2, 0';
  const loop = (body, step) =>
    `${ROW}; next: ${body}; addi $t0, $t0, ${step}; addi $t2, $t2, 1; blt $t2, 60, next`;

  test.each([
    ['led-2bit', loop('lbu $t3, ($t0); or $t3, $t3, $t1; sb $t3, ($t0)', 16)],
    ['led-2bit', mistake('led-store')],
    ['led-byte', `${loop('sb $t1, ($t0)', 64)}; ${AWAIT_KEY}; sw $0, ($t0)`],
    ['led-framed', `${loop('sb $t1, ($t0)', 64)}; sw $0, 0xffff0000; lw $t0, 0xffff0004`],
    ['led-128', 'li $t0, 0x100101; sw $t0, 0xffff0000; sw $0, 0xffff0004'],
    ['text', mistake('key-poll-sleep')],
    ['text', "li $t0, 0xffff0008; lw $t1, ($t0); li $t1, 'a'; sb $t1, 4($t0)"],
    ['bitmap', `move $s0, $gp; ${paint(32, 32)}; ${AWAIT_KEY}`],
  ])('is found to be %s, on the clock of a game', (display, source) => {
    expect(detected(mips(source))).toMatchObject({ display, clock: 2_000_000 });
  });

  test.each([
    ['a mask', 'li $t0, 0xffff0000; and $t1, $t1, $t0'],
    ['another tool', 'li $t0, 0x3f; sb $t0, 0xffff0010; sb $t0, 0xffff0011'],
    [
      'an array of numbers',
      `# display the table\n.data; a: .space 4000; .text; li $t0, 0; li $t5, 0x00ffffff
       next: mul $t1, $t0, 7; sw $t1, a($t0); addi $t0, $t0, 4; blt $t0, 4000, next; ${sleep(1)}`,
    ],
  ])('is not imagined from %s', (_, source) => {
    const program = mips(source, { 'README.md': HEADER });
    expect(detected(program)).toEqual({});
    expect(startProgram(program).ticksPerSecond).toBe(FLAT_OUT_HZ);
  });

  test('is found behind a menu and a question', () => {
    const menu = `li $v0, 5; syscall; ${AWAIT_KEY}; bne $t1, '7', poll`;
    const program = mips(`${menu}; lui $s0, 0x1004; ${paint(64, 64)}`);
    expect(detected(program)).toMatchObject({ bitmap: '64x64', base: '0x10040000' });
  });

  test('can be overruled, and the clock follows', () => {
    const program = mips(`move $s0, $gp; ${paint(32, 32)}`);
    expect(startProgram(program, { display: 'none' }).ticksPerSecond).toBe(FLAT_OUT_HZ);
    expect(startProgram(program, { bitmap: '16x8' }).screen()).toMatchObject({
      width: 16,
      height: 8,
    });
  });
});

describe("the Bitmap Display's settings", () => {
  const SQUARE = `move $s0, $gp; ${paint(32, 32)}`;
  const evidence = (program) => program.settings({}).find(({ name }) => name === 'bitmap').detected;

  test('come from comments, then the README, then behaviour', () => {
    const readme = { 'ReadMe.md': 'Play it!\nPixel size 4x4, bitmap size 64x256' };
    const programs = [mips(HEADER + SQUARE, readme), mips(SQUARE, readme), mips(SQUARE)];
    expect(programs.map((program) => detected(program).bitmap)).toEqual([
      '64x32',
      '16x64',
      '32x32',
    ]);
    expect(programs.map(evidence)).toEqual([
      'from line 1 of game.asm',
      'from line 2 of ReadMe.md',
      'guessed from its stores in a trial run',
    ]);
  });

  test.each([
    ['0x10000000', 64, 64],
    ['0x10008000', 16, 32],
    ['0x10010000', 128, 64],
    ['0x10040000', 512, 256],
  ])('are guessed at %s for %ix%i', (base, columns, rows) => {
    const program = mips(`li $s0, ${base}; ${paint(columns, rows)}`);
    expect(detected(program)).toMatchObject({ base, bitmap: `${columns}x${rows}` });
  });

  test('leave out the variables that follow a picture', () => {
    const source = `.data; screen: .space 1024; trail: .space 8000; .text; la $s0, screen
      ${paint(16, 16)}; sw $t1, trail+7000`;
    expect(detected(mips(source)).bitmap).toBe('16x16');
  });

  test('take the base that is drawn on over one that a stale header gives', () => {
    const source = `${HEADER}# Base address: $gp\nlui $s0, 0x1004; ${paint(64, 32)}`;
    expect(detected(mips(source)).base).toBe('0x10040000');
  });

  test('are passed on to the student', () => {
    const [{ message }] = said(
      mips(`${HEADER + SQUARE}; ${AWAIT_KEY}; beq $t1, 'a', poll`),
      'info',
    );
    expect(message).toContain('MARS 4.5');
    expect(message).toContain('unit 8x8, display 512x256, base 0x10008000');
    expect(message).toContain('Keyboard and Display');
  });
});

describe('a Bitmap Display over .data', () => {
  const LIVES = 'lives: .word 3; .text; sw $0, lives; la $t0, lives; sw $0, ($t0); move $s0, $gp';

  test('is warned of at the store that draws, with the variable and a remedy', () => {
    expect(said(mips(mistake('bitmap-over-data')), 'warning')).toMatchObject([
      { line: 8, message: expect.stringContaining('"lives"') },
    ]);
    expect(said(mips(`.data; ${LIVES}; ${paint(128, 128)}`), 'warning')).toMatchObject([
      { remedy: expect.stringContaining('.space 32768') },
    ]);
  });

  test.each([
    ['padding', `.data; .space 32768; ${LIVES}; ${paint(128, 128)}`, {}],
    ['labelled padding', `.data; pad: .word 0:8192; ${LIVES}; ${paint(128, 128)}`, {}],
    ['a small picture', `.data; ${LIVES}; ${paint(64, 64)}`, {}],
    [
      'drawing that stops short',
      `.data; ${LIVES}; ${paint(128, 32)}; ${EXIT}`,
      { bitmap: '128x128' },
    ],
    ['a picture in .data', `.data; p: .word 255:1024; ${LIVES}; la $s0, p; ${paint(32, 32)}`, {}],
  ])('is no alarm with %s', (_, source, choices) => {
    expect(detected(mips(source)).display).toBe('bitmap');
    expect(said(mips(source), 'warning', choices)).toEqual([]);
  });
});
