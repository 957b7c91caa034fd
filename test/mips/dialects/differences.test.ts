import { describe, expect, test } from 'vitest';
import { folderOf } from '../../../src/core/files.ts';
import { analyse, helpFor } from '../../../src/machines/mips/assembler/index.ts';
import { DIALECTS } from '../../../src/machines/mips/dialect.ts';
import { filesOf } from '../../support/mips.ts';
import { call, main, run, show } from './support.ts';

const [FAULT, REFUSED] = ['fault', 'refused'];
const result = (source, dialect, input = '') => {
  const { status, output } = run(source, { dialect }, input);
  return status === 'ended' ? output : status;
};
const read = (number) => `${call(number)} / ${show('$v0')}`;
const line = (size) =>
  `la $a0, s / li $a1, ${size} / ${call(8)} / ${call(4)} / li $a0, '|' / ${call(11)}`;
const text = (literal) => main(`la $a0, s / ${call(4)}`, `s: .asciiz ${literal}`);
const value = (code, data = '') => main(`${code} / ${show('$t0')}`, data);
const BUFFER = 's: .space 16';

// biome-ignore format: a table reads best with a row to a line or two
test.each([
  ['a routine before main', `f: li $t0, 1 / main: ${show('$t0')} / ${call(10)}`, '', ['1', '0', '0', '1']],
  ['a return from main', 'main: jr $ra', '', [FAULT, '', '', FAULT]],
  ['running off the end', 'main: nop', '', ['', FAULT, FAULT, '']],
  ['010', value('li $t0, 010'), '', ['8', '10', '8', '10']],
  ['0b101', value('li $t0, 0b101'), '', [REFUSED, REFUSED, '5', '5']],
  ['two backslashes', text('"a\\\\b"'), '', ['a\\b', 'a\\\\b', 'a\\b', 'a\\b']],
  ['UTF-8', text('"é"'), '', ['é', 'é', 'é', 'Ã©']],
  ['a float', main(`l.s $f12, x / ${call(2)}`, 'x: .float 3.0'), '', ['3.0', '3.00000000', REFUSED, FAULT]],
  ['two numbers on a line', main(`${read(5)} / ${read(5)}`), '1 2\n3\n', [FAULT, '1 3', '1 2', '1 2']],
  ['characters', main(`${read(12)} / ${read(12)} / ${read(12)}`), 'a\r\nb\r\nc\r\n',
    ['97 98 99', '97 10 98', '97 98 99', '97 10 98']],
  ['a line after a number', main(`${call(5)} / ${line(9)}`, BUFFER), '1\nab\n', ['ab\n|', 'ab\n|', 'ab\n|', '|']],
  ['a long line', main(`${line(3)} / ${line(3)}`, BUFFER), 'abcd\nef\n', ['ab|ef|', 'ab|cd|', 'ab|ef|', 'ab|cd|']],
  ['the heap', value(`li $a0, 5 / ${call(9)} / move $t0, $v0 / ${call(9)} / sub $t0, $v0, $t0`), '', ['8', '8', '5', '5']],
  ['overflow', value('li $t0, 0x7fffffff / addi $t0, $t0, 1'), '',
    [FAULT, '  Exception 12  [Arithmetic overflow]  occurred and ignored\n2147483647', FAULT, FAULT]],
  ['division by zero', value('div $t0, $0'), '', ['0', '0', FAULT, FAULT]],
  ['andi with -4', value('li $t0, -1 / andi $t0, $t0, -4'), '', ['-4', '-4', '-4', '65532']],
  ['call 34', main(`li $a0, 255 / ${call(34)}`), '', ['0x000000ff', FAULT, FAULT, 'ff']],
  ['subi', value('subi $t0, $0, 1'), '', ['-1', REFUSED, REFUSED, '-1']],
  ['.eqv', `.eqv N 3 / ${value('li $t0, N')}`, '', ['3', REFUSED, REFUSED, '3']],
  ['a constant', `N = 3 / ${value('li $t0, N')}`, '', [REFUSED, '3', '3', REFUSED]],
  ['a constant below its use', `${value('li $t0, N')} / N = 3`, '', [REFUSED, REFUSED, '3', REFUSED]],
])('%s, in MARS, SPIM, mipsy and Saturn', (_, source, input, expected) => {
  expect(['mars', 'spim', 'mipsy', 'saturn'].map((dialect) => result(source, dialect, input))).toEqual(expected);
});

