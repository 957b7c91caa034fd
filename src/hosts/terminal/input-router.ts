import type { Button } from '../../core/input.ts';
import { KEY_CODES } from '../playback/serial-keys.ts';
import { isFinished, isInPlay, isPaused, isPausedReplay } from '../playback/state.ts';
import { type TerminalKeyEvent, type TerminalMouseEvent, textOf } from './events.ts';
import type { TerminalLayout } from './layout.ts';
import type { TerminalPlayback } from './terminal-playback.ts';

/** In a terminal that reports no releases, a key stays down this long, to bridge its repeats. */
const TAP_MS = 60;
/** In such a terminal, each repeat of the rewind key goes back this far. */
const REWIND_STEP_MS = 100;
/** Play waits this long for the next repeat, since a held key is slow to start repeating. */
const REWIND_WAIT_MS = 700;
const TAP = 'tap';

/** What only the process can do. */
export interface ProcessActions {
  quit(): void;
  suspend(): void;
  redraw(): void;
}

/** Routes keys and the mouse to the machine, its console or the host's own actions. */
export class TerminalInputRouter {
  readonly #playback: TerminalPlayback;
  readonly #layout: TerminalLayout;
  readonly #processActions: ProcessActions;
  /** The kinds of key that have been seen to be released. Any other press is a tap. */
  readonly #kindsWithRelease = new Set<TerminalKeyEvent['kind']>();
  #tapEnds = 0;
  /** The key that is rewinding, and when to stop waiting for its next step. */
  #rewindKey = { code: '', until: 0 };
  #mouseButtons = 0;

  constructor(playback: TerminalPlayback, layout: TerminalLayout, processActions: ProcessActions) {
    this.#playback = playback;
    this.#layout = layout;
    this.#processActions = processActions;
  }

  /** Releases tapped keys, and ends a stepped rewind, once their time is up. */
  tick(): void {
    const playback = this.#playback;
    const now = performance.now();
    playback.isCovered = this.#layout.panel === 'help' || this.#layout.tooSmall;
    if (now >= this.#tapEnds) playback.release(TAP);
    if (now >= this.#rewindKey.until) this.#endSteppedRewind();
    // Send any text that was typed ahead to a program that reads single keys.
    if (this.#layout.wantsKey && playback.transcript.line[0])
      this.#send(playback.transcript.take());
  }

  key(event: TerminalKeyEvent): void {
    const playback = this.#playback;
    const layout = this.#layout;
    const isRewindKey = event.code === this.#rewindKey.code;
    if (event.action === 'release') {
      this.#kindsWithRelease.add(event.kind);
      playback.release(event.code);
      if (isRewindKey) playback.send({ type: 'endRewind' });
      return;
    }
    if (!isRewindKey) this.#endSteppedRewind();
    const isModifier = ['Shift', 'Control', 'Alt'].includes(event.key);
    if (event.alt && !isModifier) return;
    if (event.ctrl && !isModifier) {
      if (!layout.typing || !this.#typeWithCtrl(event.key)) this.#act(event);
    } else if (event.key === 'PageUp' || event.key === 'PageDown') {
      layout.scroll(event.key === 'PageUp' ? 1 : -1);
    } else if (layout.panel === 'help' || layout.tooSmall) {
      if (!isModifier && event.action === 'press') layout.panel = null;
    } else if (layout.panel && event.key === 'Escape') layout.panel = null;
    else if (layout.typing) this.#type(event);
    else this.#play(event);
  }

  mouse({ column, row, pressed, released, wheelX, wheelY }: TerminalMouseEvent): void {
    this.#mouseButtons = (this.#mouseButtons | pressed) & ~released;
    this.#playback.input({
      type: 'pointer',
      ...this.#layout.dotAt(column, row),
      buttons: this.#mouseButtons,
      ...((wheelX !== 0 || wheelY !== 0) && { wheelX, wheelY }),
    });
  }

  #endSteppedRewind(): void {
    const { phase, rewindHeld } = this.#playback.state;
    if (phase === 'rewinding' && !rewindHeld) this.#playback.send({ type: 'endRewind' });
  }

  #play(event: TerminalKeyEvent): void {
    const playback = this.#playback;
    const { keymap, wantsKey } = this.#layout;
    const { state } = playback;
    const live = !isPaused(state) && !isFinished(state);
    // In a replay, Enter and Space pause it, and only the other keys take over.
    const confirms = state.report.watching && (event.key === 'Enter' || event.key === ' ');
    const takesKeys = (live || isPausedReplay(state)) && !confirms;
    const typed = takesKeys ? keymap.typedControl(event.key) : undefined;
    const text = event.key === 'Enter' ? '\n' : textOf(event);
    const button = keymap.buttonOf(event);
    if (typed) this.#press(event, typed.name);
    else if (wantsKey && text) this.#send(text);
    // Q lies beside W, so it never ends a game that is being played.
    else if (event.key === 'q' && !(live && isInPlay(state))) this.#processActions.quit();
    else if (button) this.#button(event, button);
    else this.#act(event);
  }

