import type { Cells } from '../../core/cells.ts';
import { ledMask } from '../../core/led-mask.ts';
import type { Screen } from '../../core/screen.ts';
import { Canvas, type TerminalSize, widthOf } from './canvas.ts';
import type { ColourEncoder } from './colours.ts';
import { drawMosaic, MOSAICS, type Mosaic } from './mosaic.ts';
import { enlarge, shrink } from './scale.ts';
import type { TerminalView } from './views.ts';

/** No screen is shrunk to fit less than this. */
export const MIN_ROOM: TerminalSize = { columns: 40, rows: 10 };

export interface PictureRequest {
  readonly screen: Screen;
  readonly cells: Cells | null;
  readonly room: TerminalSize;
  readonly view: TerminalView;
  readonly safeColours: boolean;
}

/** By how much a picture is shrunk, and the room in which it would not be. */
export interface Shrunk {
  readonly factor: number;
  readonly whole: TerminalSize;
}

export type TerminalPicture =
  /** The room is too small. */
  | { readonly needs: TerminalSize }
  | {
      readonly canvas: Canvas;
      /** The screen's dots to a character, across and down. */
      readonly dots: readonly [number, number];
      readonly shrunk?: Shrunk;
    };

/** The best picture that fits: every dot, or else the machine's cells, or else fewer dots. */
export function drawPicture(request: PictureRequest, colours: ColourEncoder): TerminalPicture {
  const { screen, cells, room, view } = request;
  const palette = (request.safeColours && screen.safePalette) || screen.palette;
  const colourOf = (code: number): number => (palette ? (palette[code] ?? 0) : code & 0xffffff);
  const mosaic: Mosaic = MOSAICS[view === 'auto' ? 'blocks' : view];
  const { across, down } = mosaic;
  const fit = Math.min((room.columns * across) / screen.width, (room.rows * down) / screen.height);

  if (view === 'auto' && cells && fit < 1) {
    if (!fits(cells, room)) return { needs: { columns: cells.columns, rows: cells.rows } };
    const dots = [screen.width / cells.columns, screen.height / cells.rows] as const;
    return { canvas: drawCells(cells, colourOf, colours), dots };
  }
  if (fit < 1 && !fits(MIN_ROOM, room)) return { needs: MIN_ROOM };

  const { width, height, pixels } = screen;
  const bitmap = { width, height, dots: new Uint32Array(pixels).map(colourOf) };
  const factor = fit < 1 ? Math.ceil(1 / fit - 1e-9) : 1 / Math.floor(fit);
  const scaled = fit < 1 ? shrink(bitmap, factor) : enlarge(bitmap, Math.floor(fit));
  ledMask(screen, Math.floor(fit))?.forEach((dot, at) => {
    scaled.dots[at] = bitmap.dots[dot] ?? 0;
  });
  const background = screen.look === 'pixels' ? commonest(scaled.dots) : colourOf(0);
  const whole = { columns: Math.ceil(width / across), rows: Math.ceil(height / down) };
  return {
    canvas: drawMosaic(scaled, background, mosaic, colours),
    dots: [across * factor, down * factor],
    shrunk: fit < 1 ? { factor, whole } : undefined,
  };
}

export function fits(size: TerminalSize, room: TerminalSize): boolean {
  return size.columns <= room.columns && size.rows <= room.rows;
}

function drawCells(
  cells: Cells,
  colourOf: (code: number) => number,
  colours: ColourEncoder,
): Canvas {
  const canvas = new Canvas(cells);
  const background = colourOf(cells.background);
  cells.characters.forEach((code, i) => {
    const character = String.fromCharCode(code);
    const paper = colourOf(cells.papers[i]);
    const ink = character === ' ' ? paper : colourOf(cells.inks[i]);
    const [x, y] = [i % cells.columns, Math.floor(i / cells.columns)];
    canvas.write(
      x,
      y,
      widthOf(character) === 1 ? character : '?',
      colours.style(ink, paper, background),
    );
  });
  return canvas;
}

function commonest(dots: Uint32Array): number {
  const counts = new Map<number, number>();
  let [colour, most] = [0, 0];
  for (const dot of dots) {
    const count = (counts.get(dot) ?? 0) + 1;
    counts.set(dot, count);
    if (count > most) [colour, most] = [dot, count];
  }
  return colour;
}
