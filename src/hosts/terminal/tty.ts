import { createWriteStream, writeSync } from 'node:fs';
import type { Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  ESC,
  EventParser,
  type TerminalEvent,
  type TerminalKeyEvent,
  type TerminalMouseEvent,
} from './events.ts';

const CSI = `${ESC}[`;
/** The alternate screen, with no cursor and no wrapping, and reports of focus. */
const ENTER = `${CSI}?1049h${CSI}?25l${CSI}?7l${CSI}?1004h`;
const LEAVE = `${CSI}?2026l${CSI}0m${CSI}?7h${CSI}?1049l${CSI}?25h`;
const ASK_KITTY = `${CSI}?u`;
/** Every terminal answers this query, and does so after all the input that it sent before. */
const ASK_ATTRIBUTES = `${CSI}c`;
/**
 * Asks the kitty protocol for every key with its releases, and then for each key's position and
 * text, which the console needs.
 */
const PUSH_KITTY = `${CSI}>11u${CSI}=20;2u`;
const POP_KITTY = `${CSI}<u`;
const MOUSE_ON = `${CSI}?1003h${CSI}?1006h`;
const MOUSE_OFF = `${CSI}?1003l${CSI}?1006l`;
const FOCUS_OFF = `${CSI}?1004l`;

/** How long an ESC waits for the rest of a sequence. */
const ESCAPE_MS = 50;
/** How long to wait for a terminal that does not answer, or takes no output. */
const REPLY_TIMEOUT_MS = 1000;

export interface TtyListener {
  /** Called before each event, so that a sleeping host draws its result. */
  wake(): void;
  key(event: TerminalKeyEvent): void;
  mouse(event: TerminalMouseEvent): void;
  blur(): void;
}

/** Switches the terminal's modes. Whatever `enter` changes, `leave` puts back. */
export class Tty {
  readonly #listener: TtyListener;
  /**
   * Writes to `process.stdout` block, which would stop the keys when a terminal falls behind. On
   * Windows nothing else will do, since the console reads plain bytes in its own code page.
   */
  readonly #output: Writable =
    process.platform === 'win32'
      ? process.stdout
      : createWriteStream('', { fd: 1, autoClose: false });
  readonly #parser = new EventParser();
  #state: 'outside' | 'inside' | 'leaving' = 'outside';
  #kitty = false;
  #mouse = false;
  #unanswered = 0;
  #answered: (() => void) | undefined;
  #escapeTimer: NodeJS.Timeout | undefined;

  /** `onClosed` is called when the terminal has been closed. */
  constructor(listener: TtyListener, onClosed: () => void) {
    this.#listener = listener;
    this.#output.on('error', onClosed);
    process.stdin.setEncoding('utf8').on('error', onClosed).on('end', onClosed);
    process.stdin.on('data', (text: string) => this.#read(text));
    process.on('exit', () => this.#restoreNow());
  }

  /** Whether a frame may be written: frames are skipped while output is backed up. */
  get ready(): boolean {
    return this.#state === 'inside' && this.#output.writableLength === 0;
  }

  enter(): void {
    if (this.#state !== 'outside') return;
    this.#state = 'inside';
    process.stdin.setRawMode(true).resume();
    this.#unanswered = 1;
    this.write(ENTER + ASK_KITTY + ASK_ATTRIBUTES);
  }

  write(text: string): void {
    if (text !== '') this.#output.write(text);
  }

  /** Mouse reporting stops the user from selecting text, so it is on only when wanted. */
  wantMouse(wanted: boolean): void {
    if (wanted !== this.#mouse) this.write(wanted ? MOUSE_ON : MOUSE_OFF);
    this.#mouse = wanted;
  }

  /** Swallows the input that is on its way, so that no key's release reaches the shell. */
  async leave(): Promise<void> {
    if (this.#state !== 'inside') return;
    this.#state = 'leaving';
    this.#unanswered++;
    this.write(this.#stopReports() + ASK_ATTRIBUTES);
    await this.#withTimeout((done) => {
      this.#answered = done;
    });
    await this.#withTimeout((done) => this.#output.write(LEAVE, done));
    process.stdin.setRawMode(false).pause();
    this.#state = 'outside';
  }

  async #withTimeout(start: (done: () => void) => void): Promise<void> {
    const waiting = new AbortController();
    start(() => waiting.abort());
    await sleep(REPLY_TIMEOUT_MS, null, waiting).catch(() => {});
  }

  /** The process is ending with no time to leave properly. Node itself restores the line's mode. */
  #restoreNow(): void {
    if (this.#state === 'outside') return;
    try {
      writeSync(1, this.#stopReports() + LEAVE);
    } catch {
      // The terminal has gone, so there is nothing to restore.
    }
  }

  /** The alternate screen has its own stack of keyboard modes, so this comes before leaving it. */
  #stopReports(): string {
    const text = (this.#kitty ? POP_KITTY : '') + (this.#mouse ? MOUSE_OFF : '') + FOCUS_OFF;
    this.#kitty = false;
    this.#mouse = false;
    return text;
  }

  #read(text: string): void {
    clearTimeout(this.#escapeTimer);
    for (const event of this.#parser.feed(text)) this.#take(event);
    if (!this.#parser.undecided) return;
    this.#escapeTimer = setTimeout(() => {
      for (const event of this.#parser.settle()) this.#take(event);
    }, ESCAPE_MS);
  }

  #take(event: TerminalEvent): void {
    if (event.type === 'attributes' && --this.#unanswered <= 0) this.#answered?.();
    if (this.#state !== 'inside') return;
    this.#listener.wake();
    if (event.type === 'key') this.#listener.key(event);
    else if (event.type === 'mouse') this.#listener.mouse(event);
    else if (event.type === 'blur') this.#listener.blur();
    else if (event.type === 'kitty' && !this.#kitty) {
      this.#kitty = true;
      this.write(PUSH_KITTY);
    }
  }
}
