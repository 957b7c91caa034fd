import type { SettingValues } from '../../../core/settings.ts';

export interface Exhibit {
  readonly name: string;
  readonly title: string;
  readonly hardware: string;
  readonly pitch: string;
  /** The ways to play. The first is the one on show, and the one that the card opens. */
  readonly modes: readonly { readonly label: string; readonly choices?: SettingValues }[];
}

const PLAY = [{ label: 'Play' }];

export const EXHIBITS: readonly Exhibit[] = [
  {
    name: 'snake',
    title: 'Snake',
    hardware: 'KS0108 LCD · 128×64',
    pitch: 'Eat, grow and mind your tail. Fill the whole field to win.',
    modes: PLAY,
  },
  {
    name: 'snesk',
    title: 'SNESK',
    hardware: 'Raspberry Pi · SNES pad',
    pitch: 'Take every flag before time runs out, then turn on the ghosts.',
    modes: PLAY,
  },
  {
    name: 'centipede',
    title: 'Centipede',
    hardware: 'LED panel · 64×64',
    pitch: 'Shoot it before it lands. Arcade is quick; classic takes patience.',
    modes: [
      { label: 'Arcade', choices: { mode: 'arcade' } },
      { label: 'Classic', choices: { mode: 'classic' } },
    ],
  },
];
