import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { DIALECTS } from '../../../src/machines/mips/dialect.ts';
import { examine } from './support.ts';

const mistake = (name) => readFileSync(`test/mips/cases/mistakes/${name}.s`);

describe('one slip gives one error, with its column and a remedy', () => {
  // biome-ignore format: a table reads best with a row to a line
  test.each([
    ['adii $t0, $t0, 1', '1:1', /Did you mean "addi"\?/],
    ['loop: j Loop', '1:9', /no label "Loop".*Did you mean "loop"\?/s],
    ['main li $t0, 1', '1:1', /put a colon after it: "main:"/],
    ['add $t0, t1, $t2', '1:10', /"t1" lacks its \$.*Write \$t1/s],
    ['lw $t0, 4(sp)', '1:11', /Write \$sp/],
    ['move $s8, $sp', '1:6', /calls it \$fp/],
    ['li $a4, 1', '1:4', /from \$a0 to \$a3/],
    ['move $t0, $lo', '1:11', /mflo/],
    ['move $t0, $zer0', '1:11', /Did you mean "\$zero"\?/],
    ['move $t0, 5', '1:11', /For a number, use li/],
    ['li $t0, $t1', '1:9', /For a register, use move/],
    ['li $t0, WIDTH', '1:9', /define it above with \.eqv WIDTH/],
    ['slt $t0, $t1, 5', '1:15', /use slti/],
    ['sll $t0, $t1, $t2', '1:15', /use sllv/],
    ['slti $t0, $t1, 40000', '1:16', /from -32768 to 32767, not "40000"/],
    ['j $ra', '1:3', /use jr/],
    ['mult $t0, $t1, $t2', '1:1', /takes 2 operands, not 3.*use mul\./s],
    ['add $f0, $f1, $f2', '1:5', /use add\.s/],
    ['lw $t0, $t1', '1:9', /write \(\$t1\)/],
    ['lw $t0, $t1($t2)', '1:12', /offset cannot be a register/],
    ['sw 5, ($t0)', '1:4', /in a register first/],
    ['ld $ra, ($t0)', '1:4', /before \$ra/],
    ['li $t0, 4+1', '1:10', /no arithmetic/],
    ['li $t0, 0x123456789', '1:9', /does not fit in 32 bits/],
    ['li $t0, 1.5', '1:9', /\.float/],
    ['la $a0, "hi"', '1:9', /Put the text in \.data/],
    ['li.s $f0, 1.5', '1:1', /l\.s/],
    ['li$t0, 1', '1:1', /space before \$t0/],
    ['nop ; note', '1:5', /Comments start with #/],
    ['nop // note', '1:5', /Comments start with #/],
    ['li $t0, 1;', '1:9', /semicolon/],
    ['lw $t0, a[4]', '1:9', /square bracket/],
    ['li $t0,\u00a01', '1:8', /no-break space \(U\+00A0\)/],
    ['\u200bnop', '1:1', /invisible character \(U\+200B\)/],
    ['addi $sp, $sp, –4', '1:16', /plain minus/],
    ['li $t0, ‘a’', '1:9', /curly quote/],
    ['.data\ns: .asciiz “Game over”', '2:12', /curly quote/],
    ['.data\nx .word 5', '2:3', /colon after it: "x:"/],
    ['.data\nx: .byte "a"', '2:10', /\.asciiz/],
    ['.data\nx: .word 1.5', '2:10', /\.float/],
    ['.data\nx: .word 5:0', '2:12', /value comes first/],
    ['.data\nx: .float -.5', '2:11', /-0\.5/],
    ['.data\nx: .space SIZE', '2:11', /\.eqv SIZE/],
    ['.data\nx: .word y', '2:10', /no label "y"/],
    ['text\nnop', '1:1', /Write \.text/],
    ['.macro m\nnop', '1:8', /never ends/],
    ['.macro m (x)\n.end_macro', '1:11', /start with %/],
    ['.macro m (%a)\nnop\n.end_macro\nm', '4:1', /takes 1 argument, not 0.*m \(%a\)/s],
    ['.macro m (%a)\nnop\n.end_macro\nm (4($sp))', '4:1', /one word/],
    ['.macro m (%reg)\nli %rge, 1\n.end_macro\nm ($t0)', '2:4', /called on line 4.*"%reg"/s],
    ['.eqv X Y\n.eqv Y X\nli $t0, X', '3:9', /X → Y → X/],
    ['.eqv add 1', '1:6', /built in/],
    ['.include macros.asm', '1:10', /\.include "file"/],
    ['.text 0x10010000\nnop', '2:1', /cannot go at 0x10010000/],
    ['nop\n.text 0x400000\nnop', '3', /already holds the instruction on line 1/],
  ])('%j', (source, position, advice) => {
    const { errors, said } = examine(source);
    expect(errors).toHaveLength(1);
    expect(said[0]).toMatch(`main.asm:${position}: error: `);
    expect(said[0]).toMatch(advice);
  });
});

describe('warns where MARS would drop or garble something in silence', () => {
  // biome-ignore format: a table reads best with a row to a line
  test.each([
    ['.data x: .word 1', 1, /drops the rest of this line/],
    ['.global main\nmain: nop', 1, /Did you mean "\.globl"\?/],
    ['add: b add', 1, /garbles this branch/],
    ['.data\n.asciiz "open', 2, /no closing quote/],
    ['.data\n.asciiz "a\\\\" # note', 2, /no closing quote/],
    ['.data\n.asciiz "\\x41"', 2, /drops the backslash of \\x/],
    ['.data\n.asciiz "5 €"', 2, /garbles "€"/],
    ['.data\n.byte 256', 2, /low 8 bits/],
    ['.data\n.word 64-1', 2, /value of its own/],
    ['.data\n.word\n1, 2:3', 3, /drops "1"/],
    ['li $t0, 4294967297', 1, /takes it for 1\./],
    ['c.eq.s 8, $f0, $f1', 1, /flags 0 to 7/],
    ['x: ble $t0, 0x7fffffff, x', 1, /wraps/],
    ['.macro m (%a, %ab)\nadd %ab, %a, %a\n.end_macro', 2, /garble this line/],
    ['.macro m\nspin: j spin\n.end_macro', 2, /garble this line/],
    ['.eqv N 4\n.data\ntable: .word 0\n.text\nlw $t0, table+N', 5, /exponent/],
  ])('%j', (source, line, warning) => {
    const { errors, said } = examine(source);
    expect(errors).toEqual([]);
    expect(said).toEqual([expect.stringMatching(warning)]);
    expect(said[0]).toMatch(`main.asm:${line}:`);
  });

  test('a branch that is too far keeps its true target', () => {
    const { image, words, said } = examine(`b far\n${'nop\n'.repeat(0x8000)}far: nop`);
    expect(words[0]).toBe(0x04018000);
    expect([...image.farTargets]).toEqual([[0x400000, 0x420004]]);
    expect(said).toEqual([expect.stringContaining('too far')]);
  });

  test('but not of what is sound', () => {
    const source = '.data\n.byte 255, -128\n.double 12345678901234\n.asciiz "é\\\\"\n';
    expect(examine(source).said).toEqual([]);
    expect(examine(mistake('clean-idioms')).said).toEqual([]);
  });
});

describe("beginners' programs", () => {
  test('a misspelt mnemonic', () => {
    expect(examine(mistake('bad-mnemonic')).said).toEqual([
      expect.stringMatching(/^main.asm:3:7: error: .*"adi".*Did you mean "addi"\?/s),
    ]);
  });

  test('code under .data draws one warning, or in the fork one error', () => {
    expect(examine(mistake('code-in-data')).said).toEqual([
      expect.stringMatching(/^main.asm:5:7: warning: .*\.text/s),
    ]);
    const { errors } = examine(mistake('code-in-data'), { dialect: DIALECTS.pitt });
    expect(errors).toMatchObject([{ line: 5 }]);
  });

  test('lw for li', () => {
    expect(examine(mistake('load-constant')).said).toEqual([expect.stringMatching(/:4:.*use li/s)]);
  });

  test('each dialect points to the other', () => {
    const pitt = { dialect: DIALECTS.pitt };
    expect(examine(mistake('dialect-pitt')).said[0]).toMatch('dialect=pitt');
    expect(examine(mistake('dialect-pitt'), pitt).said).toEqual([]);
    expect(examine(mistake('dialect-stock'), pitt).said[0]).toMatch('dialect=mars');
    expect(examine(mistake('dialect-stock')).said).toEqual([]);
  });
});

test('reports every error, in the order of the stages at which MARS finds them', () => {
  const { errors } = examine('j nowhere\nfrob\nok: li $t0, 1@\nj ok\nj elsewhere');
  expect(errors.map(({ line }) => line)).toEqual([3, 2, 1, 5]);
});
