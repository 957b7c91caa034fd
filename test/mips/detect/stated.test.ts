import { expect, test } from 'vitest';
import {
  BASES,
  statedBase,
  statedSizes,
} from '../../../src/machines/mips/detect/stated-settings.ts';

function read(text) {
  const lines = text.split('|');
  const sizes = statedSizes(lines);
  const base = statedBase(lines, sizes?.line)?.value;
  return sizes && [...Object.values(sizes.value), base];
}

const { gp, heap, global } = BASES;

test.each([
  [
    '- Unit width in pixels: 8 (change me)|- Unit height in pixels: 4|- Display width in pixels: 256|- Display height in pixels: 512|- Base Address for Display: 0x10008000 ($gp)',
    [8, 4, 256, 512, gp],
  ],
  [
    'unit width: 2,|unit height: 2,|display width: 128,|display height: 64,|base: heap',
    [2, 2, 128, 64, heap],
  ],
  [
    'UNIT WIDTH = 4\tUNIT HEIGHT = 2|DISPLAY WIDTH = 512\tDISPLAY HEIGHT = 256|BASE = 0X10040000',
    [4, 2, 512, 256, heap],
  ],
  [
    'Unit Width 16px|Unit Height 16px|Display Width 512px|Display Height 256px',
    [16, 16, 512, 256, undefined],
  ],
  ['Pixel size 8x8|Screen size 512 x 256|Base address: global data', [8, 8, 512, 256, global]],
  [
    'Make the unit width and height 16, then make the display width and height 256.',
    [16, 16, 256, 256, undefined],
  ],
  [
    'Choose 32 for unit width and height, 512 for display width and height',
    [32, 32, 512, 512, undefined],
  ],
  ['bitmap: 4-4-256-128-$gp', [4, 4, 256, 128, gp]],
  [
    '1. **Unit Width:** `4`|2. **Unit Height:** `4`|3. **Display Width:** `64`|4. **Display Height:** `32`',
    [4, 4, 64, 32, undefined],
  ],
  [
    'Largura da unidade: 4|Altura da unidade: 4|Largura da tela: 512|Altura da tela: 256',
    [4, 4, 512, 256, undefined],
  ],
  [
    'Unit width 2|Unit width 2|Display width 521|Display height 256|Keyboard base 0xffff0000',
    [2, 2, 512, 256, undefined],
  ],
])('reads %s', (text, expected) => {
  expect(read(text)).toEqual(expected);
});

test.each([
  'the paddle has width 8 and height 2|the screen has width 64 and height 64',
  'unit tests: 12|see page 256',
  `unit width 8${'|'.repeat(30)}display width 256|display height 256`,
])('finds no settings in %s', (text) => {
  expect(read(text)).toBeUndefined();
});
