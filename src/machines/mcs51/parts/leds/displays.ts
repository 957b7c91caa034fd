/** LEDs that firmware drives line by line, and their pictures. */
import {
  digitsLayout,
  type LedLayout,
  LedPicture,
  type LedView,
  matrixLayout,
  oriented,
} from '../../../../devices/leds/led-picture.ts';
import { ScannedLeds } from '../../../../devices/leds/scanned-leds.ts';
import { maskOf, range } from '../../board/pins.ts';
import { chipOf } from './lines.ts';
import type { Logic } from './logic.ts';
import type { LedGrid, LedWiring } from './wiring.ts';

export interface LedDisplay {
  readonly picture: LedPicture;
  /** `moved` has a bit for each logic chip whose outputs may have changed. */
  change(before: number, levels: number, moved: number, now: number): void;
  poll?(now: number): void;
}

/** The common of a digit that is not scanned is wired to the supply. */
const ALWAYS = Int32Array.of(1);

export class ScannedDisplay implements LedDisplay {
  readonly leds: ScannedLeds;
  readonly #picture: LedPicture;
  readonly #rows: (levels: number) => Int32Array;
  readonly #columns: (levels: number) => Int32Array;
  /** The pins and the chips that its lines are on, as masks. */
  readonly #pins: number;
  readonly #chips: number;

  constructor(grid: LedGrid, logic: Logic, ticksPerSecond: number, pictureOf: PictureMaker) {
    const { rows, columns } = grid;
    const lines = [...rows, ...columns].map(({ line }) => line);
    this.leds = new ScannedLeds(Math.max(1, rows.length), columns.length, ticksPerSecond);
    this.#picture = pictureOf(() => this.leds.levels);
    this.#rows = rows.length > 0 ? logic.reader(rows) : () => ALWAYS;
    this.#columns = logic.reader(columns);
    this.#pins = maskOf(lines);
    this.#chips = maskOf(lines.map(chipOf));
    this.leds.drive(this.#rows(-1), this.#columns(-1), 0);
  }

  get picture(): LedPicture {
    return this.#picture;
  }

  change(before: number, levels: number, moved: number, now: number): void {
    if (!((before ^ levels) & this.#pins || moved & this.#chips)) return;
    this.leds.drive(this.#rows(levels), this.#columns(levels), now);
  }

  poll(now: number): void {
    this.leds.poll(now);
  }
}

/** Makes the picture of some LEDs, given where to get their levels. */
type PictureMaker = (levels: () => Uint8Array) => LedPicture;

export function matrixPicture(
  matrix: NonNullable<LedWiring['matrix']>,
  view: LedView,
): PictureMaker {
  const { rows, columns, colours } = matrix;
  const width = columns.length / colours;
  const layout = matrixLayout(width, rows.length, (x, y) =>
    range(0, colours - 1).map((colour) => y * columns.length + colour * width + x),
  );
  return (levels) => new LedPicture('matrix', oriented(layout, view), levels, view.invert);
}

export function digitsPicture({ rows, columns }: LedGrid, view: LedView): PictureMaker {
  const perDigit = Math.min(8, columns.length);
  const count = (Math.max(1, rows.length) * columns.length) / perDigit;
  const digits = range(0, count - 1).map((i) => range(i * perDigit, (i + 1) * perDigit - 1));
  return (levels) => new LedPicture('digits', digitRow(digits, view), levels, view.invert);
}

/** Mirroring digits reverses their order, and leaves each one readable. */
export function digitRow(digits: readonly number[][], { mirror }: LedView): LedLayout {
  return digitsLayout(mirror ? digits.toReversed() : digits);
}
