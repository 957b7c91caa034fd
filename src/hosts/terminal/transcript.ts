import { AnsiScreen } from '../playback/ansi.ts';
import { CONSOLE_CHARACTERS } from '../playback/console-differ.ts';
import type { Span } from '../playback/text-style.ts';
import { widthOf } from './canvas.ts';

const TAB_COLUMNS = 8;
const MAX_LINE = 4096;

/** A program's console: what it has printed, and the line being typed to it. */
export class Transcript {
  text = '';
  /** For a serial console, the text with its escape codes carried out. */
  screen: AnsiScreen | null = null;
  #line: string[] = [];
  #caret = 0;

  /** The line, before the caret and from it on. */
  get line(): readonly [string, string] {
    return [this.#line.slice(0, this.#caret).join(''), this.#line.slice(this.#caret).join('')];
  }

  get shownText(): string {
    return this.screen?.text() ?? this.text;
  }

  get lastLine(): string {
    const end = this.screen?.text(3) ?? this.text;
    return /.*$/.exec(end.slice(-500).trimEnd())?.[0].replaceAll('\t', ' ').trim() ?? '';
  }

  clear(isSerial: boolean): void {
    this.text = '';
    this.screen = isSerial ? new AnsiScreen() : null;
  }

  print(text: string): void {
    if (!text) return;
    this.text = (this.text + text).slice(-CONSOLE_CHARACTERS);
    this.screen?.write(text);
  }

  type(text: string): void {
    if (this.#line.length >= MAX_LINE) return;
    this.#line.splice(this.#caret, 0, ...text);
    this.#caret += [...text].length;
  }

  /** Takes a key that edits, by its DOM name, and ignores any other. */
  edit(key: string): void {
    const end = this.#line.length;
    if (key === 'Backspace' && this.#caret > 0) this.#line.splice(--this.#caret, 1);
    else if (key === 'Delete') this.#line.splice(this.#caret, 1);
    else if (key === 'ArrowLeft') this.#caret = Math.max(0, this.#caret - 1);
    else if (key === 'ArrowRight') this.#caret = Math.min(end, this.#caret + 1);
    else if (key === 'Home') this.#caret = 0;
    else if (key === 'End') this.#caret = end;
  }

  /** Returns the line being typed, and clears it. */
  take(): string {
    this.#caret = 0;
    return this.#line.splice(0).join('');
  }
}

/** The last `count` rows of a text in so many columns. Only that much of it is looked at. */
export function lastRows(text: string, columns: number, count: number): string[] {
  const rows: string[] = [];
  for (let end = text.length; end >= 0 && rows.length < count; ) {
    const start = end === 0 ? 0 : text.lastIndexOf('\n', end - 1) + 1;
    const lines = text.slice(start, end).replace(/\r+$/, '').split('\r');
    rows.unshift(...lines.flatMap((line) => fold(line, columns)).slice(-count));
    end = start - 1;
  }
  return rows.slice(Math.max(0, rows.length - count));
}

/** The same for a serial console, a character at a time. With `caret`, the cursor is shown. */
export function lastStyledRows(
  screen: AnsiScreen,
  columns: number,
  count: number,
  caret: boolean,
): Span[][] {
  const rows: Span[][] = [];
  const { cursor } = screen;
  for (let line = screen.lineCount - 1; line >= 0 && rows.length < count; line--) {
    const cells = [...screen.cells(line)];
    if (caret && line === cursor.row) {
      while (cells.length <= cursor.column) cells.push({ text: ' ', style: {} });
      cells[cursor.column] = { text: cells[cursor.column].text, style: { reverse: true } };
    }
    if (cells.length === 0 && line === screen.lineCount - 1) continue;
    const folded = fold(cells.map(({ text }) => text).join(''), columns);
    rows.unshift(...folded.map((row) => cells.splice(0, [...row].length)));
  }
  return rows.slice(Math.max(0, rows.length - count));
}

/** Breaks a line wherever a row is full, as a terminal does. */
function fold(line: string, columns: number): string[] {
  const rows: string[] = [];
  let [row, used] = ['', 0];
  for (const character of line) {
    if (used + widthOf(character) > columns) {
      rows.push(row);
      [row, used] = ['', 0];
    }
    const isTab = character === '\t';
    const width = isTab ? TAB_COLUMNS - (used % TAB_COLUMNS) : widthOf(character);
    row += isTab ? ' '.repeat(width) : character;
    used += width;
  }
  return [...rows, row];
}

/** Breaks Dotcade's own sentences between words. */
export function wrap(text: string, columns: number): string[] {
  const row = new RegExp(`.{1,${columns}}(?: +|$)|.{1,${columns}}`, 'gmu');
  return (text.match(row) ?? []).flatMap((each) => fold(each.trimEnd(), columns));
}
