/**
 * What a serial terminal shows of a program's output. It follows ANSI colours, erasing and cursor
 * moves, and drops every other code, so that a host gets only text and colours that it draws itself.
 */

import { RGB, type Span, type TextStyle } from './text-style.ts';

/** A cursor move goes no further than this, and only so many lines are kept. */
const MAX_COLUMN = 500;
const MAX_ROW = 100;
const MAX_LINES = 2000;
/** A longer line is broken. */
const MAX_LINE_LENGTH = 4096;
const TAB_COLUMNS = 8;
const PLAIN: TextStyle = {};
const BLANK: Span = { text: ' ', style: PLAIN };
const LEVELS = [0, 95, 135, 175, 215, 255];

const ESC = '\\u001b';
/** A control sequence, a string for the terminal, a short escape, or one character. */
const TOKEN = new RegExp(
  `${ESC}\\[([0-?]*)[ -/]*([@-~]?)|${ESC}[\\]PX^_][^\\u0007${ESC}\\n]*|${ESC}[ -/]*[0-~]?|[^]`,
  'gu',
);
const UNFINISHED = new RegExp(`${ESC}(\\[[0-?]*[ -/]*|[\\]PX^_][^\\u0007${ESC}\\n]*|[ -/]*)$`);
const MAX_CODE_LENGTH = 256;

export class AnsiScreen {
  /** A span for each character. */
  #lines: Span[][] = [[]];
  /** The screen's first line, from which cursor positions count. Those before have scrolled away. */
  #top = 0;
  #row = 0;
  #column = 0;
  #style = PLAIN;
  /** The start of a code whose end has not come yet. */
  #pending = '';

  get lineCount(): number {
    return this.#lines.length;
  }

  get cursor(): { row: number; column: number } {
    return { row: this.#row, column: this.#column };
  }

  /** A line, a character at a time. */
  cells(row: number): readonly Span[] {
    return this.#lines[row];
  }

  /** The last lines, as runs of one style. Line feeds are in their text. */
  spans(count = MAX_LINES): Span[] {
    const spans: { text: string; style: TextStyle }[] = [];
    this.#lines.slice(-count).forEach((line, index) => {
      for (const { text, style } of index > 0 ? [{ ...BLANK, text: '\n' }, ...line] : line) {
        const last = spans.at(-1);
        if (last?.style === style) last.text += text;
        else spans.push({ text, style });
      }
    });
    return spans;
  }

  /** The last lines, without their colours. */
  text(count?: number): string {
    return this.spans(count)
      .map(({ text }) => text)
      .join('');
  }

  write(output: string): void {
    const text = this.#pending + output;
    this.#pending = UNFINISHED.exec(text.slice(-MAX_CODE_LENGTH))?.[0] ?? '';
    const whole = text.slice(0, text.length - this.#pending.length);
    for (const [token, parameters, command] of whole.matchAll(TOKEN)) {
      if (command && /^[\d;]*$/.test(parameters)) {
        this.#obey(command, parameters.split(';').map(Number));
      } else if (token === '\n') this.#moveTo(this.#row + 1, 0);
      else if (token === '\r') this.#column = 0;
      else if (token === '\b') this.#column = Math.max(0, this.#column - 1);
      else if (token === '\t') this.#column += TAB_COLUMNS - (this.#column % TAB_COLUMNS);
      else if (!/^\p{Cc}/u.test(token)) this.#put(token);
    }
  }

  #put(text: string): void {
    if (this.#column >= MAX_LINE_LENGTH) this.#moveTo(this.#row + 1, 0);
    const line = this.#lines[this.#row];
    while (line.length < this.#column) line.push(BLANK);
    line[this.#column++] = { text, style: this.#style };
  }

  #moveTo(row: number, column: number): void {
    const lines = this.#lines;
    this.#row = Math.max(this.#top, Math.min(row, lines.length + MAX_ROW));
    this.#column = Math.max(0, Math.min(column, MAX_COLUMN));
    while (lines.length <= this.#row) lines.push([]);
    const dropped = lines.splice(0, Math.max(0, lines.length - MAX_LINES)).length;
    this.#row -= dropped;
    this.#top = Math.max(0, this.#top - dropped, lines.length - MAX_ROW);
  }

  #obey(command: string, values: number[]): void {
    const [row, column, line] = [this.#row, this.#column, this.#lines[this.#row]];
    const [mode, count] = [values[0], values[0] || 1];
    if (command === 'm') this.#style = withAttributes(this.#style, values);
    else if (command === 'A') this.#moveTo(row - count, column);
    else if (command === 'B') this.#moveTo(row + count, column);
    else if (command === 'C') this.#moveTo(row, column + count);
    else if (command === 'D') this.#moveTo(row, column - count);
    else if (command === 'G') this.#moveTo(row, count - 1);
    else if (command === 'H' || command === 'f') {
      this.#moveTo(this.#top + count - 1, (values[1] || 1) - 1);
    } else if (command === 'K' && mode > 0)
      line.fill(BLANK, 0, mode === 1 ? column + 1 : undefined);
    else if (command === 'K' || (command === 'J' && mode === 0)) {
      line.splice(column);
      if (command === 'J') this.#lines.splice(row + 1);
    } else if (command === 'J' && mode > 1) {
      [this.#lines, this.#top, this.#row, this.#column] = [[[]], 0, 0, 0];
    }
  }
}

function withAttributes(old: TextStyle, values: number[]): TextStyle {
  let style = old;
  while (values.length > 0) {
    const code = values.shift() as number;
    const [tens, units] = [Math.floor(code / 10), code % 10];
    const flag = ({ 1: 'bold', 4: 'underline', 7: 'reverse' } as const)[code === 22 ? 1 : units];
    if (code === 0) style = PLAIN;
    else if ((tens === 0 || tens === 2) && flag) style = { ...style, [flag]: tens === 0 };
    else if ([3, 4, 9, 10].includes(tens)) {
      const basic = units < 8 ? units + (tens > 4 ? 8 : 0) : undefined;
      const colour = units === 8 ? extendedColour(values) : basic;
      style = { ...style, [tens % 3 === 0 ? 'colour' : 'background']: colour };
    }
  }
  return style;
}

/** Takes `5;index` or `2;red;green;blue` from the front of the values. */
function extendedColour(values: number[]): number {
  const rgb = (parts: number[]): number =>
    RGB + parts.reduce((colour, part) => colour * 256 + (part & 255), 0);
  if (values.shift() === 2) return rgb(values.splice(0, 3));
  const index = (values.shift() ?? 0) & 255;
  if (index < 16) return index;
  if (index >= 232) return RGB + (8 + 10 * (index - 232)) * 0x010101;
  return rgb([36, 6, 1].map((step) => LEVELS[Math.floor((index - 16) / step) % 6]));
}
