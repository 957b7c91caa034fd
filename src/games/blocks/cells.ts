import type { Cells } from '../../kit/index.ts';
import { BOX, rowOf, SHAPES } from './pieces.ts';
import { LOGO } from './title.ts';
import { type BlocksViewState, cellAt } from './view-state.ts';
import { COLUMNS, ROWS } from './well.ts';

const CLEAR = 0;
const DARK = 1;
const PANEL = 8;
const WELL_X = PANEL + 1;
const RIGHT_X = WELL_X + COLUMNS + 2;
const WIDTH = COLUMNS + 2 * WELL_X;
const SPRITES = ['  ', '··', '[]', '██'];

/** Draws Blocks for a terminal. */
export function drawCells(cells: Cells, state: BlocksViewState): void {
  cells.clear(WIDTH, ROWS + 1, CLEAR);
  if (state.standing.phase === 'title') drawTitle(cells);
  else {
    drawWell(cells, state);
    drawPanels(cells, state);
  }
}

function drawTitle(cells: Cells): void {
  for (const [y, row] of LOGO.entries()) {
    cells.centred(
      WIDTH / 2,
      5 + y,
      row.replace(/./g, (sign) => SPRITES[sign === '#' ? 3 : 0]),
      DARK,
    );
  }
  cells.centred(WIDTH / 2, 14, 'PRESS START', DARK);
}

function drawWell(cells: Cells, state: BlocksViewState): void {
  const { landing } = state.rules;
  for (let y = 0; y < ROWS; y++) {
    const row = Array.from({ length: COLUMNS }, (_, x) => SPRITES[cellAt(state, landing, x, y)]);
    cells.text(PANEL, y, ` ┃${row.join('')}┃`, DARK);
  }
  cells.text(PANEL, ROWS, ` ┗${'━━'.repeat(COLUMNS)}┛`, DARK);
}

function drawPanels(cells: Cells, { rules, standing }: BlocksViewState): void {
  const figures = {
    SCORE: standing.score,
    BEST: standing.best,
    LINES: rules.lines,
    LEVEL: rules.level,
  };
  for (const [i, [label, value]] of Object.entries(figures).entries()) {
    cells.text(1, 1 + 2 * i, label.padEnd(6) + String(value).padStart(6), DARK);
  }
  cells.text(RIGHT_X, 1, 'NEXT', DARK);
  for (let y = 0; y < 2; y++) {
    for (let x = 0; x < BOX; x++) {
      if ((rowOf(SHAPES[rules.next][0], y) >> x) & 1) cells.fill(RIGHT_X + x, 3 + y, 1, 1, DARK);
    }
  }
  if (standing.phase === 'playing') return;
  const lines = standing.phase === 'lost' ? ['GAME OVER', 'No room'] : ['GAME', 'PAUSED'];
  cells.fill(RIGHT_X, 13, PANEL - 2, 5, DARK);
  for (const [i, line] of lines.entries()) cells.centred(RIGHT_X + 3, 14 + 2 * i, line, CLEAR);
}