  #button(event: TerminalKeyEvent, button: Button): void {
    const action = this.#playback.actionOf(button);
    if (typeof action === 'object') this.#press(event, action.name);
    else if (action && event.action !== 'repeat') this.#playback[action]();
  }

  #press({ kind, action, code }: TerminalKeyEvent, control: string): void {
    const held = this.#kindsWithRelease.has(kind);
    // The machine repeats held keys on its own clock.
    if (held && action === 'repeat') return;
    const source = held ? code : TAP;
    this.#playback.release(source);
    this.#playback.press(source, control);
    if (!held) this.#tapEnds = performance.now() + TAP_MS;
  }

  #act(event: TerminalKeyEvent): void {
    const playback = this.#playback;
    const layout = this.#layout;
    const action = layout.keymap.actionOf(event);
    if (action === 'rewind') {
      this.#rewindKey = { code: event.code, until: performance.now() + REWIND_WAIT_MS };
      const stepMs = this.#kindsWithRelease.has(event.kind) ? undefined : REWIND_STEP_MS;
      playback.send({ type: 'rewind', stepMs });
    } else if (!action || event.action === 'repeat') return;
    else if (action === 'pause') playback.togglePause();
    else if (action === 'retry') playback.retry();
    else if (action === 'console' || action === 'help') layout.toggle(action);
    else if (action === 'view') layout.nextView();
    else if (action === 'colours') layout.toggleColours();
    else this.#processActions[action]();
  }

  #type(event: TerminalKeyEvent): void {
    const { transcript, isSerial } = this.#playback;
    const text = textOf(event);
    // Tab closes the console, if it was opened over a picture.
    const closes = event.key === 'Tab' && this.#layout.panel === 'console';
    const code = isSerial && !closes && (text || KEY_CODES[event.key]);
    if (code) this.#send(code);
    else if (text) transcript.type(text);
    else if (event.key === 'Enter') this.#send(`${transcript.take()}\n`);
    else if (/^(F\d|Tab)$/.test(event.key)) this.#act(event);
    else if (event.key === 'Escape') this.#playback.togglePause();
    else transcript.edit(event.key);
  }

  /** Ctrl+U drops the line, and Ctrl+D on an empty one ends the input, as in a shell. */
  #typeWithCtrl(key: string): boolean {
    const { transcript, isSerial } = this.#playback;
    if (isSerial) return false;
    if (key === 'u') transcript.take();
    else if (key !== 'd') return false;
    else if (transcript.line.join('') === '') this.#playback.input({ type: 'eof' });
    return true;
  }

  #send(text: string): void {
    const playback = this.#playback;
    if (!playback.isSerial) playback.transcript.print(text);
    playback.input({ type: 'text', text });
    this.#layout.scrolled = 0;
  }
}
