import {
  CHIP_COLUMNS,
  DISPLAY_ON,
  type Ks0108,
  LCD_HEIGHT,
  LCD_WIDTH,
  SET_COLUMN,
  SET_PAGE,
  SET_START_LINE,
} from '../../devices/displays/ks0108.ts';
import { type LcdDecoder, onOrOff } from './decoder.ts';

/** `module` is a function, because a seek may give a user's cartridge a new module. */
export function decodeKs0108(module: () => Ks0108): LcdDecoder {
  const sideOf = (x: number): number => (x < CHIP_COLUMNS ? 0 : 1);
  /** Gives each byte of the two chips an address of its own. */
  const inModule = (side: number, address: number): number => 2 * address + side;
  return {
    width: LCD_WIDTH,
    height: LCD_HEIGHT,
    hasTwoChips: true,

    colourAt(x, y, asIfOn) {
      const chip = module().chips[sideOf(x)];
      return chip.on || asIfOn ? chip.dotAt(x % CHIP_COLUMNS, y) : 0;
    },

    addressesAt: (x, y) => [
      inModule(sideOf(x), module().chips[sideOf(x)].addressAt(x % CHIP_COLUMNS, y)),
    ],

    mapping: () => module().chips[0].startLine * LCD_HEIGHT + module().chips[1].startLine,

    nextAddresses: (chips) =>
      module().chips.flatMap(({ address }, side) =>
        chips & (1 << side) ? inModule(side, address) : [],
      ),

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
