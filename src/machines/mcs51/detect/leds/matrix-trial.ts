import { toByteString } from '../../../../core/byte-string.ts';
import type { Snapshot } from '../../../../core/state.ts';
import { PictureChanges } from '../../../../debug/picture-changes.ts';
import type { PartDisplay } from '../../parts/part.ts';
import type { TrialBoard } from '../trial-board.ts';
import { type DotMove, type Dots, moveBetween } from './moves.ts';

export interface SeenMove extends DotMove {
  /** When it was seen, from the start of the watch, and the board's state then. */
  readonly ms: number;
  readonly state: Snapshot;
}

export interface Watched {
  readonly moves: readonly SeenMove[];
  /** Each picture that stayed on show for a while, on all of the board's displays. */
  readonly pictures: readonly string[];
  /** The pins that the firmware read, or had interrupts on. */
  readonly read: number;
  /** The last picture of the matrix, and when the last of any display came. */
  readonly dots: Dots;
  readonly changedMs: number;
}

export const SAMPLE_MS = 25;

export function matrixOn({ board }: TrialBoard): PartDisplay | undefined {
  return board.displays.find((display) => display.screen().look === 'matrix');
}

/** The dots of the displays, without their brightness, which varies from scan to scan. */
export function litDots(displays: readonly PartDisplay[]): Uint8Array {
  const screens = displays.map((display) => display.screen().pixels);
  const lit = new Uint8Array(screens.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const pixels of screens) for (const pixel of pixels) lit[at++] = Math.sign(pixel);
  return lit;
}

/**
 * Tells whether the lit dots have changed since the last sample. Callers skip a sample that has,
 * since it may hold part of the old picture and part of the new.
 */
export function litChanges(displays: readonly PartDisplay[]): PictureChanges {
  const screen = (): { pixels: Uint8Array } => ({ pixels: litDots(displays) });
  return new PictureChanges({ machine: { screen }, display: null });
}

/** A trial board whose LED matrix is watched for things that move. */
export class MatrixTrial {
  readonly trial: TrialBoard;
  readonly #matrix: PartDisplay;

  constructor(trial: TrialBoard, matrix: PartDisplay) {
    this.trial = trial;
    this.#matrix = matrix;
  }

  /** Runs until `isDone`. A key is tapped at the start, and again after each move. */
  watch(isDone: (moves: readonly SeenMove[], ms: number) => boolean, key?: number): Watched {
    const { trial } = this;
    const moves: SeenMove[] = [];
    let [read, changedMs] = [0, 0];
    const { displays } = trial.board;
    const pictures = [toByteString(litDots(displays))];
    let settled = this.#dots();
    const changes = litChanges(displays);
    changes.check();
    if (key !== undefined) trial.tap(key);
    for (let ms = 0; !isDone(moves, ms); ms += SAMPLE_MS) {
      read = trial
        .run(SAMPLE_MS)
        .reduce((mask, { pins }) => mask | pins, read | trial.interrupting);
      // A picture is looked at once, in the first sample that finds it unchanged.
      if (changes.stillFor(ms) !== SAMPLE_MS) continue;
      const picture = toByteString(litDots(displays));
      if (picture === pictures.at(-1)) continue;
      pictures.push(picture);
      const dots = this.#dots();
      const move = moveBetween(settled, dots);
      [settled, changedMs] = [dots, ms];
      if (!move) continue;
      moves.push({ ...move, ms, state: trial.save() });
      if (key !== undefined) trial.tap(key);
    }
    return { moves, pictures, read, dots: settled, changedMs };
  }

  #dots(): Dots {
    const { width, height, pixels } = this.#matrix.screen();
    return { width, height, pixels: pixels.slice() };
  }
}
