import { decodePcd8544 } from '../../../../../debug/lcd/pcd8544.ts';
import { Pcd8544 } from '../../../../../devices/displays/pcd8544.ts';
import { pagedMemory } from './paged-memory.ts';
import type { LcdType } from './type.ts';

export const PCD8544: LcdType<Pcd8544> = {
  name: 'pcd8544',
  buses: ['spi'],
  settings: ['rst'],
  switchOn: '0x20 and then 0x0C',
  startUp: [
    {
      without: 'never sets Vop, the voltage of the glass. A real module would stay blank',
      remedy: 'Send commands 0x21, then a Vop such as 0xC0, then 0x20 at start-up.',
      isTakenBy: (command, { extended }) => extended && command > 0x80,
    },
  ],
  graphics: pagedMemory(504, [0x0c, 0x0d]),
  signature: {
    valid: /0[04-9cd]|1[0-7]|2[0-7]|4[0-7]|[89a-f]./,
    opening: /2[13]/,
    landmarks: [
      // The extended set is entered for contrast and bias, and left again.
      [/^(.. ){0,3}2[13] (([01].|[89a-f].) ){1,5}2[02] /, 5],
      [/2[13] (.. ){0,3}1[0-7] /, 1],
      [/2[02] (.. |DD |GG ){0,8}0[cd] /, 2],
      [/(4[0-5] [89a-d].|[89a-d]. 4[0-5]) (DD|GG)/, 1],
    ],
  },
  create: () => new Pcd8544(),
  chips: (device) => [device],
  decoder: decodePcd8544,
};
