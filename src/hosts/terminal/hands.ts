import type { Button } from '../../core/input.ts';
import { hasStopped } from '../../core/machine.ts';
import { effectOf } from '../situation.ts';
import type { Cabinet } from './cabinet.ts';
import type { Desk } from './desk.ts';
import { type KeyEvent, type MouseEvent, textOf } from './events.ts';

/** Where no release will come, a key is down for this long, which bridges a key's repeats. */
const TAP_MS = 60;
/** There, each repeat of the rewind key goes back this far. */
const REWIND_STEP_MS = 100;
/** Play waits this long for the next one, since a held key is slow to start repeating. */
const REWIND_WAIT_MS = 700;
const TAP = 'tap';

/** What only the process can do. */
export interface Exits {
  quit(): void;
  suspend(): void;
  redraw(): void;
}

/** Routes keys and the mouse to the machine, its console or the host's own actions. */
export class Hands {
  readonly #cabinet: Cabinet;
  readonly #desk: Desk;
  readonly #exits: Exits;
  /** The kinds of key that have been seen to be released. Any other press is a tap. */
  readonly #releasing = new Set<KeyEvent['kind']>();
  #tapEnds = 0;
  /** The key that is rewinding, and when to stop waiting for its next step. */
  #rewinder = { code: '', until: 0 };
  #mouseButtons = 0;

  constructor(cabinet: Cabinet, desk: Desk, exits: Exits) {
    this.#cabinet = cabinet;
    this.#desk = desk;
    this.#exits = exits;
  }

  /** Ends the taps that have had their time. */
  tick(): void {
    const cabinet = this.#cabinet;
    const now = performance.now();
    if (now >= this.#tapEnds) cabinet.holders.release(TAP);
    if (cabinet.rewinding === 'stepped' && now >= this.#rewinder.until) cabinet.stopRewinding();
    // What was typed ahead is not kept from a program that reads single keys.
    if (this.#desk.wantsKey && cabinet.transcript.line[0]) this.#send(cabinet.transcript.take());
  }

  key(event: KeyEvent): void {
    const cabinet = this.#cabinet;
    const desk = this.#desk;
    const isRewinder = event.code === this.#rewinder.code;
    if (event.action === 'release') {
      this.#releasing.add(event.kind);
      cabinet.holders.release(event.code);
      if (isRewinder) cabinet.stopRewinding();
      return;
    }
    if (cabinet.rewinding === 'stepped' && !isRewinder) cabinet.stopRewinding();
    const isModifier = ['Shift', 'Control', 'Alt'].includes(event.key);
    if (event.alt && !isModifier) return;
    if (event.ctrl && !isModifier) {
      if (!desk.typing || !this.#typeWithCtrl(event.key)) this.#act(event);
    } else if (event.key === 'PageUp' || event.key === 'PageDown') {
      desk.scroll(event.key === 'PageUp' ? 1 : -1);
    } else if (desk.panel === 'help' || desk.tooSmall) {
      if (!isModifier && event.action === 'press') desk.panel = null;
    } else if (desk.panel && event.key === 'Escape') desk.panel = null;
    else if (desk.typing) this.#type(event);
    else this.#play(event);
  }

  mouse({ column, row, pressed, released, wheelX, wheelY }: MouseEvent): void {
    this.#mouseButtons = (this.#mouseButtons | pressed) & ~released;
    if (this.#cabinet.paused || this.#cabinet.rewinding) return;
    this.#cabinet.input({
      type: 'pointer',
      ...this.#desk.dotAt(column, row),
      buttons: this.#mouseButtons,
      ...((wheelX !== 0 || wheelY !== 0) && { wheelX, wheelY }),
    });
  }

  #play(event: KeyEvent): void {
    const cabinet = this.#cabinet;
    const { keymap, wantsKey } = this.#desk;
    const { situation } = cabinet;
    const live = !situation.paused && !situation.stuck && !hasStopped(situation);
    // In a replay, Enter and Space pause it, and only the other keys take over.
    const confirms = situation.watching && (event.key === 'Enter' || event.key === ' ');
    const typed = live && !confirms ? keymap.typedControl(event.key) : undefined;
    const text = event.key === 'Enter' ? '\n' : textOf(event);
    const button = keymap.buttonOf(event);
    if (typed) this.#press(event, typed.name);
    else if (wantsKey && text) this.#send(text);
    // Q lies beside W, so it never ends a game that is being played.
    else if (event.key === 'q' && !(live && cabinet.inPlay)) this.#exits.quit();
    else if (button) this.#button(event, button);
    else this.#act(event);
  }

  #button(event: KeyEvent, button: Button): void {
    const cabinet = this.#cabinet;
    const control = cabinet.controls.find((each) => each.button === button);
    const stoppedFor = performance.now() - cabinet.stoppedAt;
    const effect = effectOf(button, cabinet.situation, control !== undefined, stoppedFor);
    if (effect === 'press' && control) this.#press(event, control.name);
    else if (event.action === 'repeat') return;
    else if (effect === 'retry') cabinet.retry();
    else if (effect === 'togglePause') cabinet.togglePause();
  }

  #press({ kind, action, code }: KeyEvent, control: string): void {
    const { holders, rewinding } = this.#cabinet;
    const held = this.#releasing.has(kind);
    // The machine repeats held keys on its own clock.
    if (rewinding || (held && action === 'repeat')) return;
    const holder = held ? code : TAP;
    holders.release(holder);
    holders.press(holder, control);
    if (!held) this.#tapEnds = performance.now() + TAP_MS;
  }

  #act(event: KeyEvent): void {
    const cabinet = this.#cabinet;
    const desk = this.#desk;
    const action = desk.keymap.actionOf(event);
    if (action === 'rewind') {
      this.#rewinder = { code: event.code, until: performance.now() + REWIND_WAIT_MS };
      cabinet.rewind(this.#releasing.has(event.kind) ? undefined : REWIND_STEP_MS);
    } else if (!action || event.action === 'repeat') return;
    else if (action === 'pause') cabinet.togglePause();
    else if (action === 'retry') cabinet.retry();
    else if (action === 'console' || action === 'help') desk.toggle(action);
    else if (action === 'view') desk.nextView();
    else if (action === 'colours') desk.toggleColours();
    else this.#exits[action]();
  }

  #type(event: KeyEvent): void {
    const { transcript } = this.#cabinet;
    const text = textOf(event);
    if (text) transcript.type(text);
    else if (event.key === 'Enter') this.#send(`${transcript.take()}\n`);
    else if (/^(F\d|Tab)$/.test(event.key)) this.#act(event);
    else if (event.key === 'Escape') this.#cabinet.togglePause();
    else transcript.edit(event.key);
  }

  /** Ctrl+U drops the line, and Ctrl+D on an empty one ends the input, as in a shell. */
  #typeWithCtrl(key: string): boolean {
    const { transcript } = this.#cabinet;
    if (key === 'u') transcript.take();
    else if (key !== 'd') return false;
    else if (transcript.line.join('') === '') this.#cabinet.input({ type: 'eof' });
    return true;
  }

  #send(text: string): void {
    const cabinet = this.#cabinet;
    if (cabinet.paused) cabinet.togglePause();
    cabinet.transcript.print(text);
    cabinet.input({ type: 'text', text });
    this.#desk.scrolled = 0;
  }
}
