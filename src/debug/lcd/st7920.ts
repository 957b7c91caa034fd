import { LCD_HEIGHT, LCD_WIDTH } from '../../devices/displays/ks0108.ts';
import { CGRAM, ROW_WORDS, type St7920, TEXT } from '../../devices/displays/st7920.ts';
import { hexByte, type LcdDecoder, onOrOff } from './decoder.ts';
import { textCommand } from './hd44780.ts';

export function decodeSt7920(lcd: St7920): LcdDecoder {
  return {
    width: LCD_WIDTH,
    height: LCD_HEIGHT,

    colourAt(x, y, asIfOn) {
      if (!asIfOn && (!lcd.on || lcd.standby)) return 0;
      return (lcd.dotsAt(x, y, asIfOn || lcd.graphics) >> (15 - (x & 15))) & 1;
    },

    addressesAt(x, y) {
      const [text, graphics] = lcd.wordsAt(x, y);
      // Either byte of a word of text may make it a wide character.
      return [2 * text, 2 * text + 1, 2 * graphics + ((x >> 3) & 1)];
    },

    mapping: () => `${lcd.scroll} ${lcd.shift}`,

    nextAddresses: () => [2 * (lcd.memory + lcd.address) + Number(lcd.lowByte)],

    place() {
      const { memory, address, lowByte } = lcd;
      const half = lowByte ? 'low' : 'high';
      if (memory === TEXT) return `text address ${hexByte(0x80 + address)}, ${half} byte`;
      if (memory === CGRAM) return `row ${address & 15} of own character ${address >> 4}`;
      return `graphics row ${address >> 4}, word ${address % ROW_WORDS}, ${half} byte`;
    },

    meaning: (byte) =>
      lcd.memory === TEXT && byte >= 0x20 && byte < 0x7f
        ? JSON.stringify(String.fromCharCode(byte))
        : hexByte(byte),

    command(byte) {
      if ((byte & 0xe0) !== 0x20) return lcd.extended ? extended(byte, lcd) : basic(byte);
      const set = byte & 4 ? `Extended commands, graphics ${onOrOff(byte & 2)}` : 'Basic commands';
      return `${set}, ${byte & 0x10 ? 8 : 4}-bit bus`;
    },
  };
}

function basic(byte: number): string {
  return byte & 0x80 ? `Set text address ${hexByte(byte)}` : textCommand(byte);
}

function extended(byte: number, { rowGiven, scrolls }: St7920): string {
  if (byte & 0x80) {
    return rowGiven ? `Set graphics word ${byte & 15}` : `Set graphics row ${byte & 63}`;
  }
  if (byte & 0x40) return scrolls ? `Scroll to row ${byte & 63}` : 'Set an icon address';
  if (byte >> 2 === 1) return `Toggle the inversion of line ${byte & 3}`;
  if (byte >> 1 === 1) return `Scrolling ${onOrOff(byte & 1)}`;
  return byte === 1 ? 'Stand by' : 'No extended command, so it is ignored';
}
