import { describe, expect, test } from 'vitest';
import { helpFor } from '../../../src/machines/mips/assembler/index.ts';
import { DIALECTS } from '../../../src/machines/mips/dialect.ts';
import { callChain, placeOf } from '../../../src/machines/mips/image.ts';
import { examine } from './support.ts';

describe('a file as people save it', () => {
  const source = '.data # donnée\ns: .asciiz "é"\n.text\n\nmain: la $a0, s\nlw $t0, 0\n';
  const clean = examine(source);
  const utf16 = Buffer.from(`\ufeff${source}`, 'utf16le');
  const legacyComment = Buffer.concat([Buffer.of(0x23, 0xe9, 0xb5), Buffer.from(source.slice(5))]);

  test.each([
    ['CRLF', source.replaceAll('\n', '\r\n'), false],
    ['CR', source.replaceAll('\n', '\r'), false],
    ['legacy bytes in a comment', Buffer.concat([Buffer.from('.data'), legacyComment]), false],
    ['a byte-order mark', `\ufeff${source}`, true],
    ['UTF-16', utf16, true],
    ['big-endian UTF-16', Buffer.from(utf16).swap16(), true],
  ])('%s', (_, saved, marsRefuses) => {
    const { words, bytes, said } = examine(saved);
    expect(words).toEqual(clean.words);
    expect(bytes).toEqual([0xe9, 0]);
    const refusal = marsRefuses
      ? [expect.stringContaining('MARS will not assemble this file')]
      : [];
    expect(said).toEqual([...refusal, expect.stringContaining('main.asm:6:9')]);
  });

  test.each([
    ['UTF-16 with no mark', utf16.subarray(2)],
    ['rich text', '{\\rtf1\\ansi nop}'],
  ])('%s is named as the cause', (_, saved) => {
    expect(examine(saved).said).toEqual([expect.stringContaining('not plain text')]);
  });
});

describe('includes', () => {
  test('are found from the file that names them, and keep their own lines', () => {
    const { errors, image } = examine({
      'src/main.asm': 'nop\n.include "lib/a.asm"\nouter',
      'src/lib/a.asm': '.include "../../b.asm"\n.macro outer\ninner\n.end_macro',
      'b.asm': '\n.macro inner\nli $t0, 0x12345678\n.end_macro',
    });
    expect(errors).toEqual([]);
    expect(callChain(placeOf(image, 0x400008))).toMatchObject([
      { file: 'src/main.asm', line: 3 },
      { file: 'src/lib/a.asm', line: 3 },
      { file: 'b.asm', line: 3 },
    ]);
    expect(placeOf(image, 0x40000c)).toBeUndefined();
  });

  test('an error in a macro names the file of its body and of its call', () => {
    const { said } = examine({
      'main.asm': '.include "m.asm"\n\nclear (5)',
      'm.asm': '.macro clear (%r)\n  move %r, $zero\n.end_macro',
    });
    expect(said).toEqual([expect.stringMatching(/^m.asm:2:8: .*called on line 3 of main.asm/)]);
  });

  test.each(['lib\\a.asm', 'LIB/A.asm', 'C:\\Users\\me\\game\\lib\\a.asm', '/home/me/a.asm'])(
    'forgive %s, with a warning',
    (written) => {
      const { words, said } = examine({ 'main.asm': `.include "${written}"`, 'lib/a.asm': 'nop' });
      expect(words).toEqual([0]);
      expect(said).toEqual([expect.stringContaining('to mean "lib/a.asm"')]);
    },
  );

  test('suggest a near name, and refuse a cycle', () => {
    expect(examine({ 'main.asm': '.include "macro.asm"', 'macros.asm': '' }).said).toEqual([
      expect.stringContaining('Did you mean "macros.asm"?'),
    ]);
    expect(examine({ a: '.include "b"', b: '\n.include "./a"' }).said).toEqual([
      expect.stringMatching(/^b:2:10: .*including itself/),
    ]);
  });
});

describe('several files', () => {
  const options = { paths: ['a', 'b'], startAtMain: true };

  test('share their global labels alone', () => {
    const { image, words, bytes, said } = examine(
      {
        a: 'loop: j main\nj loop\n.data\n.word shared',
        b: '.globl main, shared\nloop: j loop\nmain: nop\n.data\nshared: .byte 7',
      },
      options,
    );
    expect(said).toEqual([]);
    expect(words).toEqual([0x08100003, 0x08100000, 0x08100002, 0]);
    expect(image.entry).toBe(0x40000c);
    expect(bytes.slice(-4)).toEqual([4, 0, 1, 0x10]);
  });

  test('are told when a label is not global, or is twice', () => {
    expect(examine({ a: 'jal draw', b: 'draw: nop' }, options).said).toEqual([
      expect.stringMatching(/belongs to b alone.*\.globl draw/s),
    ]);
    const twice = '.globl main\nmain: nop';
    expect(examine({ a: twice, b: twice }, options).said).toEqual([
      expect.stringMatching(/^b:1:8: .*line 2 of a/),
    ]);
  });
});

describe('the eras of the fork', () => {
  test.each([
    ['one: j _end\ntwo: nop\n_end: nop', ['pitt-2019', 'pitt-2018', 'mars']],
    ['andi $t0, 1', ['pitt-2020', 'pitt-2019', 'pitt-2018', 'mars']],
    ['lw t0, 60', ['pitt-2020', 'pitt-2019', 'pitt-2018']],
    ['push ra\nli t0, 0b11', ['pitt', 'pitt-2020', 'pitt-2019', 'pitt-2018']],
  ])('%j', (source, names) => {
    const taking = Object.values(DIALECTS).filter(
      (dialect) => dialect.tool === 'MARS' && examine(source, { dialect }).errors.length === 0,
    );
    expect(new Set(taking.map(({ name }) => name))).toEqual(new Set(names));
  });
});

describe('for an editor', () => {
  test('names and their places survive errors', () => {
    const source = '.eqv N 4($sp)\n.macro m (%a)\n.end_macro\nfrob\n go: nop\n_in: nop';
    const { errors, image, definitions } = examine(source, { dialect: DIALECTS.pitt });
    expect(errors).toHaveLength(1);
    expect(image.symbols).toMatchObject([
      { name: 'go', line: 5, column: 2, address: 0x400000, kind: 'text' },
      { name: '_in', scope: 'go', line: 6, address: 0x400004 },
    ]);
    expect(definitions).toMatchObject([
      { name: 'N', kind: 'constant', detail: '4($sp)', line: 1, column: 6 },
      { name: 'm', kind: 'macro', detail: '%a', line: 2 },
    ]);
  });

  test("there is help for each of MARS's 187 mnemonics and 20 directives", () => {
    const help = helpFor(DIALECTS.mars);
    const names = (directives) =>
      new Set(help.filter(({ kind }) => (kind === 'directive') === directives).map((e) => e.name));
    expect([names(false).size, names(true).size]).toEqual([187, 20]);
    for (const entry of help) expect(entry.help).toMatch(/^\w.*\.$/);
  });
});
