import { NOISE, SQUARE_WAVE } from '../../kit/index.ts';

const SYNTH_BASS = 38;

/** `examples/centipede.asm` plays the first five, note for note. */
export const SOUNDS = {
  fire: { pitches: [84], ms: 40, instrument: SQUARE_WAVE, volume: 50 },
  mushroom: { pitches: [55], ms: 50, instrument: SQUARE_WAVE, volume: 70 },
  segment: { pitches: [64], ms: 90, instrument: NOISE, volume: 100 },
  round: { pitches: [72, 76, 79, 84], ms: 300, instrument: SQUARE_WAVE, volume: 70 },
  lost: { pitches: [54, 51, 48, 42], ms: 700, instrument: SQUARE_WAVE, volume: 80 },
  pulse: { pitches: [40], ms: 70, instrument: SYNTH_BASS, volume: 80 },
  spiderComes: { pitches: [90, 87, 90, 87, 90], ms: 250, instrument: SQUARE_WAVE, volume: 50 },
  spiderShot: { pitches: [79, 84, 88, 91, 96], ms: 200, instrument: SQUARE_WAVE, volume: 80 },
} as const;

export type Sound = keyof typeof SOUNDS;
