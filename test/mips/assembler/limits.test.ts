/** @module-tag slow */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { analyse } from '../../../src/machines/mips/assembler/index.ts';
import { DIALECTS } from '../../../src/machines/mips/dialect.ts';
import { LAYOUTS } from '../../../src/machines/mips/layout.ts';
import { examine, folder } from './support.ts';

const lines = (count, line) => Array.from({ length: count }, (_, i) => line(i)).join('\n');
const macros = (count, calls) =>
  `.macro m0\n.end_macro\n${lines(count, (i) => `.macro m${i + 1}\n${`m${i}\n`.repeat(calls)}.end_macro`)}\nm${count}`;
const constants = (count, uses) =>
  `.eqv C0 1\n${lines(count, (i) => `.eqv C${i + 1}${` C${i}`.repeat(uses)}`)}\n.data\nC${count}`;
const includes = Object.fromEntries(
  Array.from({ length: 40 }, (_, i) => [
    `${i}`,
    `.include "a/../${i + 1}"\n.include "b/../${i + 1}"`,
  ]),
);

test.each([
  ['a macro bomb', { 0: macros(40, 2) }, /limit of 2 million tokens/],
  ['an .eqv bomb', { 0: constants(40, 2) }, /limit of 2 million tokens/],
  ['deep macros', { 0: macros(10_000, 1) }, /nested deeper than the limit of 64/],
  ['deep constants', { 0: constants(10_000, 1) }, /nested deeper than the limit of 64/],
  ['an include bomb', { ...includes, 40: '' }, /limit of 1000/],
  ['a huge .space', { 0: '.data\n.space 2000000000' }, /limit of 64 MiB/],
  ['a huge count', { 0: '.data\n.double 0:2000000000' }, /past the limit of its segment/],
  ['data past the end', { 0: '.data\n.space 4128768\n.byte 1' }, /0x10400000, past the limit/],
  ['data over data', { 0: '.data 0x10010000\n.word 1:1000000\n'.repeat(99) }, /limit of 64 MiB/],
  ['a huge file', { 0: ' '.repeat(2 ** 24 + 1) }, /limit of 16 MiB/],
  ['an endless line', { 0: '('.repeat(2e6 + 1) }, /source has more than the limit of 2 million/],
  ['endless errors', { 0: 'frob\n'.repeat(5000) }, /Stopped after 200 errors/],
])('%s meets a stated limit', (_, files, limit) => {
  expect(analyse(folder(files), ['0']).errors.at(-1).message).toMatch(limit);
});

test('a segment holds just what it does in MARS', () => {
  const layout = LAYOUTS.CompactTextAtZero;
  expect(examine('nop\n'.repeat(1023), { layout }).errors).toEqual([]);
  expect(examine('nop\n'.repeat(1024), { layout }).errors).toMatchObject([{ line: 1024 }]);
  expect(examine('.data\n.space 4128767\n.byte 1').said).toEqual([]);
  expect(examine('.data\n.space 5000000').said).toEqual([expect.stringContaining('warning')]);
});

test('any text gets a result, with every error on one of its lines', { tags: ['slow'] }, () => {
  const words = `li lw la b j add div.s ld mfc1.d .data .text .ktext .word .byte .double .asciiz
    .space .align .extern .globl .eqv .macro .end_macro .include x x: _y _y: %a $t0 $ra $f31 t0 $
    ( ) : + - 0 5 -5 70000 0x7fffffff 1.5 'a' ' " "s" "main.asm" # constructor __proto__`;
  const word = fc.oneof(
    { weight: 12, arbitrary: fc.constantFrom(...words.split(/\s+/)) },
    fc.string({ unit: 'binary', maxLength: 3 }),
  );
  const line = fc.array(word, { maxLength: 5 }).map((each) => each.join(' '));
  const program = fc.array(line, { maxLength: 10 }).map((each) => each.join('\n'));
  fc.assert(
    fc.property(program, fc.constantFrom(DIALECTS.mars, DIALECTS.pitt), (source, dialect) => {
      const { errors } = analyse(folder({ 'main.asm': source }), ['main.asm'], { dialect });
      for (const { line, message, remedy } of errors) {
        expect(line).toBeLessThanOrEqual(source.split(/[\r\n]/).length);
        expect(`${message} ${remedy ?? ''}`).not.toMatch(/undefined|NaN|\[object/);
      }
    }),
    { seed: 1, numRuns: 3000 },
  );
});
