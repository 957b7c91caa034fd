import type { Cells } from '../../kit/index.ts';
import { COLUMNS } from './field.ts';
import { Colour } from './palette.ts';
import * as art from './sprites.ts';
import { CENTRED, inkOf, paperOf, quarterOf, SPRITES, STATUS_ROW, shapeOf } from './tiles.ts';

/** Two characters. A `solid` mark is cut out of a cell of its ink. */
interface Mark {
  readonly text: string;
  readonly solid: boolean;
}

function marks(first: number, texts: string, solid = false): [number, Mark][] {
  return texts.split(',').map((text, pose) => [SPRITES + first + pose, { text, solid }]);
}

/** Each thing has a shape of its own, so that none is told by its colour alone. */
const MARKS = new Map([
  ...marks(art.HEAD, "'',..,: , :", true),
  ...marks(art.FANGS, '\\/,/\\,> , <', true),
  ...marks(art.DAZED, 'xx,xx,xx,xx', true),
  ...marks(art.STRAIGHT, '█▌,█▌,▆▆,▆▆'),
  ...marks(art.BEND, '▆▆,▆▖,█▆,█▌'),
  ...marks(art.TAIL, '█▘,▆▖,▆▄,▄▆'),
  ...marks(art.RINGED, '▒▒,▒▒,▒▒,▒▒'),
  ...marks(art.RINGED_BEND, '▒▒,▒▒,▒▒,▒▒'),
  ...marks(art.BULGE, '██'),
  ...marks(art.BORDER, '──,──, │,│ '),
  ...marks(art.BORDER_CORNER, ' ╭,╮ , ╰,╯ '),
  ...marks(art.GHOST_SPRITE, 'oo,oo', true),
  ...marks(art.SCARED, '><,><', true),
  ...marks(art.POWER_UP_ICONS, '++,--,(),!!', true),
  ...marks(art.FLAG_SPRITE, '▛▀,▛▘'),
  ...marks(art.ROCK_SPRITE, '▟▙'),
  ...marks(art.HEART, '♥ '),
  ...marks(art.CLOCK, '◔ '),
  ...marks(art.STAR, '★ '),
  ...marks(art.CURSOR, ' ►'),
]);

/** A large piece of a snake, with the gaps that the small marks leave above and to the right. */
function largeBeads(first: number, necks: string): [number, string[]][] {
  return necks.split(',').map((neck, pose) => {
    const [up, right] = [neck.includes('u'), neck.includes('r')];
    const top = (up ? '███' : '▄▄▄') + (right ? '▄' : ' ');
    return [SPRITES + first + pose, [top.slice(0, 2), top.slice(2), '██', right ? '██' : '█ ']];
  });
}

/** The quarters of sprites at twice the size. */
const LARGE_MARKS = new Map([
  ...largeBeads(art.HEAD, ',u,r,'),
  ...largeBeads(art.STRAIGHT, 'u,u,r,r'),
  ...largeBeads(art.BEND, 'r,,ur,u'),
  ...largeBeads(art.TAIL, 'u,,,r'),
  [SPRITES + art.ROCK_SPRITE, ['▗▟', '▙▖', '▟█', '█▙']],
  [SPRITES + art.FLAG_SPRITE, ['▐█', '█▀', '▐ ', '  ']],
  [SPRITES + art.FLAG_SPRITE + 1, ['▐█', '█▄', '▐ ', '  ']],
  [SPRITES + art.GHOST_SPRITE, ['▟▀', '▀▙', '▛▜', '▛▜']],
]);

/** Draws the tiles for a terminal. Letters are half as wide there, so words close up. */
export function drawCells(cells: Cells, tiles: Int32Array): void {
  cells.clear(COLUMNS, STATUS_ROW + 1, Colour.floor);
  for (let y = 0; y <= STATUS_ROW; y++) {
    const row = tiles.subarray(y * COLUMNS, (y + 1) * COLUMNS);
    for (const [x, tile] of row.entries()) cells.fill(x, y, 1, 1, paperOf(tile));
    for (let x = 0; x < COLUMNS; ) {
      const run = [...row.subarray(x, endOfRun(row, x))];
      const width = run.reduce((sum, tile) => sum + textOf(tile).length / 2, 0);
      const slack = run.length - width;
      let left = x;
      if (run[0] & CENTRED) left = Math.floor(COLUMNS - width) / 2;
      else if (run.every(isDigit) && inkOf(row[x - 1]) === 0 && y < STATUS_ROW) left += slack;
      for (const tile of run) {
        draw(cells, left, y, tile);
        left += textOf(tile).length / 2;
      }
      x += run.length;
    }
  }
}

/** A run is a centred line with any icons in it, or letters side by side, or else one tile. */
function endOfRun(row: Int32Array, start: number): number {
  if (row[start] & CENTRED) return row.findLastIndex((tile) => tile & CENTRED) + 1;
  let end = start;
  while (end < row.length && shapeOf(row[end]) < SPRITES && inkOf(row[end]) !== 0) end++;
  return Math.max(end, start + 1);
}

function isDigit(tile: number): boolean {
  return /^\d$/.test(textOf(tile));
}

function textOf(tile: number): string {
  const shape = shapeOf(tile);
  const quarter = quarterOf(tile);
  // A heading is its letters, spaced and underlined.
  if (shape < SPRITES) return quarter > 2 ? '▔' : quarter === 2 ? ' ' : String.fromCharCode(shape);
  if (quarter) return (LARGE_MARKS.get(shape) as string[])[quarter - 1];
  return (MARKS.get(shape) as Mark).text;
}

function draw(cells: Cells, x: number, y: number, tile: number): void {
  const main = inkOf(tile) + 1;
  const solid = !quarterOf(tile) && MARKS.get(shapeOf(tile))?.solid;
  if (solid) cells.text(x, y, textOf(tile), Colour.black, main);
  else cells.text(x, y, textOf(tile), main);
}
