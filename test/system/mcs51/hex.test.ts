import { join } from 'node:path';
import MemoryMap from 'nrf-intel-hex';
import { describe, expect, test } from 'vitest';
import { readHex } from '../../../src/machines/mcs51/hex.ts';
import { loadFirmware } from '../../../src/machines/mcs51/program.ts';
import { folderWith, hexOf, ks0108Picture, parallel } from '../../mcs51/firmware.ts';
import { dotcade, scratch } from '../../support/cli.ts';

const HEX = hexOf(ks0108Picture(), parallel());
const lines = HEX.split('\n');
const [records, end] = [lines.slice(0, -1), lines.at(-1)];
const read = (file) => readHex('a.hex', Buffer.from(file));
const image = (...blocks) =>
  new MemoryMap(blocks.map(([address, bytes]) => [address, Uint8Array.from(bytes)])).asHexString();
const words = (...values) => values.flatMap((value) => [value & 0xff, value >> 8]);

test("standard input reaches the firmware's UART", () => {
  const echo = 'JNB RI,$; CLR RI; MOV A,SBUF; MOV SBUF,A; JNB TI,$; CLR TI';
  const firmware = hexOf('MOV TMOD,#0x20; MOV TH1,#0xfd; SETB TR1; MOV SCON,#0x50', '', echo);
  const options = { cwd: scratch({ 'a.hex': firmware }), input: 'hi\n' };
  expect(dotcade(['run', 'a.hex', '--for', '0.1s'], options).stdout).toBe('hi\n');
});

test.each([
  ['records in any order', [...records.toReversed(), end].join('\n')],
  ['CRLF and a Ctrl-Z', `${lines.join('\r\n')}\r\n\x1a`],
  ['bare CR', lines.join('\r')],
  ['blank lines and spaces', `\n${lines.join(' \n\n')}\n\n`],
  ['lower case', HEX.toLowerCase()],
  ['a byte-order mark', `\ufeff${HEX}`],
  ['UTF-16', Buffer.from(`\ufeff${HEX}`, 'utf16le')],
  [
    'an empty record where another has data',
    [':0000000000', ...records, ':00000100FF', end].join('\n'),
  ],
  ['a start address', [':0400000500000000F7', ...records, ':00004001BF'].join('\n')],
])('a HEX file with %s loads the same', (_, file) => {
  expect(Buffer.from(read(file).bytes).equals(read(HEX).bytes)).toBe(true);
});

const withLine = (number, change) =>
  `\n${lines.with(number - 2, change(lines[number - 2])).join('\r\n')}`;

test.each([
  [
    withLine(4, (line) => `${line.slice(0, -2)}${line.endsWith('00') ? '01' : '00'}`),
    'a.hex:4: error: The checksum is wrong',
  ],
  [
    withLine(5, (line) => line.slice(0, -2)),
    'a.hex:5: error: This record is not as long as it says',
  ],
  [withLine(3, (line) => `${line}x`), 'a.hex:3: error: This line is not a whole Intel HEX record'],
  [records.join('\n'), `a.hex:${records.length}: error: The file is cut off`],
  [`${HEX}\n${records[1]}`, `a.hex:${lines.length + 1}: error: There is more after the end record`],
  [`${records[1]}\n${HEX}`, 'a.hex:3: error: Two records fill the same address'],
  ['', 'The file is empty'],
  ['void main() {}', 'This is not an Intel HEX file'],
  [end, 'The file holds no code'],
])('a damaged file is refused (%#)', (file, message) => {
  expect(() => read(file)).toThrow(message);
});

test.each([
  ['an AVR', image([0, words(0x940c, 0x34, 0x940c, 0x3e, 0x940c, 0x3e, 0x940c, 0x3e)])],
  ['an AVR', image([0, words(...Array(8).fill(0xc00e))])],
  ['an ARM', image([0x08000000, words(0x5000, 0x2000, 0x101, 0x800, 0x1a5, 0x800, 0x1a7, 0x800)])],
  ['a PIC', image([0, words(0x2805, 0x3fff, 0x1683, 0x3000)], [0x400e, words(0x3f72)])],
  ['an ARM', image([0, words(0xf018, 0xe59f, 0xf018, 0xe59f, 0xf018, 0xe59f)])],
  ['a PIC', image([0, words(0xef80, 0xf000)], [0x300000, [0, 2, 0x1f]])],
  ['an STM8', image([0x8000, [0x82, 0, 0x80, 7, 0x82, 0, 0, 0]])],
])('firmware for %s says so', (name, file) => {
  expect(() => read(file)).toThrow(`This firmware is for ${name}`);
});

test('a folder gives its one HEX file, or asks which', async () => {
  const one = folderWith({ 'Objects/Game.HEX': HEX, 'Objects/Game.ihx': HEX });
  expect((await loadFirmware(one)).title).toBe('Game');
  const two = folderWith({ 'a.hex': HEX, 'b.hex': HEX });
  await expect(loadFirmware(two)).rejects.toThrow('Open one of them, such as a.hex or b.hex.');
});

describe('the command', () => {
  test('runs a HEX with no settings, and takes them from dotcade.json and --set', () => {
    const folder = scratch({ '贪吃蛇 1.HEX': HEX, 'dotcade.json': '{ "swap": true }' });
    const run = (...more) =>
      JSON.parse(
        dotcade(['run', join(folder, '贪吃蛇 1.HEX'), '--for', '1s', '--json', ...more]).stdout,
      );
    const swapped = run();
    expect(swapped).toMatchObject({ status: 'running', settings: { e: 'P2.7' }, diagnostics: [] });
    expect(swapped.screen.rows[0].indexOf(1)).toBe(65);
    expect(run('--set', 'swap=false').screen.rows[0].indexOf(1)).toBe(1);
  });
});