describe('SPIM', () => {
  // biome-ignore format: a table reads best with a row to a line
  test.each([
    ['li $t0, 5; add $t0, 2; slt $t1, $t0, 9; sll $t0, $t0, $t1', '', '14'],
    ['li $s8, 4 / move $t0, $fp', '', '4'],
    ['lw $t0, x - 4', 'w: .word 7 -2 / x: .word 0', '-2'],
    ['li $t0, 1 / la $ra, on / jal $ra / li $t0, 2 / on: nop', '', '1'],
    ['li $t0, 1 / lw $t0, 2($sp)', '', '  Exception 4  [Address error in inst/data fetch]  occurred and ignored\n0'],
    ['move $t0, $ra', '', `${0x400018}`],
    ['lw $t0, ($a1) / lb $t0, ($t0) / add $t0, $t0, $a0', '', '109'],
  ])('%s', (code, data, output) => expect(result(value(code, data), 'spim')).toBe(output));

  test.each([
    ['s', '0.1', '0.10000000'],
    ['s', '-0.001953125', '-0.00195312'],
    ['d', '0.1', '0.100000000000000006'],
    ['d', '3.0', '3'],
    ['d', '1.0e20', '1e+20'],
  ])('li.%s of %s prints as %s', (type, number, output) => {
    expect(result(main(`li.${type} $f12, ${number} / ${call(type === 's' ? 2 : 3)}`), 'spim')).toBe(
      output,
    );
  });

  test('reads nonsense and the end of input as 0, and wraps a large number', () => {
    const source = main(Array(4).fill(read(5)).join(' / '));
    expect(result(source, 'spim', '12x\nx\n4294967297\n')).toBe('12 0 1 0');
  });

  test('prints a character that comes a byte at a time', () => {
    const bytes = [0xe2, 0x82, 0xac].map((byte) => `li $a0, ${byte} / ${call(11)}`);
    expect(result(main(bytes.join(' / ')), 'spim')).toBe('€');
  });
});

describe('mipsy', () => {
  // biome-ignore format: a table reads best with a row to a line
  test.each([
    ['li $T0, N', 'M = 2 + 3 * 4 / N = (M << 2 | 1) - ~0', '58'],
    ['lw $t0, x + N', 'N = 4 * 3 / x: .word 1, 2:2, -N', '-12'],
    ['li $t0, SIZE', 'a: .space 2 * 3 / b: / SIZE = b - a', '6'],
    ['li $t0, 3 / begin / push $t0 / push $0 / end / sub $t0, $sp, $fp', '', '0'],
    ['li $t0, 7 / blt 2, $t0, end / li $t0, 0 / end: mod $t0, 4 / incr $t0', '', '4'],
    ['li $t0, 0x11223344 / wsbh $t0, $t0', '', `${0x22114433}`],
    ['li $t0, 4 / add $t0, x, $t0 / lw $t0, ($t0) / break', 'x: .word 1, 2', '2'],
    ['lb $t0, s / b on / s: .asciiz "a" / on: nop', '', '97'],
  ])('%s', (code, data, output) => expect(result(value(code, data), 'mipsy')).toBe(output));

  test('a status that main leaves is no failure', () => {
    expect(run('main: li $v0, 11 / jr $ra', { dialect: 'mipsy' })).toMatchObject({
      status: 'ended',
      exitStatus: 11,
    });
  });

  test('asks again after nonsense', () => {
    expect(result(main(read(5)), 'mipsy', 'x\n\n4\n')).toBe(
      '[mipsy] bad input (expected int), try again: 4',
    );
  });

  test.each([
    ['N = 1 % 0', /divides by zero/],
    ['N = (1 + 2', /never closed/],
    ['N = M', /no constant or label "M"/],
    ['N =', /value must follow/],
    ['.word 1 << 40', /32 bits/],
    [`N = ${'('.repeat(50_000)}`, /nested deeper/],
  ])('a bad expression is an error on its line (%#)', (statement, message) => {
    const [error] = run(main('nop', statement), { dialect: 'mipsy' }).diagnostics;
    expect(error).toMatchObject({ line: 2, message: expect.stringMatching(message) });
  });
});

test('Saturn has .entry, mult with three operands, and macros among operands', () => {
  const macros = '.macro SIX() / 6 / .end_macro / .macro SAME(%a) / %a / .end_macro';
  const source = `${macros} / .entry go / li $t1, 1 / go: addi $t1, $t1, SAME(SIX()) / mult $t0, $t1, $t1 / ${show('$t0')}`;
  expect(result(source, 'saturn')).toBe('36');
});

test.each(['spim', 'mipsy', 'saturn'])('every form that the help of %s lists assembles', (name) => {
  const examples = [
    [/^f(d|s|t|pair)$/, '$f2'],
    [/^(r[dst]|pair|control)$/, '$t0'],
    [/^(label|target|address)/, 'main'],
    [/^offset/, '4($t0)'],
    [/^real$/, '1.5'],
    [/^/, '3'],
  ];
  const dialect = DIALECTS[name];
  const lines = helpFor(dialect)
    .filter(({ kind }) => kind !== 'directive')
    .flatMap(({ syntax }) => ['$t1', '70000'].map((each) => syntax.replace('value', each)))
    .map((syntax) => {
      const [mnemonic, ...operands] = syntax.split(/,? /);
      const example = (operand) =>
        /^[$\d]/.test(operand) ? operand : examples.find(([kind]) => kind.test(operand))[1];
      return `${mnemonic} ${operands.map(example).join(', ')}`;
    });
  const folder = folderOf(filesOf({ a: `main: ${lines.join('\n')}` }));
  const { errors } = analyse(folder, ['a'], { dialect });
  expect(errors.map(({ line }) => lines[line - 1])).toEqual([]);
});
