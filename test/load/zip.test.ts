import { crc32 } from 'node:zlib';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { openZip } from '../../src/load/zip.ts';
import { legacyZip } from '../support/legacy-zip.ts';

test.each([0, 6])('a changed byte is noticed at compression level %i', (level) => {
  const text = Buffer.from('li $a0, 41 # and a comment that is long enough to lie in the middle');
  const zip = zipSync({ 'a.asm': text }, { level });
  expect(Buffer.from(openZip(zip, 'a.zip').read('a.asm'))).toEqual(text);
  zip[44] ^= 2;
  expect(() => openZip(zip, 'a.zip').read('a.asm')).toThrow('damaged');
});

const UNICODE_PATH = 0x7075;
const pathsOf = (names, extra) =>
  openZip(
    legacyZip(Object.fromEntries(names.map((name) => [name, 'nop'])), extra),
    'a.zip',
  ).paths();

test.each([
  ['code page 437', ['M\x81ller/a.asm', 'M\x94ller/a.asm'], ['Müller/a.asm', 'Möller/a.asm']],
  ['UTF-8 that is not marked', ['Jos\xc3\xa9.asm'], ['José.asm']],
  ['Shift JIS with the byte of a backslash', ['\x94\xad\x95\\.asm'], ['ö¡ò＼.asm']],
  [
    'GBK with backslashes between folders',
    ['\xd5\xc5\\a.asm', '\xc0\xee\\a.asm'],
    ['╒┼/a.asm', '└ε/a.asm'],
  ],
])('names in %s stay apart', (_, names, paths) => {
  expect(pathsOf(names)).toEqual(paths);
});

test("a legacy name's UTF-8 form is taken, unless the name has changed since", () => {
  const name = '\xd5\xc5.asm';
  const field = (crc) => {
    const head = Buffer.of(1, 0, 0, 0, 0);
    head.writeUInt32LE(crc, 1);
    return { [name]: { [UNICODE_PATH]: Buffer.concat([head, Buffer.from('张.asm')]) } };
  };
  expect(pathsOf([name], field(crc32(Buffer.from(name, 'latin1'))))).toEqual(['张.asm']);
  expect(pathsOf([name], field(1))).toEqual(['╒┼.asm']);
});
