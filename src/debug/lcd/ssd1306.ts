import { parameterCount, type Ssd1306 } from '../../devices/displays/ssd1306.ts';
import { hexByte, type LcdDecoder, onOrOff } from './decoder.ts';

/** The names of the commands that do not depend on their low bits. */
const NAMES = new Map([
  [0x20, 'Set addressing mode'],
  [0x21, 'Set column range'],
  [0x22, 'Set page range'],
  [0x23, 'Set fading or blinking'],
  [0x26, 'Set up scrolling right'],
  [0x27, 'Set up scrolling left'],
  [0x29, 'Set up scrolling up and right'],
  [0x2a, 'Set up scrolling up and left'],
  [0x2e, 'Stop scrolling'],
  [0x2f, 'Start scrolling'],
  [0x81, 'Set contrast'],
  [0x8d, 'Set charge pump'],
  [0xa0, 'Columns run right to left'],
  [0xa1, 'Columns run left to right'],
  [0xa3, 'Set scrolling area'],
  [0xa4, 'Show memory'],
  [0xa5, 'Light every dot'],
  [0xa6, 'Normal picture'],
  [0xa7, 'Inverted picture'],
  [0xa8, 'Set the last row'],
  [0xad, 'Set power supply'],
  [0xd3, 'Set display offset'],
  [0xd5, 'Set clock divider'],
  [0xd6, 'Set zoom'],
  [0xd9, 'Set precharge period'],
  [0xda, 'Set row pin layout'],
  [0xdb, 'Set deselect level'],
  [0xe3, 'Do nothing'],
]);

export function decodeSsd1306(device: Ssd1306): LcdDecoder {
  const at = device.registers;
  return {
    width: device.width,
    get height() {
      return device.height;
    },
    colourAt: (x, y, asIfOn) => (device.on || asIfOn ? device.dotAt(x, y) : 0),
    addressesAt: (x, y) => (y < at.rows ? [device.addressAt(x, y)] : []),
    mapping: () => [at.rows, at.startLine, at.offset, at.mirrorY].join(),
    nextAddresses: () => [device.address],
    place: () => `page ${at.page}, column ${at.column}`,

    command(byte) {
      const { pending, length } = device;
      if (length > 0) {
        const which = parameterCount(pending[0]) > 1 ? `, value ${length}` : '';
        return `${NAMES.get(pending[0])}${which}: ${byte}`;
      }
      if (byte < 0x10) return `Set the column's low four bits to ${byte}`;
      if (byte < 0x20) return `Set the column's high bits to ${byte & 7}`;
      if ((byte & 0xc0) === 0x40) return `Set start line ${byte & 63}`;
      if ((byte & 0xfe) === 0xae) return `Display ${onOrOff(byte & 1)}`;
      if ((byte & 0xf8) === 0xb0) return `Set page ${byte & 7}`;
      if ((byte & 0xf0) === 0xc0) return `Rows run ${byte & 8 ? 'downwards' : 'upwards'}`;
      return NAMES.get(byte) ?? `${hexByte(byte)} is no SSD1306 command, so it is ignored`;
    },
  };
}
