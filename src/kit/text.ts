import { FONT } from './font.ts';
import { GLYPH_SIZE } from './glyphs.ts';
import { type Surface, TRANSPARENT } from './surface.ts';

const SPACE = 32;
const ZERO = 48;
const QUESTION_MARK = 63;
const TILDE = 126;

/** Draws one line of ASCII from (x, y), 8 dots a character. */
export function drawText(
  surface: Surface,
  text: string,
  x: number,
  y: number,
  ink: number,
  paper: number = TRANSPARENT,
): void {
  // JavaScript lets a number through.
  const line = String(text);
  for (let i = 0; i < line.length; i++) {
    const code = line.charCodeAt(i);
    const glyph = (code >= SPACE && code <= TILDE ? code : QUESTION_MARK) - SPACE;
    FONT.draw(surface, glyph, x + i * GLYPH_SIZE, y, ink, paper);
  }
}

/** The same with its middle at `x`. */
export function drawCentred(
  surface: Surface,
  text: string,
  x: number,
  y: number,
  ink: number,
  paper: number = TRANSPARENT,
): void {
  drawText(surface, text, x - (String(text).length * GLYPH_SIZE) / 2, y, ink, paper);
}

/** Draws a count in `digits` places, with leading zeros, without making a string of it. */
export function drawNumber(
  surface: Surface,
  value: number,
  digits: number,
  x: number,
  y: number,
  ink: number,
  paper: number = TRANSPARENT,
): void {
  let rest = Math.min(Math.max(0, value), 10 ** digits - 1) | 0;
  for (let place = digits - 1; place >= 0; place--) {
    FONT.draw(surface, ZERO - SPACE + (rest % 10), x + place * GLYPH_SIZE, y, ink, paper);
    rest = (rest / 10) | 0;
  }
}
