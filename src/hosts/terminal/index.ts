/**
 * The terminal host: it plays a program in the terminal, drawing the display with block characters
 * and reading keys and the mouse from escape sequences.
 */

import { setTimeout as sleep } from 'node:timers/promises';
import { needsClock } from '../playback/state.ts';
import type { Canvas } from './canvas.ts';
import { TerminalInputRouter } from './input-router.ts';
import type { TerminalLayout } from './layout.ts';
import type { TerminalPlayback } from './terminal-playback.ts';
import { Tty } from './tty.ts';

const FRAME_MS = 16;
const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;
/** Long enough for a signal to have stopped every thread. */
const STOPPING_MS = 50;

/** How play came to an end: the player quit, unless there is a signal or an error. */
export interface TerminalExit {
  readonly signal?: NodeJS.Signals;
  readonly error?: unknown;
}

/** Plays a program in this process's terminal. */
export class TerminalHost {
  readonly #playback: TerminalPlayback;
  readonly #layout: TerminalLayout;
  readonly #router: TerminalInputRouter;
  readonly #tty: Tty;
  /** What the terminal is showing, where that is known. */
  #shown: Canvas | null = null;
  /** Chains the entering and leaving of the terminal, so that they never overlap. */
  #ttyQueue = Promise.resolve();
  #isReleased = false;
  /** Runs only while time alone can change something. */
  #frames: NodeJS.Timeout | undefined;
  #end: (ending: TerminalExit) => void = () => {};

  constructor(playback: TerminalPlayback, layout: TerminalLayout) {
    this.#playback = playback;
    this.#layout = layout;
    this.#router = new TerminalInputRouter(playback, layout, {
      quit: () => this.#end({}),
      // Like Ctrl+Z in a shell, this stops the whole job, which may include npx.
      suspend: () => process.platform !== 'win32' && this.#releaseTerminal(() => this.#stop(0)),
      redraw: () => this.redraw(),
    });
    this.#tty = new Tty(
      {
        wake: () => this.#wake(),
        key: (event) => this.#router.key(event),
        mouse: (event) => this.#router.mouse(event),
        blur: () => playback.autoPause(),
      },
      () => this.#end({ signal: 'SIGHUP' }),
    );
  }

  /**
   * Plays until the player quits, or a signal or error ends it. The terminal is always restored
   * before this returns.
   */
  async play(): Promise<TerminalExit> {
    const ended = new Promise<TerminalExit>((resolve) => {
      this.#end = resolve;
    });
    const listeners: [string, (detail: unknown) => void][] = [
      ...ENDING_SIGNALS.map((signal): [string, () => void] => [
        signal,
        () => this.#end({ signal }),
      ]),
      ['uncaughtException', (error) => this.#end({ error })],
      ['SIGTSTP', this.#onStop],
      // The shell will have changed the terminal's modes while this process was stopped.
      ['SIGCONT', () => this.#releaseTerminal(async () => {})],
    ];
    for (const [event, listener] of listeners) process.on(event, listener);
    process.stdout.on('resize', () => this.redraw());
    this.#tty.enter();
    this.#wake();

    const ending = await ended;
    this.#sleep();
    await this.#ttyQueue;
    this.#isReleased = true;
    await this.#tty.leave();
    for (const [event, listener] of listeners) process.off(event, listener);
    return ending;
  }

  redraw(): void {
    this.#shown = null;
    this.#wake();
  }

  #wake(): void {
    this.#frames ??= setInterval(() => this.#frame(), FRAME_MS);
  }

  #sleep(): void {
    clearInterval(this.#frames);
    this.#frames = undefined;
  }

  #frame(): void {
    if (this.#isReleased) {
      this.#sleep();
      return;
    }
    this.#playback.send({ type: 'tick' });
    this.#router.tick();
    if (!this.#tty.ready) return;
    const { columns, rows } = process.stdout;
    // Asked before drawing, or an announcement that expires in between would stay on screen.
    const isChanging = needsClock(this.#playback.state) || this.#layout.isAnnouncing;
    // A serial line reports no size.
    const canvas = this.#layout.draw({ columns: columns || 80, rows: rows || 24 });
    this.#tty.wantMouse(this.#playback.session.machine.pointer ?? false);
    this.#tty.write(canvas.changesFrom(this.#shown));
    this.#shown = canvas;
    if (!isChanging) this.#sleep();
  }

  readonly #onStop = (): void => this.#releaseTerminal(() => this.#stop(process.pid));

  /** Restores the terminal, runs `meanwhile`, and then takes the terminal over again. */
  #releaseTerminal(meanwhile: () => Promise<void>): void {
    if (this.#isReleased) return;
    this.#isReleased = true;
    this.#playback.autoPause();
    this.#ttyQueue = this.#ttyQueue.then(async () => {
      await this.#tty.leave();
      await meanwhile();
      // The window may have been resized while another job had it.
      if (process.platform !== 'win32') process.kill(process.pid, 'SIGWINCH');
      this.#tty.enter();
      this.redraw();
      this.#isReleased = false;
    });
  }

  async #stop(pid: number): Promise<void> {
    process.off('SIGTSTP', this.#onStop);
    process.kill(pid, 'SIGTSTP');
    await sleep(STOPPING_MS);
    process.on('SIGTSTP', this.#onStop);
  }
}
