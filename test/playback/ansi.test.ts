import fc from 'fast-check';
import { expect, test } from 'vitest';
import { AnsiScreen } from '../../src/hosts/playback/ansi.ts';
import { RGB } from '../../src/hosts/playback/text-style.ts';

function shown(...pieces) {
  const screen = new AnsiScreen();
  for (const piece of pieces) screen.write(piece);
  return screen.spans();
}

const textOf = (...pieces) =>
  shown(...pieces)
    .map(({ text }) => text)
    .join('');

test('colours last until they are changed', () => {
  expect(shown('a\x1b[1;31mb\x1b[22;104mc\x1b[0;38;5;196md\x1b[39;48;2;1;2;3me\x1b[mf')).toEqual([
    { text: 'a', style: {} },
    { text: 'b', style: { bold: true, colour: 1 } },
    { text: 'c', style: { bold: false, colour: 1, background: 12 } },
    { text: 'd', style: { colour: RGB + 0xff0000 } },
    { text: 'e', style: { background: RGB + 0x010203 } },
    { text: 'f', style: {} },
  ]);
});

test.each([
  ['one\r\ntwo\n\rthree', 'one\ntwo\nthree'],
  ['drx\b \baw', 'draw'],
  ['10%\r100%', '100%'],
  ['old\nlines\x1b[2J\x1b[Hnew', 'new'],
  ['abc\ndef\x1b[1;2HX\x1b[K', 'aX\ndef'],
  ['a\tb', 'a       b'],
  ['\x1b]0;title\x07\x1b[?25l\x1b[6n\x1b(B\x00<b>', '<b>'],
])('%j shows as %j', (output, text) => {
  expect(textOf(output)).toBe(text);
});

test('no control code gets through, and it does not matter where the output is cut', () => {
  const part = fc.constantFrom(...'\x1b[];0129mHJKAx\n\r\b\x07\x9b', '\x1b[', '\x1b[99999');
  const parts = fc.array(part, { maxLength: 40 });
  fc.assert(
    fc.property(parts, (pieces) => {
      expect(textOf(...pieces)).not.toMatch(/[^\P{Cc}\n]/u);
      expect(shown(...pieces)).toEqual(shown(pieces.join('')));
    }),
    { seed: 1, numRuns: 300 },
  );
});
