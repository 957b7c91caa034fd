import { GRAPHICS, type T6963c, TEXT } from '../../devices/displays/t6963c.ts';
import { dotsOf, hexByte, type LcdDecoder, onOrOff } from './decoder.ts';

const NAMES = new Map([
  [0xb0, 'Start automatic writing'],
  [0xb1, 'Start automatic reading'],
  [0xb2, 'Stop automatic writing or reading'],
  [0xe0, 'Read the screen'],
  [0xe8, 'Copy a row of the screen'],
]);
const MODES = ['Text OR graphics', 'Text XOR graphics', 'Text OR graphics', 'Text AND graphics'];

export function decodeT6963c(lcd: T6963c): LcdDecoder {
  const at = lcd.registers;
  const address = (value: number): string =>
    `0x${value.toString(16).toUpperCase().padStart(4, '0')}`;
  return {
    ...dotsOf(lcd),
    colourAt: (x, y, asIfOn) => lcd.dotAt(x, y, asIfOn && !lcd.on ? TEXT | GRAPHICS : at.shown),
    addressesAt: (x, y) => lcd.addressesAt(x, y),
    mapping: () => [lcd.areas, at.mode, at.shown].join(),
    nextAddresses: () => (at.auto === 'write' ? [at.address] : []),
    addressesWrittenBy: (command) => (lcd.writes(command) ? [at.address] : undefined),
    place: () => (at.auto ? `address ${address(at.address)}` : "the next command's parameters"),

    command(byte) {
      const { parameters } = lcd;
      const [first, last] = [parameters & 0xff, parameters >> 8];
      if (byte === 0x21) return `Put the cursor at column ${first}, row ${last}`;
      if (byte === 0x22) return `Own characters start at ${address((first & 31) << 11)}`;
      if (byte === 0x24) return `Set address ${address(parameters)}`;
      if (byte >> 2 === 0x10) {
        const area = byte & 2 ? 'graphics' : 'text';
        return `Set the ${area} ${byte & 1 ? `width to ${first}` : `start to ${address(parameters)}`}`;
      }
      if (byte >> 4 === 8) {
        return `${byte & 4 ? 'Text with attributes' : MODES[byte & 3]}${byte & 8 ? ', own characters only' : ''}`;
      }
      if (byte >> 4 === 9) {
        return `Graphics ${onOrOff(byte & 8)}, text ${onOrOff(byte & 4)}, cursor ${onOrOff(byte & 2)}, blink ${onOrOff(byte & 1)}`;
      }
      if (byte >> 3 === 0x14) return `Set cursor height ${(byte & 7) + 1}`;
      if (byte >= 0xc0 && byte <= 0xc5) {
        const action = byte & 1 ? 'Read' : `Write ${hexByte(last)} to`;
        return `${action} address ${address(at.address)}${[', and count up', ', and count down', ''][(byte >> 1) & 3]}`;
      }
      if (byte >= 0xf0)
        return `${byte & 8 ? 'Set' : 'Clear'} bit ${byte & 7} of address ${address(at.address)}`;
      return NAMES.get(byte) ?? `${hexByte(byte)} is no T6963C command, so it is ignored`;
    },
  };
}
