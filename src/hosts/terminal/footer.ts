import { clock } from '../clock.ts';
import { startLabel, statusMessage } from '../playback/prompts.ts';
import { isInPast } from '../playback/state.ts';
import { type Canvas, textWidth } from './canvas.ts';
import type { Hint, Keymap } from './keymap.ts';
import type { Shrunk } from './picture.ts';
import type { Styles } from './styles.ts';
import type { TerminalPlayback } from './terminal-playback.ts';

export const FOOTER_ROWS = 2;
const GAP = 2;

/** What the rest of the window is showing. */
interface FooterContext {
  readonly typing: boolean;
  /** A message that is shown for a short time. */
  readonly announcement: string;
  readonly hasConsole: boolean;
  readonly shrunk?: Shrunk;
}

/** The last two rows: what is going on with the score, and then the keys. */
export function drawFooter(
  canvas: Canvas,
  playback: TerminalPlayback,
  keymap: Keymap,
  shown: FooterContext,
  styles: Styles,
): void {
  const y = canvas.rows - FOOTER_ROWS;
  const title = ` ${cut(playback.title, canvas.columns >> 2)} `;
  const x = canvas.write(0, y, title, styles.banner) + 1;
  const figures = scoreAndTime(playback);
  const right = Math.max(x, canvas.columns - 1 - figures.length);
  canvas.write(x, y, cut(shown.announcement || messageOf(playback, keymap, shown), right - x - 1));
  canvas.write(right, y, figures, styles.strong);

  const always = [keymap.hint('help', shown.typing), keymap.hint('quit')];
  let room = canvas.columns - always.reduce((sum, hint) => sum + widthOfHint(hint), 0);
  const fitting = hintsOf(playback, keymap, shown).filter((hint) => {
    const fits = widthOfHint(hint) <= room;
    if (fits) room -= widthOfHint(hint);
    return fits;
  });
  let column = 1;
  for (const [keys, label] of [...fitting, ...always]) {
    column = canvas.write(column, y + 1, keys, styles.key) + 1;
    column = canvas.write(column, y + 1, label, styles.quiet) + GAP;
  }
}

function messageOf(
  playback: TerminalPlayback,
  keymap: Keymap,
  { hasConsole, shrunk }: FooterContext,
): string {
  const { state, transcript, wantsKey, hasPicture } = playback;
  let { status } = state.report;
  // A game that reads its keys from the console waits between every two, which is not worth saying.
  if (wantsKey && hasPicture) status = 'running';
  if (state.phase === 'failed') status = 'fault';
  const message = statusMessage({ ...state, report: { ...state.report, status } });
  if (message) return message;
  if (!hasConsole && transcript.lastLine) return transcript.lastLine;
  if (!shrunk) return '';
  const size = `${shrunk.whole.columns}x${shrunk.whole.rows + FOOTER_ROWS}`;
  return `At 1/${shrunk.factor} size: enlarge to ${size}, or try ${keymap.keysOf('view')[0]}.`;
}

function scoreAndTime({ frame, state }: TerminalPlayback): string {
  const { standing, rewound, watching, timeMs, endMs } = frame;
  const time = isInPast(state) || watching ? [`${clock(timeMs)}/${clock(endMs)}`] : [];
  if (!standing) return time.join('');
  const score = `Score ${standing.score}${rewound ? ' (rewound)' : ''}`;
  return [...time, score, ...(time.length > 0 ? [] : [`Best ${standing.best}`])].join('  ');
}

/** The key hints, most useful first, since those that do not fit are left out. */
function hintsOf(
  playback: TerminalPlayback,
  keymap: Keymap,
  { typing, hasConsole }: FooterContext,
): Hint[] {
  const { state, diagnostics, transcript, hasPicture } = playback;
  const retry = keymap.hint('retry', typing);
  const rewind = keymap.hint('rewind', typing);
  const [consoleKey] = keymap.hint('console');
  if (typing) {
    const back: Hint[] =
      playback.controls.length > 0 && hasPicture ? [[consoleKey, 'Console']] : [];
    if (playback.isSerial) return [...back, ['PgUp', 'Scroll'], retry, rewind];
    return [['Enter', 'Send'], ...back, ['PgUp', 'Scroll'], retry, rewind, ['^D', 'End input']];
  }
  const step = startLabel(state);
  const count = diagnostics.filter(({ severity }) => severity !== 'info').length;
  const warned = count > 0 && !hasConsole;
  const controls = step ? [] : keymap.controlHints();
  return [
    ...(step ? [[keymap.startKey, step] as const] : []),
    ...(warned ? [[consoleKey, `${count} warning${count > 1 ? 's' : ''}`] as const] : []),
    ...controls.slice(0, 3),
    ...(step ? [] : [keymap.hint('pause')]),
    rewind,
    ...controls.slice(3),
    ...(step?.endsWith('again') ? [] : [retry]),
    ...(!warned && (transcript.text || diagnostics[0]) ? [keymap.hint('console')] : []),
  ];
}

function widthOfHint([keys, label]: Hint): number {
  return textWidth(keys) + 1 + textWidth(label) + GAP;
}

function cut(text: string, columns: number): string {
  if (textWidth(text) <= columns) return text;
  const characters = [...text].slice(0, Math.max(0, columns));
  while (characters.length > 0 && textWidth(characters.join('')) >= columns) characters.pop();
  return columns > 0 ? `${characters.join('')}…` : '';
}
