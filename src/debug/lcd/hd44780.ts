import { CGRAM, CHARACTERS, type Hd44780, OWN_CODES } from '../../devices/displays/hd44780.ts';
import { dotsOf, hexByte, type LcdDecoder, onOrOff } from './decoder.ts';

export function decodeHd44780(lcd: Hd44780): LcdDecoder {
  return {
    ...dotsOf(lcd),
    addressesAt: (x, y) => lcd.addressesAt(x, y),
    // A dot of a user-defined character also depends on that glyph's rows in CGRAM.
    mapping: () =>
      [
        lcd.shift,
        lcd.twoLines,
        lcd.ram.subarray(0, CGRAM).map((code) => Math.min(code, OWN_CODES)),
      ].join(),
    nextAddresses: () => [lcd.address],

    place() {
      const own = lcd.address - CGRAM;
      return own < 0
        ? `text address ${hexByte(lcd.address)}`
        : `row ${own & 7} of own character ${own >> 3}`;
    },

    meaning(byte) {
      if (lcd.address >= CGRAM) return hexByte(byte);
      return byte < OWN_CODES ? `own character ${byte & 7}` : JSON.stringify(CHARACTERS[byte]);
    },

    command(byte) {
      if (byte & 0x80) return `Set text address ${hexByte(byte & 0x7f)}`;
      if (byte >> 5 !== 1) return textCommand(byte);
      return `${byte & 8 ? 'Two lines' : 'One line'}, ${byte & 0x10 ? 8 : 4}-bit bus`;
    },
  };
}

/** The commands below 0x80 that an ST7920 has in common with it. */
export function textCommand(byte: number): string {
  if (byte & 0x40) return `Set own-character address ${byte & 63}`;
  if (byte & 0x10) return `Move the ${byte & 8 ? 'text' : 'cursor'} ${byte & 4 ? 'right' : 'left'}`;
  if (byte & 8) {
    return `Display ${onOrOff(byte & 4)}, cursor ${onOrOff(byte & 2)}, blink ${onOrOff(byte & 1)}`;
  }
  if (byte & 4) return `Count ${byte & 2 ? 'up' : 'down'}${byte & 1 ? ', and shift the text' : ''}`;
  return ['Do nothing', 'Clear the text', 'Home', 'Home'][byte];
}
