import type { St7565 } from '../../devices/displays/st7565.ts';
import { dotsOf, hexByte, type LcdDecoder, onOrOff } from './decoder.ts';

/** The names of the commands that do not depend on their low bits. */
const NAMES = new Map([
  [0x81, 'Set contrast'],
  [0xa0, 'Columns run forwards'],
  [0xa1, 'Columns run backwards'],
  [0xa2, 'Set the lower bias'],
  [0xa3, 'Set the higher bias'],
  [0xa4, 'Show memory'],
  [0xa5, 'Darken every dot'],
  [0xa6, 'Normal picture'],
  [0xa7, 'Inverted picture'],
  [0xac, 'Indicator off'],
  [0xad, 'Set the indicator'],
  [0xe0, 'Start read-modify-write'],
  [0xe2, 'Reset the addresses'],
  [0xe3, 'Do nothing'],
  [0xee, 'End read-modify-write'],
  [0xf8, 'Set the booster'],
  [0xfa, 'Set temperature compensation'],
]);

export function decodeSt7565(lcd: St7565): LcdDecoder {
  return {
    ...dotsOf(lcd),
    addressesAt: (x, y) => [lcd.addressAt(x, y)],
    mapping: () => [lcd.startLine, lcd.reversesColumns, lcd.reversesRows].join(),
    nextAddresses: () => [lcd.address],
    place: () => `page ${lcd.page}, column ${lcd.column}`,

    command(byte) {
      if (lcd.pending !== 0) return `${NAMES.get(lcd.pending)}: ${byte}`;
      if (byte < 0x10) return `Set the column's low four bits to ${byte}`;
      if (byte < 0x20) return `Set the column's high bits to ${byte & 15}`;
      if (byte < 0x28) return `Set the regulator's ratio to ${byte & 7}`;
      if (byte < 0x30) {
        return `Booster ${onOrOff(byte & 4)}, regulator ${onOrOff(byte & 2)}, follower ${onOrOff(byte & 1)}`;
      }
      if ((byte & 0xc0) === 0x40) return `Set start line ${byte & 63}`;
      if ((byte & 0xfe) === 0xae) return `Display ${onOrOff(byte & 1)}`;
      if ((byte & 0xf0) === 0xb0) return `Set page ${byte & 15}`;
      if ((byte & 0xf0) === 0xc0) return `Rows run ${byte & 8 ? 'backwards' : 'forwards'}`;
      return NAMES.get(byte) ?? `${hexByte(byte)} is no ST7565 command, so it is ignored`;
    },
  };
}
