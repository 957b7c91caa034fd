import { type Words, wordsOf } from '../../core/difference.ts';
import type { Screen } from '../../core/screen.ts';
import { RowCursor } from '../../core/screen-rows.ts';
import { SIZE } from './cells.ts';

/** A cell that has gone from one colour to another. */
export interface Change {
  readonly cell: number;
  readonly was: number;
  readonly colour: number;
}

type Pixels = Pick<Screen, 'pixels'>;

const ROW_WORDS = SIZE / 4;

/** The panel as it was last seen. A game has thousands of pictures, so this one is updated in place. */
export class SeenPanel {
  readonly pixels: Screen['pixels'];
  readonly #words: Words;
  readonly #cursor = new RowCursor();
  /** The latest screen's pixels, which are mostly the next one's too. */
  #view: (Pixels & { readonly words: Words }) | undefined;

  constructor({ pixels }: Pixels) {
    this.pixels = pixels.slice();
    this.#words = wordsOf(this.pixels);
  }

  /** Takes in a screen, and gives what it changed, in reading order. Four cells are compared at a time. */
  update(screen: Screen): Change[] {
    const { pixels } = screen;
    if (this.#view?.pixels !== pixels) this.#view = { pixels, words: wordsOf(pixels) };
    const { words } = this.#view;
    const seen = this.#words;
    const changes: Change[] = [];
    for (const row of this.#cursor.advance(screen)) {
      for (let word = row * ROW_WORDS; word < (row + 1) * ROW_WORDS; word++) {
        if (words[word] === seen[word]) continue;
        for (let cell = 4 * word; cell < 4 * word + 4; cell++) {
          const was = this.pixels[cell];
          if (was !== pixels[cell]) changes.push({ cell, was, colour: pixels[cell] });
        }
        seen[word] = words[word];
      }
    }
    return changes;
  }
}
