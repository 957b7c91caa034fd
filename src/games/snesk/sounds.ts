import { NOISE, type NoteLog, SQUARE_WAVE } from '../../kit/index.ts';
import { LOW_SECONDS } from './field-tiles.ts';
import { KINDS } from './power-ups.ts';
import { FrameEvent, type Rules } from './rules.ts';

/** Pitches, and the time for each. */
export const TUNES = {
  cursor: { pitches: [79], ms: 30 },
  round: { pitches: [64, 67, 71, 76], ms: 70 },
  go: { pitches: [71, 83], ms: 40 },
  pause: { pitches: [76, 69], ms: 60 },
  cleared: { pitches: [76, 80, 83, 88, 83, 88], ms: 90 },
  won: { pitches: [64, 68, 71, 76, 73, 76, 80, 83, 81, 85, 88, 88], ms: 100 },
  lost: { pitches: [59, 58, 55, 52, 47, 40], ms: 140 },
} as const;

/** The tune for each kind of power-up: rising, falling, shimmering and growling. */
const POWER_UP_TUNES = [
  [60, 64, 67, 72],
  [79, 74, 70, 67],
  [81, 88, 81, 93],
  [52, 53, 52, 64],
];
const WARP_TUNE = [93, 86, 79, 86, 93];
const GULP_TUNE = [88, 76, 64, 83, 95];
const GHOST_TUNE = [57, 63];
const CRASH_TUNE = [50, 44];
/** Each flag rings one step further up this scale. */
const FLAG_SCALE = [64, 66, 68, 71, 73, 76, 78, 80, 83, 85, 88, 90];
const SOFT = 45;

export function playEventSounds(speaker: NoteLog, events: number, rules: Rules): void {
  if (events & FrameEvent.flag) {
    const pitch = FLAG_SCALE[rules.taken - 1];
    speaker.play(pitch, 40);
    speaker.play(pitch + 7, 70, SQUARE_WAVE, 100, 40);
  }
  for (let kind = 0; kind < KINDS; kind++) {
    if (events & (FrameEvent.powerUp << kind)) speaker.tune(POWER_UP_TUNES[kind], 40);
  }
  if (events & FrameEvent.warp) speaker.tune(WARP_TUNE, 25);
  if (events & FrameEvent.ghostEaten) speaker.tune(GULP_TUNE, 35);
  if (events & FrameEvent.ghostAdded) speaker.tune(GHOST_TUNE, 90, SQUARE_WAVE, SOFT);
  if (events & FrameEvent.second && rules.secondsLeft <= LOW_SECONDS) speaker.play(96, 25);
  if (events & FrameEvent.crash) {
    speaker.play(50, 140, NOISE);
    if (rules.lives > 0) speaker.tune(CRASH_TUNE, 100);
  }
}
