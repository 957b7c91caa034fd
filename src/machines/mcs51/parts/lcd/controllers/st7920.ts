import { decodeSt7920 } from '../../../../../debug/lcd/st7920.ts';
import { St7920 } from '../../../../../devices/displays/st7920.ts';
import { type LcdType, TEXT_LCD } from './type.ts';

export const ST7920: LcdType<St7920> = {
  name: 'st7920',
  buses: ['parallel', 'serial', 'mapped'],
  settings: ['psb', 'rst'],
  takesFourBits: true,
  switchOn: '0x0C',
  signature: {
    valid: /0[^0]|[4-9ab].|1[048c]|[23][02468ce]|3f/,
    opening: /[23][0468e]|0c/,
    landmarks: [
      ...TEXT_LCD,
      [/^(.. ){0,7}[23][0468] /, 1.5],
      [/[23][46e] (.. )*[89]. 8. (DD|GG)/, 3],
      [/9[0-9a-f] (DD|GG)/, 1],
      [/[89]. GG/, 1],
    ],
  },
  create: (_wiring, { roms }) => new St7920(roms.wideFont),
  chips: (device) => [device],
  decoder: decodeSt7920,
};
