/** Several displays as one `Screen`, and the way back to each of them. */
import { CELL_WIDTH, Cells } from './cells.ts';
import { appearanceOf, type Panel, type Screen } from './screen.ts';

/** What shows between the panels. It is the first colour of the joined palette. */
const BACKDROP = 0x101214;
const GAP = 4;
/** Panels go in a row or in a column, whichever is nearer to a window of this shape. */
const ASPECT = 5 / 3;
/** A display with no text of its own is given as cells if it has no more dots a side than this. */
const MAX_CELL_DOTS = 32;

/** Joins screens that have palettes. One screen is given back as it is. */
export function joinScreens(screens: readonly Screen[]): Screen {
  if (screens.length === 1) return screens[0];
  const [row, column] = [layOut(screens, true), layOut(screens, false)];
  const extent = ({ width, height }: Layout): number => Math.max(width, height * ASPECT);
  const { width, height, panels } = extent(row) <= extent(column) ? row : column;
  const pixels = new Uint8Array(width * height);
  for (const [index, screen] of screens.entries()) {
    const { x: left, y: top, scale, firstColour } = panels[index];
    for (let y = 0; y < screen.height * scale; y++) {
      const [from, to] = [Math.floor(y / scale) * screen.width, (top + y) * width + left];
      for (let x = 0; x < screen.width * scale; x++) {
        pixels[to + x] = firstColour + screen.pixels[from + Math.floor(x / scale)];
      }
    }
  }
  const palette = [BACKDROP, ...screens.flatMap((each) => each.palette ?? [])];
  const safePalette = screens.some((each) => each.safePalette)
    ? [BACKDROP, ...screens.flatMap((each) => each.safePalette ?? each.palette ?? [])]
    : undefined;
  return { look: 'pixels', width, height, pixels, palette, safePalette, panels };
}

/** One panel of a joined screen, as the screen that it was. */
export function panelScreen(screen: Screen, panel: Panel): Screen {
  const { x, y, width, height, scale, firstColour, colours } = panel;
  const pixels = new Uint8Array(width * height).map((_, at) => {
    const row = y + Math.floor(at / width) * scale;
    return screen.pixels[row * screen.width + x + (at % width) * scale] - firstColour;
  });
  const [palette, safePalette] = [screen.palette, screen.safePalette].map((all) =>
    all?.slice(firstColour, firstColour + colours),
  );
  return { ...appearanceOf(panel), width, height, pixels, palette: palette ?? null, safePalette };
}

/**
 * The panels as cells, one below another. `own` has the cells of each that has any. It gives null
 * if one of the others is too large to be shown as a cell for each dot.
 */
export function joinCells(screen: Screen, own: readonly (Cells | undefined)[]): Cells | null {
  if (!screen.panels) return own[0] ?? null;
  const { panels } = screen;
  const parts = panels.flatMap((panel, i) => own[i] ?? dotCells(panelScreen(screen, panel)) ?? []);
  if (parts.length < panels.length) return null;
  const joined = new Cells();
  const columns = Math.max(...parts.map((part) => part.columns));
  joined.clear(
    columns / CELL_WIDTH,
    parts.reduce((rows, part) => rows + part.rows + 1, -1),
  );
  let top = 0;
  for (const [index, part] of parts.entries()) {
    const { firstColour } = panels[index];
    const left = (columns - part.columns) >> 1;
    for (let from = 0; from < part.characters.length; from++) {
      const to = (top + Math.floor(from / part.columns)) * columns + left + (from % part.columns);
      joined.characters[to] = part.characters[from];
      joined.inks[to] = firstColour + part.inks[from];
      joined.papers[to] = firstColour + part.papers[from];
    }
    top += part.rows + 1;
  }
  return joined;
}

function dotCells({ width, height, pixels }: Screen): Cells | undefined {
  if (Math.max(width, height) > MAX_CELL_DOTS) return undefined;
  const cells = new Cells();
  cells.clear(width, height);
  for (const [at, colour] of pixels.entries()) {
    cells.fill(at % width, Math.floor(at / width), 1, 1, colour);
  }
  return cells;
}

interface Layout {
  readonly width: number;
  readonly height: number;
  readonly panels: readonly Panel[];
}

function layOut(screens: readonly Screen[], isRow: boolean): Layout {
  const finest = Math.min(...screens.map(({ dotSize = 1 }) => dotSize));
  const sizes = screens.map(({ width, height, dotSize = 1 }) => {
    const scale = Math.round(dotSize / finest);
    return {
      scale,
      along: scale * (isRow ? width : height),
      across: scale * (isRow ? height : width),
    };
  });
  const breadth = Math.max(...sizes.map(({ across }) => across));
  let [length, firstColour] = [-GAP, 1];
  const panels = screens.map((screen, index) => {
    const { scale, along, across } = sizes[index];
    const [start, inset] = [length + GAP, (breadth - across) >> 1];
    const [x, y] = isRow ? [start, inset] : [inset, start];
    const { width, height } = screen;
    const colours = screen.palette?.length ?? 0;
    const panel = { ...appearanceOf(screen), x, y, width, height, scale, firstColour, colours };
    [length, firstColour] = [start + along, firstColour + colours];
    return panel;
  });
  return { width: isRow ? length : breadth, height: isRow ? breadth : length, panels };
}
