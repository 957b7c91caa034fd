import fc from 'fast-check';
import { expect, test } from 'vitest';
import { disassemble } from '../../../src/machines/mips/disassembler.ts';
import {
  decode,
  encode,
  FORMS,
  operandsOf,
} from '../../../src/machines/mips/instructions/index.ts';
import { SERVICES } from '../../../src/machines/mips/system/calls.ts';
import { start } from './start.ts';

const BASE = 0x0040_0000;
const instruction = fc
  .tuple(fc.constantFrom(...FORMS), fc.noBias(fc.integer()))
  .map(([form, noise]) => ({ form, word: (form.bits | (noise & ~form.mask)) >>> 0 }));

test("the tables hold all of MARS's basic forms and system calls, each with help", () => {
  expect(new Set(FORMS.map(({ syntax }) => syntax)).size).toBe(155);
  expect(new Set(FORMS.map(({ mnemonic }) => mnemonic)).size).toBe(139);
  const numbers = (from, to) => Array.from({ length: to - from + 1 }, (_, i) => from + i);
  expect(SERVICES.map(({ number }) => number)).toEqual([
    ...numbers(1, 17),
    ...numbers(30, 36),
    ...numbers(40, 44),
    ...numbers(50, 59),
  ]);
  for (const { help } of [...FORMS, ...SERVICES]) expect(help).toMatch(/^[^?]+\.$/);
});

test('a word decodes to a form that encodes it again', () => {
  const property = fc.property(instruction, ({ form, word }) => {
    const decoded = decode(word);
    expect([form.mnemonic, 'nop']).toContain(decoded.mnemonic);
    expect(encode(decoded, operandsOf(decoded, word, BASE), BASE)).toBe(word);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

test('disassembly assembles back to the same words', () => {
  const words = fc.sample(instruction, { seed: 1, numRuns: 3000 }).map(({ form, word }, i) => {
    const values = operandsOf(form, word, BASE + 4 * i);
    if (form.operands.at(-1)?.kind.endsWith('Label')) values[values.length - 1] = BASE;
    // The assembler takes a shorter code than the word has room for.
    if (form.syntax === 'break code') values[0] &= 0xffff;
    return encode(form, values, BASE + 4 * i);
  });
  const lines = words.map((word, i) => disassemble(word, BASE + 4 * i, () => 'top'));
  expect([...start(`top:\n${lines.join('\n')}`).image.text[0].words]).toEqual(words);
});

test.each([
  [0x8fa8fffc, 'lw $t0, -4($sp)'],
  [0x3c011001, 'lui $at, 0x1001'],
  [0x1509ffff, 'bne $t0, $t1, 0x00400000'],
  [0x4624113c, 'c.lt.d 1, $f2, $f4'],
  [0x0100f809, 'jalr $t0'],
  [0xffffffff, '.word 0xffffffff'],
])('%i reads as %s', (word, text) => {
  expect(disassemble(word, BASE)).toBe(text);
});
