import { decodeSsd1306 } from '../../../../../debug/lcd/ssd1306.ts';
import { Ssd1306 } from '../../../../../devices/displays/ssd1306.ts';
import { pagedMemory } from './paged-memory.ts';
import { type LcdType, PAGED } from './type.ts';

export const SSD1306: LcdType<Ssd1306> = {
  name: 'ssd1306',
  buses: ['i2c', 'spi', 'parallel', '8080'],
  settings: ['rst'],
  switchOn: '0xAF',
  startUp: [
    {
      without: 'never starts the charge pump. Most real modules would stay dark',
      remedy: 'Send commands 0x8D and 0x14 before 0xAF.',
      // An SH1106 passes for an SSD1306. It has 0xAD and 0x30 to 0x33, and its pump starts by itself.
      isTakenBy: (command, { length, pending }) =>
        length === 0
          ? command === 0xad || command >> 2 === 0x0c
          : pending[0] === 0x8d && (command & 4) !== 0,
    },
  ],
  graphics: pagedMemory(1024, [0xaf]),
  signature: {
    valid: /[0-7a-d].|8[01df]|f[01f]|e[23f]/,
    opening: /a[01ef8]|8d|d5|b[0-7]|2[01]/,
    landmarks: [...PAGED, [/8d 14 /, 3], [/a8 [13]f /, 2], [/da [01]2 /, 2]],
  },
  create: () => new Ssd1306(),
  chips: (device) => [device],
  decoder: decodeSsd1306,
};
