import { LED_SIZE, YELLOW } from '../../kit/index.ts';
import { BASE_ROW, cellAt, columnOf, EMPTY, MUSHROOM, NO_CELL, rowOf, SEGMENT } from './rules.ts';
import { SPIDER_REACH } from './spider.ts';

/** What can be told from one picture of the panel. */
export interface ScreenReading {
  readonly pixels: ArrayLike<number>;
  /** NO_CELL until the cannon has been drawn. */
  readonly cannonX: number;
  readonly segments: readonly number[];
  readonly shots: readonly number[];
  /** The cell at the spider's centre, or NO_CELL. */
  readonly spider: number;
  /** For each column, the row of its lowest mushroom, which stops any shot. -1 if it has none. */
  readonly lowestMushrooms: Int8Array;
}

export function readScreen(pixels: ArrayLike<number>): ScreenReading {
  const lowestMushrooms = new Int8Array(LED_SIZE).fill(-1);
  const red: number[] = [];
  const yellow: number[] = [];
  let cannonX = NO_CELL;
  let spider = NO_CELL;
  for (let cell = 0; cell < pixels.length; cell++) {
    const colour = pixels[cell];
    if (colour === EMPTY) continue;
    if (colour === MUSHROOM) lowestMushrooms[columnOf(cell)] = rowOf(cell);
    else if (colour === SEGMENT) red.push(cell);
    else if (pixels[cell - 1] !== YELLOW || pixels[cell + 1] !== YELLOW) yellow.push(cell);
    // Three yellow LEDs side by side are the cannon's base or the spider's body.
    else if (rowOf(cell) === BASE_ROW) cannonX = columnOf(cell);
    else spider = cell;
  }
  const inPlay = (cell: number): boolean =>
    cell < cellAt(0, BASE_ROW - 1) &&
    (spider === NO_CELL ||
      Math.abs(columnOf(cell) - columnOf(spider)) > SPIDER_REACH ||
      Math.abs(rowOf(cell) - rowOf(spider)) > 1);
  const [segments, shots] = [red.filter(inPlay), yellow.filter(inPlay)];
  return { pixels, cannonX, segments, shots, spider, lowestMushrooms };
}
