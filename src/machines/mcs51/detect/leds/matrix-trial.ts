import { toByteString } from '../../../../core/byte-string.ts';
import type { Snapshot } from '../../../../core/state.ts';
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
    const pictures = [this.#picture()];
    let [settled, latest] = [this.#dots(), pictures[0]];
    if (key !== undefined) trial.tap(key);
    for (let ms = 0; !isDone(moves, ms); ms += SAMPLE_MS) {
      read = trial
        .run(SAMPLE_MS)
        .reduce((mask, { pins }) => mask | pins, read | trial.interrupting);
      const before = latest;
      latest = this.#picture();
      // A frame in which the picture changes has some of the old one and some of the new.
      if (latest !== before || latest === pictures.at(-1)) continue;
      pictures.push(latest);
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

  #picture(): string {
    const lit = (display: PartDisplay): Uint8Array =>
      new Uint8Array(display.screen().pixels).map(Math.sign);
    return this.trial.board.displays.map((display) => toByteString(lit(display))).join();
  }
}
