import { Canvas } from './canvas.ts';
import { type ColourEncoder, DISTINCT, distance } from './colours.ts';
import type { Bitmap } from './scale.ts';

/** A way to show several dots in a character, which has only two colours. */
export interface Mosaic {
  readonly across: number;
  readonly down: number;
  /** The bits of a pattern number its dots across and then down. */
  glyph(pattern: number): string;
  /**
   * Its dots do not fill the character, so a cell's background has to be the picture's background.
   */
  readonly sparse?: boolean;
}

/** Unicode had these four before the other sextants, which run in order without them. */
const OLD_SEXTANTS = new Map([
  [0, ' '],
  [21, '▌'],
  [42, '▐'],
  [63, '█'],
]);
const BRAILLE_BITS = [0x01, 0x08, 0x02, 0x10, 0x04, 0x20, 0x40, 0x80];

export const MOSAICS = {
  blocks: { across: 1, down: 2, glyph: (pattern) => ' ▀▄█'[pattern] },
  sextants: {
    across: 2,
    down: 3,
    glyph: (pattern) =>
      OLD_SEXTANTS.get(pattern) ??
      String.fromCodePoint(0x1fb00 + pattern - 1 - Math.floor(pattern / 21)),
  },
  braille: {
    across: 2,
    down: 4,
    sparse: true,
    glyph: (pattern) =>
      pattern === 0
        ? ' '
        : String.fromCharCode(
            BRAILLE_BITS.reduce((sum, bit, dot) => sum + ((pattern >> dot) & 1) * bit, 0x2800),
          ),
  },
} as const satisfies Record<string, Mosaic>;

export function drawMosaic(
  { width, height, dots }: Bitmap,
  background: number,
  mosaic: Mosaic,
  colours: ColourEncoder,
): Canvas {
  const { across, down } = mosaic;
  const canvas = new Canvas({ columns: Math.ceil(width / across), rows: Math.ceil(height / down) });
  const plain = colours.depth === 1;
  const block = new Array<number>(across * down);
  for (let cell = 0; cell < canvas.glyphs.length; cell++) {
    for (let dot = 0; dot < block.length; dot++) {
      const x = (cell % canvas.columns) * across + (dot % across);
      const y = Math.floor(cell / canvas.columns) * down + Math.floor(dot / across);
      block[dot] = x < width && y < height ? dots[y * width + x] : background;
    }
    const paper = plain || mosaic.sparse ? background : extreme(block, background, -1);
    const ink = extreme(block, paper, 1);
    // A third colour that can be seen is drawn in the foreground colour, so that no lit dot is
    // lost.
    const least = plain ? DISTINCT : Math.min(DISTINCT, distance(ink, paper) / 4);
    let pattern = 0;
    for (let dot = 0; dot < block.length; dot++) {
      if (distance(block[dot], paper) > least) pattern |= 1 << dot;
    }
    canvas.glyphs[cell] = mosaic.glyph(pattern);
    canvas.styles[cell] = colours.style(ink, paper, background);
  }
  return canvas;
}

/** The colour farthest from another or, with a sign of -1, nearest to it. */
function extreme(block: readonly number[], from: number, sign: 1 | -1): number {
  return block.reduce((best, colour) =>
    sign * distance(colour, from) > sign * distance(best, from) ? colour : best,
  );
}
