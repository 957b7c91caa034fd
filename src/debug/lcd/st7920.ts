import { CGRAM, GRAPHICS, ROW_WORDS, ROWS, type St7920, TEXT } from '../../devices/st7920.ts';
import { type Decoder, hexByte, onOrOff, WIDTH } from './decoder.ts';

/** The panel is this high, and twice as wide as the screen. */
const HALF = 32;

export function decodeSt7920(lcd: St7920): Decoder {
  /** Some of the dots of one word of a row of memory, if that row is in view. */
  const dotsOf = (row: number, word: number, first: number, length: number): number[] => {
    const y = (row - lcd.scroll) & (ROWS - 1);
    const start = (y + (word >> 3) * HALF) * WIDTH + (word & 7) * 16 + first;
    return y < HALF ? Array.from({ length }, (_, i) => start + i) : [];
  };
  let clears = 0;
  return {
    dot(x, y, lit) {
      if (!lit && (!lcd.on || lcd.standby)) return 0;
      const [row, word] = [((y % HALF) + lcd.scroll) % ROWS, (x >> 4) + (y >> 5) * 8];
      return (lcd.dots(row, word, lit || lcd.graphics) >> (15 - (x & 15))) & 1;
    },

    covered() {
      const { memory, address, lowByte, shift } = lcd;
      if (memory === GRAPHICS) return dotsOf(address >> 4, address & 15, lowByte ? 8 : 0, 8);
      if (memory === CGRAM) return null;
      // Either byte of a word may make it a wide character.
      const rows = Array.from({ length: 16 }, (_, i) => (address & ~15) + i);
      return rows.flatMap((row) => dotsOf(row, (address - shift) & 15, 0, 16));
    },

    look() {
      const { on, standby, graphics, scroll, shift, inverted, cursor, memory, address } = lcd;
      const cursorAt = cursor && memory === TEXT && address;
      return [on, standby, graphics, scroll, shift, inverted, cursorAt, clears].join();
    },

    commanded(byte) {
      if (byte === 1) clears++;
    },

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
  if (byte & 0x80) return `Set text address ${hexByte(byte)}`;
  if (byte & 0x40) return `Set own-character address ${byte & 63}`;
  if (byte & 0x10) return `Move the ${byte & 8 ? 'text' : 'cursor'} ${byte & 4 ? 'right' : 'left'}`;
  if (byte & 8) {
    return `Display ${onOrOff(byte & 4)}, cursor ${onOrOff(byte & 2)}, blink ${onOrOff(byte & 1)}`;
  }
  if (byte & 4) return `Count ${byte & 2 ? 'up' : 'down'}${byte & 1 ? ', and shift the text' : ''}`;
  return ['Do nothing', 'Clear the text', 'Home', 'Home'][byte];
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
