import type { Cells, Scoreboard } from '../../kit/index.ts';
import { NO_CELL, type SnakeRules } from './rules.ts';

const CLEAR = 0;
const DARK = 1;
const FIELD = 16;
/** The field lies inside a wall one cell thick, with the panel to its right. */
const PANEL_X = FIELD + 2;
const PANEL_WIDTH = 11;
const WIDTH = PANEL_X + PANEL_WIDTH;
const HEIGHT = FIELD + 2;

/**
 * Sprites for each size of grid, a string a row. A bead leaves a gap above it and to its right, so
 * that a coiled snake can be followed: add 1 for a neck upwards, and 2 for one to the right.
 */
const SPRITES = {
  16: { food: ['()'], beads: [['▆▖'], ['█▌'], ['▆▆'], ['█▆']] },
  8: {
    food: ['▗▄▖ ', '▝▄▘ '],
    beads: [
      ['▄▄▄ ', '███ '],
      ['███ ', '███ '],
      ['▄▄▄▄', '████'],
      ['███▄', '████'],
    ],
  },
} as const;

const TITLE_SNAKE = [
  '        ██████████      ██████████',
  '        ██      ██      ██      ██      ▄▄▄▄',
  '▄▄████████      ██████████      ██████████▄█▀  ()',
];

/** Draws Snake for a terminal. */
export function drawCells(
  cells: Cells,
  rules: SnakeRules,
  standing: Scoreboard,
  level: number,
): void {
  cells.clear(WIDTH, HEIGHT, CLEAR);
  if (standing.phase === 'title') drawTitle(cells);
  else {
    drawField(cells, rules);
    drawPanel(cells, standing, level);
  }
}

function drawTitle(cells: Cells): void {
  cells.fill(0, 0, WIDTH, 5, DARK);
  cells.centred(WIDTH / 2, 2, 'S   N   A   K   E', CLEAR);
  drawSprite(cells, 2, 8, TITLE_SNAKE);
  cells.centred(WIDTH / 2, 14, 'PRESS START', DARK);
}

function drawField(cells: Cells, { body, food, size }: SnakeRules): void {
  cells.text(0, 0, ` ┏${'━━'.repeat(FIELD)}┓`, DARK);
  for (let y = 1; y <= FIELD; y++) cells.text(0, y, ` ┃${'  '.repeat(FIELD)}┃`, DARK);
  cells.text(0, FIELD + 1, ` ┗${'━━'.repeat(FIELD)}┛`, DARK);

  const sprites = SPRITES[size as 8 | 16];
  const scale = FIELD / size;
  const put = (cell: number, sprite: readonly string[]): void =>
    drawSprite(cells, 1 + (cell % size) * scale, 1 + Math.floor(cell / size) * scale, sprite);
  if (food !== NO_CELL) put(food, sprites.food);
  for (let i = 0; i < body.length; i++) {
    const cell = body.at(i);
    const joined = [body.at(Math.max(0, i - 1)), body.at(Math.min(body.length - 1, i + 1))];
    const necks = (joined.includes(cell - size) ? 1 : 0) + (joined.includes(cell + 1) ? 2 : 0);
    put(cell, sprites.beads[necks]);
  }
}

function drawPanel(cells: Cells, standing: Scoreboard, level: number): void {
  const { phase, score, best, message } = standing;
  for (const [i, [label, value]] of Object.entries({
    PTS: score,
    BEST: best,
    LEVEL: level,
  }).entries()) {
    cells.text(PANEL_X + 1, 2 + 2 * i, label.padEnd(8) + String(value).padStart(9), DARK);
  }
  if (phase === 'playing') return;
  const middle = PANEL_X + (PANEL_WIDTH - 1) / 2;
  cells.fill(PANEL_X, 11, PANEL_WIDTH - 1, 5, DARK);
  if (phase === 'lost') {
    cells.centred(middle, 12, 'GAME OVER', CLEAR);
    cells.centred(middle, 14, message, CLEAR);
  } else cells.centred(middle, 13, phase === 'won' ? 'YOU WIN!' : 'GAME PAUSED', CLEAR);
}

function drawSprite(cells: Cells, x: number, y: number, rows: readonly string[]): void {
  for (const [i, row] of rows.entries()) cells.text(x, y + i, row, DARK);
}
