import * as z from 'zod/mini';
import { hasKeyboard } from '../playback/serial-keys.ts';
import { isFinished, isInPast, isInPlay, isPaused } from '../playback/state.ts';
import { KEYS, type PreferenceDefinition, SAFE_COLOURS } from '../storage/preferences.ts';
import { Canvas, type TerminalArea, type TerminalSize } from './canvas.ts';
import type { ColourEncoder } from './colours.ts';
import { drawFooter, FOOTER_ROWS } from './footer.ts';
import { Keymap } from './keymap.ts';
import { drawConsole, drawEdges, drawHelp, drawTooSmall } from './panels.ts';
import { drawPicture, fits, type PictureRequest, type TerminalPicture } from './picture.ts';
import type { SavedData } from './saved-data.ts';
import { Styles } from './styles.ts';
import type { TerminalPlayback } from './terminal-playback.ts';
import { type TerminalView, VIEWS } from './views.ts';

const MIN_CONSOLE: TerminalSize = { columns: 24, rows: 4 };
/** How long a change of view or palette is announced. */
const ANNOUNCEMENT_MS = 2500;

const VIEW_MESSAGES: Readonly<Record<TerminalView, string>> = {
  auto: 'View: the best fit.',
  blocks: 'View: half blocks.',
  sextants: 'View: sextants, which some fonts lack.',
  braille: 'View: braille.',
};

/** What the window shows: the picture, the console, the footer and any panel over them. */
export class TerminalLayout {
  /** What the player has opened. */
  panel: 'console' | 'help' | null = null;
  /** How many rows the console is scrolled back. */
  scrolled = 0;
  tooSmall = false;
  readonly #playback: TerminalPlayback;
  readonly #saved: SavedData;
  readonly #colours: ColourEncoder;
  readonly #styles: Styles;
  readonly #viewKind: PreferenceDefinition<TerminalView>;
  #view: TerminalView;
  #announcement = { text: '', until: 0 };
  #drawn: { request: PictureRequest; picture: TerminalPicture } | null = null;
  #pictureArea: TerminalArea = { left: 0, top: 0, columns: 0, rows: 0 };
  #consoleRows = 0;

  constructor(
    playback: TerminalPlayback,
    saved: SavedData,
    colours: ColourEncoder,
    view?: TerminalView,
  ) {
    this.#playback = playback;
    this.#saved = saved;
    this.#colours = colours;
    this.#styles = new Styles(colours);
    this.#viewKind = [`view ${playback.name}`, z.enum(VIEWS), 'auto'];
    this.#view = view ?? saved.get(this.#viewKind);
  }

