import { decodeSsd1306 } from '../../../../../debug/lcd/ssd1306.ts';
import { Ssd1306 } from '../../../../../devices/displays/ssd1306.ts';
import { type LcdType, PAGED } from './type.ts';

export const SSD1306: LcdType<Ssd1306> = {
  name: 'ssd1306',
  buses: ['i2c', 'spi', 'parallel', '8080'],
  settings: ['rst'],
  switchOn: '0xAF',
  signature: {
    valid: /[0-7a-d].|8[01df]|f[01f]|e[23f]/,
    opening: /a[01ef8]|8d|d5|b[0-7]|2[01]/,
    landmarks: [...PAGED, [/8d 14 /, 3], [/a8 [13]f /, 2], [/da [01]2 /, 2]],
  },
  create: () => new Ssd1306(),
  chips: (device) => [device],
  decoder: decodeSsd1306,
};
