import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { openZip } from '../../src/load/zip.ts';

test.each([0, 6])('a changed byte is noticed at compression level %i', (level) => {
  const text = Buffer.from('li $a0, 41 # and a comment that is long enough to lie in the middle');
  const zip = zipSync({ 'a.asm': text }, { level });
  expect(Buffer.from(openZip(zip, 'a.zip').read('a.asm'))).toEqual(text);
  zip[44] ^= 2;
  expect(() => openZip(zip, 'a.zip').read('a.asm')).toThrow('damaged');
});
