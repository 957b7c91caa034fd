import { type Diagnostic, formatDiagnostic } from '../../core/diagnostic.ts';
import { type Canvas, type TerminalArea, type TerminalSize, textWidth } from './canvas.ts';
import type { Hint } from './keymap.ts';
import type { Styles } from './styles.ts';
import { lastRows, lastStyledRows, type Transcript, wrap } from './transcript.ts';

interface ConsoleContent {
  readonly transcript: Transcript;
  readonly diagnostics: readonly Diagnostic[];
  readonly caret: boolean;
  readonly scrolled: number;
  /** It shares the window with a picture, so it has a heading. */
  readonly titled: boolean;
}

/** A row's pieces, from the left. */
type Row = readonly (readonly [text: string, style: string])[];

/** Stands for the caret while lines are folded. It takes no room, and nobody can type it. */
const CARET = '\u{e0001}';

/**
 * Draws the output, with the line being typed at its end. Notes and warnings go above it, where
 * they scroll away, and errors below. Returns how far back it is really scrolled.
 */
export function drawConsole(
  canvas: Canvas,
  area: TerminalArea,
  { transcript, diagnostics, caret, scrolled, titled }: ConsoleContent,
  styles: Styles,
): number {
  const { left, columns } = area;
  const [top, height] = titled ? [area.top + 1, area.rows - 1] : [area.top, area.rows];
  canvas.erase(area);
  if (titled) canvas.write(left, area.top, '── Console '.padEnd(columns, '─'), styles.quiet);

  const firstError = diagnostics.findIndex(({ severity }) => severity === 'error');
  const split = firstError < 0 ? diagnostics.length : firstError;
  const rowsOf = (some: readonly Diagnostic[]): Row[] =>
    some.flatMap((each) =>
      wrap(formatDiagnostic(each), columns).map(
        (row): Row => [[row, styles.severities[each.severity]]],
      ),
    );
  const rows = [
    ...rowsOf(diagnostics.slice(0, split)),
    ...outputRows(transcript, columns, height + scrolled, caret, styles),
    ...rowsOf(diagnostics.slice(split)),
  ];
  const back = Math.max(0, Math.min(scrolled, rows.length - height));
  const shown = rows.slice(0, rows.length - back).slice(-height);
  for (const [i, pieces] of shown.entries()) {
    let column = left;
    for (const [text, style] of pieces) {
      column = canvas.write(column, top + i, text, style, left + columns);
      const at = caret && !transcript.screen ? text.indexOf(CARET) : -1;
      if (at < 0) continue;
      const x = Math.min(columns - 1, textWidth(text.slice(0, at)));
      canvas.write(left + x, top + i, [...text.slice(at)][1] ?? ' ', styles.caret);
    }
  }
  return back;
}

function outputRows(
  transcript: Transcript,
  columns: number,
  count: number,
  caret: boolean,
  styles: Styles,
): Row[] {
  if (transcript.screen) {
    const rows = lastStyledRows(transcript.screen, columns, count, caret);
    return rows.map((cells) => cells.map(({ text, style }) => [text, styles.of(style)]));
  }
  const [before, after] = transcript.line;
  const text = caret ? `${transcript.text}${before}${CARET}${after || ' '}` : transcript.text;
  if (!text) return [];
  return lastRows(caret ? text : text.replace(/\n$/, ''), columns, count).map((row) => [[row, '']]);
}

/** Marks a picture's edges where there is room, since it may be as dark as the terminal. */
export function drawEdges(
  canvas: Canvas,
  picture: TerminalArea,
  room: TerminalSize,
  { quiet }: Styles,
): void {
  const { left, top, columns, rows } = picture;
  canvas.write(left, top - 1, '▁'.repeat(columns), quiet);
  if (top + rows < room.rows) canvas.write(left, top + rows, '▔'.repeat(columns), quiet);
  for (let y = top; y < top + rows; y++) {
    if (left > 0) canvas.write(left - 1, y, '▕', quiet);
    canvas.write(left + columns, y, '▏', quiet);
  }
}

/** Lists every key in a box, in as many columns as it takes. */
export function drawHelp(
  canvas: Canvas,
  room: TerminalArea,
  hints: readonly Hint[],
  styles: Styles,
): void {
  const keysWidth = Math.max(...hints.map(([keys]) => textWidth(keys))) + 2;
  const width = keysWidth + Math.max(...hints.map(([, label]) => textWidth(label))) + 2;
  const count = Math.ceil(hints.length / (room.rows - 2));
  const rows = Math.ceil(hints.length / count);
  const inner = Math.min(room.columns - 2, count * width + 2);
  const left = (room.columns - inner - 2) >> 1;
  const top = (room.rows - rows - 2) >> 1;
  canvas.write(left, top, `╭${'─ Keys (^ is Ctrl) '.padEnd(inner, '─')}╮`);
  for (let y = 1; y <= rows; y++) canvas.write(left, top + y, `│${' '.repeat(inner)}│`);
  canvas.write(left, top + rows + 1, `╰${'─'.repeat(inner)}╯`);
  for (const [i, [keys, label]] of hints.entries()) {
    const [x, y] = [left + 3 + Math.floor(i / rows) * width, top + 1 + (i % rows)];
    canvas.write(x, y, keys, styles.key, left + inner);
    canvas.write(x + keysWidth, y, label, '', left + inner);
  }
}

export function drawTooSmall(canvas: Canvas, needs: TerminalSize, styles: Styles): void {
  const { columns, rows } = canvas;
  const sizes = `It is ${columns}x${rows}, and this needs ${needs.columns}x${needs.rows}.`;
  const heading = wrap('The window is too small.', columns);
  const lines = [...heading, ...wrap(`${sizes}\nEnlarge it, or press Ctrl+C to quit.`, columns)];
  const top = Math.max(0, (rows - lines.length) >> 1);
  for (const [i, line] of lines.entries()) {
    const style = i < heading.length ? styles.strong : '';
    canvas.centred({ left: 0, top, columns, rows }, top + i, line, style);
  }
}
