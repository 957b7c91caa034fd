import type { Pcd8544 } from '../../devices/displays/pcd8544.ts';
import { dotsOf, type LcdDecoder } from './decoder.ts';

const MODES = ['Display blank', 'Darken every dot', 'Normal picture', 'Inverted picture'];

export function decodePcd8544(lcd: Pcd8544): LcdDecoder {
  return {
    ...dotsOf(lcd),
    addressesAt: (x, y) => [lcd.addressAt(x, y)],
    mapping: () => 0,
    nextAddresses: () => [lcd.address],
    place: () => `bank ${lcd.bank}, column ${lcd.column}`,

    command(byte) {
      if (byte >> 3 === 4) {
        const set = `${byte & 1 ? 'Extended' : 'Basic'} commands`;
        return `${set}, addresses run ${byte & 2 ? 'down' : 'across'}${byte & 4 ? ', power down' : ''}`;
      }
      if (lcd.extended) {
        if (byte & 0x80) return `Set contrast ${byte & 0x7f}`;
        if (byte >> 3 === 2) return `Set bias ${byte & 7}`;
        if (byte >> 2 === 1) return `Set temperature coefficient ${byte & 3}`;
        return 'No extended command, so it is ignored';
      }
      if (byte & 0x80) return `Set column ${byte & 0x7f}`;
      if (byte & 0x40) return `Set bank ${byte & 7}`;
      if (byte >> 3 === 1) return MODES[((byte >> 1) & 2) | (byte & 1)];
      return 'No basic command, so it is ignored';
    },
  };
}
