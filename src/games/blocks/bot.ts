import type { Bot, Screen } from '../../kit/index.ts';
import { BOX, SHAPES } from './pieces.ts';
import { CELL_DOTS, WELL_X, WELL_Y } from './view.ts';
import { COLUMNS, FULL_ROW, ROWS, Well } from './well.ts';

/** How many calls of `look` to wait on the title or game-over screen before starting a game. */
const LOOKS_BEFORE_START = 15;

interface Placement {
  /** With its cells pushed into the top left corner of its box. */
  readonly shape: number;
  readonly x: number;
  readonly y: number;
}

const CORNER_SHAPES = SHAPES.map((turns) => turns.map(movedToCorner));

/** Plays Blocks from the LCD alone: it tries every place for the piece, and keeps the stack tidy. */
export class BlocksBot implements Bot {
  readonly intervalMs = 90;
  #idleLooks = 0;

  look(machine: Parameters<Bot['look']>[0]): string | null {
    const screen = machine.screen();
    if (!screen || !isPlaying(screen))
      return ++this.#idleLooks % LOOKS_BEFORE_START === 0 ? 'start' : null;
    const { well, piece } = read(screen);
    const turns = piece && CORNER_SHAPES.find((shapes) => shapes.includes(piece.shape));
    // Part of the piece is above the well, or rows are being wiped.
    if (!turns) return 'down';

    const goal = choose(well, turns, piece.y);
    if (!goal) return 'a';
    if (goal.shape !== piece.shape) {
      return turns[(turns.indexOf(piece.shape) + 3) % turns.length] === goal.shape ? 'b' : 'up';
    }
    if (goal.x === piece.x) return 'a';
    return goal.x < piece.x ? 'left' : 'right';
  }
}

/** The title has no floor, and a notice darkens the corner. */
function isPlaying({ pixels, width, height }: Screen): boolean {
  return (
    pixels[(height - 2) * width + WELL_X + 1] === 1 &&
    pixels[width * height - 1] === 0 &&
    pixels[WELL_X] === 0
  );
}

/** A settled cell is a ring, and one of the piece is solid. */
function read({ pixels, width }: Screen): { well: Well; piece: Placement | null } {
  const well = new Well();
  const solid: [number, number][] = [];
  for (let y = 0; y < ROWS; y++) {
    for (let x = 0; x < COLUMNS; x++) {
      const corner = (WELL_Y + y * CELL_DOTS) * width + WELL_X + x * CELL_DOTS;
      if (pixels[corner] && pixels[corner + width + 1]) solid.push([x, y]);
      else if (pixels[corner]) well.rows[y] |= 1 << x;
    }
  }
  const x = Math.min(...solid.map(([column]) => column));
  const y = Math.min(...solid.map(([, row]) => row));
  if (solid.length !== 4 || solid.some(([column]) => column - x >= BOX))
    return { well, piece: null };
  const shape = solid.reduce((bits, [i, j]) => bits | (1 << (BOX * (j - y) + i - x)), 0);
  return { well, piece: { shape, x, y } };
}

function choose(well: Well, turns: readonly number[], top: number): Placement | null {
  let best: Placement | null = null;
  let least = Number.POSITIVE_INFINITY;
  for (const shape of new Set(turns)) {
    for (let x = 0; x < COLUMNS; x++) {
      if (!well.fits(shape, x, top)) continue;
      const y = well.landing(shape, x, top);
      const after = new Well();
      after.rows.set(well.rows);
      after.settle(shape, x, y);
      const lines = after.countFull();
      after.clearFull();
      const cost = stackCost(after) - 4 * y - 3 * lines;
      if (cost < least) [best, least] = [{ shape, x, y }, cost];
    }
  }
  return best;
}

/** Counts the edges between full and empty cells, and the holes that have a roof. */
function stackCost({ rows }: Well): number {
  let [cost, roof, above] = [0, 0, 0];
  for (const row of [...rows, FULL_ROW]) {
    const walled = (row << 1) | 1 | (2 << COLUMNS);
    cost +=
      3 * (count(walled ^ (walled >> 1)) - 1) + 9 * count(row ^ above) + 8 * count(roof & ~row);
    roof |= row;
    above = row;
  }
  return cost;
}

function count(bits: number): number {
  return bits === 0 ? 0 : 1 + count(bits & (bits - 1));
}

function movedToCorner(shape: number): number {
  if ((shape & 0x000f) === 0) return movedToCorner(shape >> BOX);
  return shape & 0x1111 ? shape : movedToCorner(shape >> 1);
}
