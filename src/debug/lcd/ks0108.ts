import {
  CHIP_COLUMNS,
  DISPLAY_ON,
  type Ks0108,
  SET_COLUMN,
  SET_PAGE,
  SET_START_LINE,
} from '../../devices/ks0108.ts';
import { type Decoder, HEIGHT, onOrOff, WIDTH } from './decoder.ts';

/** It asks for the module each time, since a user's cartridge may be given another by a seek. */
export function decodeKs0108(module: () => Ks0108): Decoder {
  const lookOf = (side: number): number => {
    const { on, startLine } = module().chips[side];
    return (on ? HEIGHT : 0) + startLine;
  };
  return {
    halved: true,

    dot(x, y, lit) {
      const { ram, on, startLine } = module().chips[x < CHIP_COLUMNS ? 0 : 1];
      const line = (y + startLine) % HEIGHT;
      const byte = ram[(line >> 3) * CHIP_COLUMNS + (x % CHIP_COLUMNS)];
      return on || lit ? (byte >> (line & 7)) & 1 : 0;
    },

    covered(chips) {
      const dots: number[] = [];
      for (let side = 0; side < 2; side++) {
        const { page, column, startLine } = module().chips[side];
        for (let bit = 0; bit < 8 && chips & (1 << side); bit++) {
          const y = (8 * page + bit - startLine) & (HEIGHT - 1);
          dots.push(y * WIDTH + side * CHIP_COLUMNS + column);
        }
      }
      return dots;
    },

    look: () => lookOf(0) * 2 * HEIGHT + lookOf(1),

    place(chips) {
      const { page, column } = module().chips[chips & 1 ? 0 : 1];
      return `page ${page}, column ${column}`;
    },

    command(byte) {
      if ((byte | 1) === DISPLAY_ON) return `Display ${onOrOff(byte & 1)}`;
      if ((byte & 0xc0) === SET_COLUMN) return `Set column ${byte & 63}`;
      if ((byte & 0xf8) === SET_PAGE) return `Set page ${byte & 7}`;
      if ((byte & 0xc0) === SET_START_LINE) return `Set start line ${byte & 63}`;
      return 'No KS0108 command, so it is ignored';
    },
  };
}
