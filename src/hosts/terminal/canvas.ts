import { eastAsianWidth } from 'get-east-asian-width';
import { ESC } from './events.ts';

export interface TerminalSize {
  readonly columns: number;
  readonly rows: number;
}

export interface TerminalArea extends TerminalSize {
  readonly left: number;
  readonly top: number;
}

/** The right half of a wide character. */
const TAIL = '';

/** How many columns a character takes: none for an accent or an invisible mark. */
export function widthOf(character: string): number {
  if (character < '\u00ad') return 1;
  if (/[\p{Mn}\p{Me}\p{Cf}]/u.test(character)) return 0;
  return eastAsianWidth(character.codePointAt(0) as number);
}

export function textWidth(text: string): number {
  let width = 0;
  for (const character of text) width += widthOf(character);
  return width;
}

/**
 * A grid of styled characters. All that is shown goes through here, where no text can become a
 * control code. A style is SGR parameters, and is always Dotcade's own.
 */
export class Canvas implements TerminalSize {
  readonly columns: number;
  readonly rows: number;
  readonly glyphs: string[];
  readonly styles: string[];

  constructor({ columns, rows }: TerminalSize) {
    this.columns = columns;
    this.rows = rows;
    this.glyphs = new Array(columns * rows).fill(' ');
    this.styles = new Array(columns * rows).fill('');
  }

  /** Writes one line, up to column `end`. Returns the column after it. */
  write(x: number, y: number, text: string, style = '', end = this.columns): number {
    if (y < 0 || y >= this.rows) return x;
    let column = Math.max(0, x);
    let last = -1;
    for (const character of text.replace(/[\p{Cc}\p{Cs}\p{Zl}\p{Zp}]/gu, '\ufffd')) {
      const width = widthOf(character);
      if (column + width > Math.min(end, this.columns)) break;
      if (width === 0) {
        // Keep only accents: other zero-width marks could reverse the direction of the text.
        const isAccent = /\p{Diacritic}|\p{Alphabetic}/u.test(character);
        if (isAccent && this.glyphs[last]?.length < 4) this.glyphs[last] += character;
        continue;
      }
      last = y * this.columns + column;
      this.#set(last, character, style);
      if (width === 2) this.#set(last + 1, TAIL, style);
      column += width;
    }
    return column;
  }

  centred(area: TerminalArea, y: number, text: string, style = ''): void {
    const margin = Math.max(0, (area.columns - textWidth(text)) >> 1);
    this.write(area.left + margin, y, text, style, area.left + area.columns);
  }

  erase({ left, top, columns, rows }: TerminalArea): void {
    for (let y = top; y < top + rows; y++) this.write(left, y, ' '.repeat(columns));
  }

  /** Copies another canvas onto this one. It must fit, and the area must still be blank. */
  paste(other: Canvas, left: number, top: number): void {
    for (let i = 0; i < other.glyphs.length; i++) {
      const place =
        (top + Math.floor(i / other.columns)) * this.columns + left + (i % other.columns);
      this.glyphs[place] = other.glyphs[i];
      this.styles[place] = other.styles[i];
    }
  }

  /**
   * The escape sequences that change a terminal showing `before` to show this canvas. Only changed
   * cells are written, as one synchronised update.
   */
  changesFrom(before: Canvas | null): string {
    const fresh = before?.columns !== this.columns || before.rows !== this.rows;
    const shown = fresh ? new Canvas(this) : before;
    let text = fresh ? `${ESC}[2J` : '';
    let [cursor, style] = [-1, ''];
    for (const [i, glyph] of this.glyphs.entries()) {
      const same = glyph === shown.glyphs[i] && this.styles[i] === shown.styles[i];
      if (same || glyph === TAIL) continue;
      const column = i % this.columns;
      if (i !== cursor || column === 0)
        text += `${ESC}[${(i - column) / this.columns + 1};${column + 1}H`;
      if (style !== this.styles[i]) text += `${ESC}[0;${this.styles[i]}m`.replace(';m', 'm');
      style = this.styles[i];
      text += glyph;
      // After a wide character this is one short of the real cursor, so the next cell is positioned
      // explicitly.
      cursor = i + 1;
    }
    return text && `${ESC}[?2026h${text}${ESC}[0m${ESC}[?2026l`;
  }

  /** Sets a cell. Overwriting half of a wide character blanks its other half. */
  #set(place: number, glyph: string, style: string): void {
    if (glyph !== TAIL && this.glyphs[place] === TAIL) this.glyphs[place - 1] = ' ';
    if (this.glyphs[place + 1] === TAIL) this.glyphs[place + 1] = ' ';
    this.glyphs[place] = glyph;
    this.styles[place] = style;
  }
}
