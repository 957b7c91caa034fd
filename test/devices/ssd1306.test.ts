import { expect, test } from 'vitest';
import { Ssd1306, Ssd1306Packets } from '../../src/devices/displays/ssd1306.ts';
import { I2cTarget } from '../../src/devices/parts/i2c.ts';

/** An OLED on I2C. Each array is one transfer, from its address on. */
function oled(...transfers) {
  const device = new Ssd1306();
  const target = new I2cTarget(
    new Ssd1306Packets((isData, byte) => (isData ? device.write(byte) : device.command(byte))),
  );
  const clock = (sda) => {
    target.drive(false, sda);
    target.drive(true, sda);
    const acknowledged = target.pullsLow;
    target.drive(false, sda);
    return acknowledged;
  };
  const acknowledged = [[0x78, 0, 0xaf, 0xa1, 0xc8], ...transfers].map((bytes) => {
    for (const [scl, sda] of [
      [true, true],
      [true, false],
    ])
      target.drive(scl, sda);
    const acks = bytes.map((byte) => {
      for (let bit = 7; bit >= 0; bit--) clock(((byte >> bit) & 1) === 1);
      return clock(true);
    });
    for (const [scl, sda] of [
      [false, false],
      [true, false],
      [true, true],
    ])
      target.drive(scl, sda);
    return acks;
  });
  const { pixels, height } = device.screen();
  const lit = [...pixels].flatMap((dot, at) => (dot ? [`${at % 128},${at >> 7}`] : []));
  return { lit, height, acknowledged: acknowledged.at(-1) };
}

const command = (...bytes) => [0x78, 0, ...bytes];
const data = (...bytes) => [0x78, 0x40, ...bytes];

test('it acknowledges its two addresses, and ignores any other', () => {
  expect(oled([0x7a, 0x40, 1])).toMatchObject({ acknowledged: [true, true, true], lit: ['0,0'] });
  expect(oled([0xa0, 0x40, 1])).toMatchObject({ acknowledged: [false, false, false], lit: [] });
});

test('a control byte may cover one byte, and a parameter may come in a later transfer', () => {
  expect(oled([0x78, 0x80, 0xb2, 0xc0, 1]).lit).toEqual(['0,16']);
  expect(oled(command(0x81), command(0xae), data(1)).lit).toEqual(['0,0']);
});

test('each mode wraps in its own way', () => {
  expect(oled(command(0x0f, 0x17), data(1, 2)).lit).toEqual(['127,0', '0,1']);
  const window = [0x21, 4, 5, 0x22, 1, 2];
  expect(oled(command(0x20, 0, ...window), data(0, 0, 1)).lit).toEqual(['4,16']);
  expect(oled(command(0x20, 1, ...window), data(0, 0, 1)).lit).toEqual(['5,8']);
});

test('mirroring, the start line, inverse, off and the 32-row module', () => {
  expect(oled(command(0xa0), data(1), command(0xc0)).lit).toEqual(['127,63']);
  expect(oled(data(1), command(0xa0), data(1)).lit).toEqual(['0,0', '126,0']);
  expect(oled(command(0x23, 0x07, 0xd6, 0x01), data(1)).lit).toEqual(['0,0']);
  expect(oled(data(1), command(0x41)).lit).toEqual(['0,63']);
  expect(oled(data(1), command(0xa7)).lit).toHaveLength(128 * 64 - 1);
  expect(oled(data(1), command(0xae)).lit).toEqual([]);
  expect(oled(command(0xa8, 0x1f)).height).toBe(32);
});