  get keymap(): Keymap {
    return new Keymap(this.#playback.controls, this.#saved.get(KEYS));
  }

  /** Whether the next key goes straight to a program that is waiting for one. */
  get wantsKey(): boolean {
    return this.#takesText && !isPaused(this.#playback.state) && this.#playback.wantsKey;
  }

  /** Whether keys go to the console's line. */
  get typing(): boolean {
    const { frame, controls, hasPicture, wantsKey, isSerial } = this.#playback;
    if (!this.#takesText || this.wantsKey) return false;
    const isAllText = !hasPicture && (isSerial ? hasKeyboard(controls) : controls.length === 0);
    return this.panel === 'console' || isAllText || (frame.status === 'waiting' && !wantsKey);
  }

  get isAnnouncing(): boolean {
    return performance.now() < this.#announcement.until;
  }

  get #takesText(): boolean {
    const { state } = this.#playback;
    const isWatching = state.report.watching && isInPast(state);
    return !isFinished(state) && state.phase !== 'rewinding' && !isWatching;
  }

  toggle(panel: 'console' | 'help'): void {
    this.panel = this.panel === panel ? null : panel;
    this.scrolled = 0;
    // A serial console echoes nothing by itself, so its program has to go on running.
    const isLive = this.panel === 'console' && this.#playback.isSerial;
    if (this.panel && !isLive) this.#playback.autoPause();
  }

  scroll(pages: number): void {
    this.scrolled = Math.max(0, this.scrolled + pages * Math.max(1, this.#consoleRows - 2));
  }

  nextView(): void {
    this.#view = VIEWS[(VIEWS.indexOf(this.#view) + 1) % VIEWS.length];
    this.#saved.set(this.#viewKind, this.#view);
    this.#announce(VIEW_MESSAGES[this.#view]);
  }

  toggleColours(): void {
    const safe = !this.#saved.get(SAFE_COLOURS);
    this.#saved.set(SAFE_COLOURS, safe);
    this.#announce(`The colour-safe palette is ${safe ? 'on' : 'off'}.`);
  }

  /** The screen's dot under the middle of a character, or -1 for both. */
  dotAt(column: number, row: number): { x: number; y: number } {
    const { left, top, columns, rows } = this.#pictureArea;
    const { request, picture } = this.#drawn ?? {};
    const inside = column >= left && column < left + columns && row >= top && row < top + rows;
    if (!inside || !request || !picture || 'needs' in picture) return { x: -1, y: -1 };
    return {
      x: Math.min(request.screen.width - 1, Math.floor((column - left + 0.5) * picture.dots[0])),
      y: Math.min(request.screen.height - 1, Math.floor((row - top + 0.5) * picture.dots[1])),
    };
  }

  draw(size: TerminalSize): Canvas {
    const playback = this.#playback;
    const styles = this.#styles;
    const canvas = new Canvas(size);
    const room = { left: 0, top: 0, columns: size.columns, rows: size.rows - FOOTER_ROWS };
    const picture = this.#picture(room);
    const needs = picture && 'needs' in picture ? picture.needs : MIN_CONSOLE;
    this.tooSmall = !fits(needs, room);
    if (this.tooSmall || (picture && 'needs' in picture)) {
      if (isInPlay(playback.state) && !isPaused(playback.state)) playback.autoPause();
      drawTooSmall(canvas, { ...needs, rows: needs.rows + FOOTER_ROWS }, styles);
      return canvas;
    }

    const { keymap, typing } = this;
    const { state, diagnostics } = playback;
    const consoleArea = picture ? this.#placePicture(canvas, picture.canvas, room) : room;
    if (picture && isPaused(state) && !isInPast(state) && !state.report.watching) {
      const area = this.#pictureArea;
      canvas.centred(area, area.top + (area.rows >> 1), '  PAUSED  ', styles.banner);
    }
    if (consoleArea) {
      const { transcript } = playback;
      const caret = typing || (this.wantsKey && !picture);
      const { scrolled } = this;
      const content = { transcript, diagnostics, caret, scrolled, titled: picture !== null };
      this.scrolled = drawConsole(canvas, consoleArea, content, styles);
      this.#consoleRows = consoleArea.rows;
    }
    if (this.panel === 'help') drawHelp(canvas, room, keymap.allHints(), styles);
    const announcement = this.isAnnouncing ? this.#announcement.text : '';
    const shown = {
      typing,
      announcement,
      hasConsole: consoleArea !== null,
      shrunk: picture?.shrunk,
    };
    drawFooter(canvas, playback, keymap, shown, styles);
    return canvas;
  }

  /** Draws the picture, and returns the console's area: in spare room, or else over the picture. */
  #placePicture(canvas: Canvas, picture: Canvas, room: TerminalArea): TerminalArea | null {
    const { transcript, diagnostics, state } = this.#playback;
    const failed = diagnostics.some(({ severity }) => severity === 'error');
    const toRead = this.panel === 'console' || (failed && state.phase !== 'rewinding');
    const urgent = toRead || this.typing;
    const warned = diagnostics.some(({ severity }) => severity !== 'info');
    const wanted = urgent || warned || transcript.text !== '';
    const beside = {
      ...room,
      left: picture.columns + 2,
      columns: room.columns - picture.columns - 2,
    };
    const below = { ...room, top: picture.rows, rows: room.rows - picture.rows };
    const spare = wanted ? [beside, below].find((area) => fits(MIN_CONSOLE, area)) : undefined;

    const left = spare === beside ? 0 : (room.columns - picture.columns) >> 1;
    const top = spare === below ? 0 : (room.rows - picture.rows) >> 1;
    this.#pictureArea = { left, top, columns: picture.columns, rows: picture.rows };
    canvas.paste(picture, left, top);
    drawEdges(canvas, this.#pictureArea, room, this.#styles);
    const rows = Math.max(MIN_CONSOLE.rows, room.rows >> (toRead ? 1 : 2));
    const roomy = spare && (!toRead || spare.rows >= rows);
    if (roomy) return spare;
    return urgent ? { ...room, top: room.rows - rows, rows } : null;
  }

  /** A picture is drawn again only when something that it depends on has changed. */
  #picture(room: TerminalSize): TerminalPicture | null {
    const { screen, cells, hasPicture } = this.#playback;
    if (!screen || !hasPicture) return null;
    const safeColours = this.#saved.get(SAFE_COLOURS);
    const request = { screen, cells, room, view: this.#view, safeColours };
    const last = this.#drawn?.request;
    const same =
      last?.screen === screen &&
      last.view === request.view &&
      last.safeColours === safeColours &&
      last.room.columns === room.columns &&
      last.room.rows === room.rows;
    if (!this.#drawn || !same)
      this.#drawn = { request, picture: drawPicture(request, this.#colours) };
    return this.#drawn.picture;
  }

  #announce(text: string): void {
    this.#announcement = { text, until: performance.now() + ANNOUNCEMENT_MS };
  }
}
