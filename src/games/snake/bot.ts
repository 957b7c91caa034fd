import { type Bot, DIRECTIONS, DX, DY, type Screen } from '../../kit/index.ts';
import { NO_CELL } from './rules.ts';
import { FIELD_DOTS } from './view.ts';

/** How many calls of `look` to wait on the title or game-over screen before starting a game. */
const LOOKS_BEFORE_START = 20;

/**
 * Plays Snake from the LCD alone. It follows a tour that visits every cell once (a Hamiltonian
 * cycle), and cuts corners only ahead of its tail, so its body stays in tour order and it can never
 * trap itself.
 */
export class SnakeBot implements Bot {
  readonly intervalMs = 50;
  readonly #size: number;
  /** Each cell's place in the tour. */
  readonly #place: number[];
  /** The body as last seen, tail first. */
  #body: number[] = [];
  #idleLooks = 0;

  constructor(size: number) {
    this.#size = size;
    // Even rows run right and odd rows left, and column 0 leads back up.
    this.#place = Array.from({ length: size * size }, (_, cell) => {
      const [x, y] = [cell % size, Math.floor(cell / size)];
      if (x === 0) return size * size - 1 - y;
      return y * (size - 1) + (y % 2 === 0 ? x - 1 : size - 1 - x);
    });
  }

  look(machine: Parameters<Bot['look']>[0]): string | null {
    const screen = machine.screen();
    if (!screen || !isPlaying(screen)) {
      this.#body = [];
      return ++this.#idleLooks % LOOKS_BEFORE_START === 0 ? 'start' : null;
    }
    const { segments, food } = this.#read(screen);
    const known = new Set(this.#body);
    const fresh = [...segments].filter((cell) => !known.has(cell));
    if (fresh.length === 0) return null;
    // A new snake heads right, so reading order is also tail to head.
    this.#body = [...this.#body.filter((cell) => segments.has(cell)), ...fresh];
    return DIRECTIONS[this.#choose(food)];
  }

  /** A segment is dark in the middle. Food is hollow, and dark at its left edge. */
  #read({ pixels, width }: Screen): { segments: Set<number>; food: number } {
    const dots = FIELD_DOTS / this.#size;
    const middle = dots / 2 - 1;
    const segments = new Set<number>();
    let food = NO_CELL;
    for (let cell = 0; cell < this.#place.length; cell++) {
      const top = Math.floor(cell / this.#size) * dots;
      const edge = (top + middle) * width + (cell % this.#size) * dots;
      if (pixels[edge + middle]) segments.add(cell);
      else if (pixels[edge]) food = cell;
    }
    return { segments, food };
  }

  #choose(food: number): number {
    const size = this.#size;
    const cells = this.#place.length;
    const head = this.#body[this.#body.length - 1];
    const ahead = (cell: number): number => (this.#place[cell] - this.#place[head] + cells) % cells;
    // Skipped cells stay behind as gaps, so leave room to grow until the tail has closed them.
    const room = ahead(this.#body[0]) - this.#body.length - 4;
    const reach = Math.max(1, food === NO_CELL ? 1 : Math.min(ahead(food), room));

    let best = 0;
    let bestGain = 0;
    for (let direction = 0; direction < DIRECTIONS.length; direction++) {
      const x = (head % size) + DX[direction];
      const y = Math.floor(head / size) + DY[direction];
      const gain = x < 0 || x >= size || y < 0 || y >= size ? 0 : ahead(y * size + x);
      if (gain > bestGain && gain <= reach) [best, bestGain] = [direction, gain];
    }
    return best;
  }
}

/** Only a game has the line beside the field, and a notice that stops it darkens the corner. */
function isPlaying({ pixels, width, height }: Screen): boolean {
  for (let y = 0; y < height; y++) {
    if (!pixels[y * width + FIELD_DOTS]) return false;
  }
  return !pixels[width * height - 1];
}
