import { setTimeout as sleep } from 'node:timers/promises';
import type { Canvas } from './canvas.ts';
import { InputRouter } from './input-router.ts';
import type { Layout } from './layout.ts';
import type { TerminalPlayback } from './terminal-playback.ts';
import { Tty } from './tty.ts';

const FRAME_MS = 16;
const ENDING_SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT'] as const;
/** Long enough for a signal to have stopped every thread. */
const STOPPING_MS = 50;

/** How play came to an end: the player quit, unless there is a signal or an error. */
export interface Ending {
  readonly signal?: NodeJS.Signals;
  readonly error?: unknown;
}

/** Plays a program in this process's terminal. */
export class TerminalHost {
  readonly #playback: TerminalPlayback;
  readonly #layout: Layout;
  readonly #router: InputRouter;
  readonly #tty: Tty;
  /** What the terminal is showing, where that is known. */
  #shown: Canvas | null = null;
  /** Entering and leaving the terminal take turns. */
  #turns = Promise.resolve();
  #away = false;
  #end: (ending: Ending) => void = () => {};

  constructor(playback: TerminalPlayback, layout: Layout) {
    this.#playback = playback;
    this.#layout = layout;
    this.#router = new InputRouter(playback, layout, {
      quit: () => this.#end({}),
      // As a terminal does, it stops the whole job, which may include npx.
      suspend: () => process.platform !== 'win32' && this.#stepOut(() => this.#stop(0)),
      redraw: () => this.redraw(),
    });
    this.#tty = new Tty(
      {
        key: (event) => this.#router.key(event),
        mouse: (event) => this.#router.mouse(event),
        blur: () => playback.autoPause(),
      },
      () => this.#end({ signal: 'SIGHUP' }),
    );
  }

  /** Whatever ends it, the terminal is as it was by the time this returns. */
  async play(): Promise<Ending> {
    const ended = new Promise<Ending>((resolve) => {
      this.#end = resolve;
    });
    const listeners: [string, (detail: unknown) => void][] = [
      ...ENDING_SIGNALS.map((signal): [string, () => void] => [
        signal,
        () => this.#end({ signal }),
      ]),
      ['uncaughtException', (error) => this.#end({ error })],
      ['SIGTSTP', this.#onStop],
      // Whoever had the terminal meanwhile will have changed its modes.
      ['SIGCONT', () => this.#stepOut(async () => {})],
    ];
    for (const [event, listener] of listeners) process.on(event, listener);
    process.stdout.on('resize', () => this.redraw());
    this.#tty.enter();
    const frames = setInterval(() => this.#frame(), FRAME_MS);

    const ending = await ended;
    clearInterval(frames);
    await this.#turns;
    this.#away = true;
    await this.#tty.leave();
    for (const [event, listener] of listeners) process.off(event, listener);
    return ending;
  }

  redraw(): void {
    this.#shown = null;
  }

  #frame(): void {
    if (this.#away) return;
    this.#playback.send({ type: 'tick' });
    this.#router.tick();
    if (!this.#tty.ready) return;
    const { columns, rows } = process.stdout;
    // A serial line reports no size.
    const canvas = this.#layout.draw({ columns: columns || 80, rows: rows || 24 });
    this.#tty.wantMouse(this.#playback.session.machine.pointer ?? false);
    this.#tty.write(canvas.changesFrom(this.#shown));
    this.#shown = canvas;
  }

  readonly #onStop = (): void => this.#stepOut(() => this.#stop(process.pid));

  /** Gives the terminal back for a while. */
  #stepOut(meanwhile: () => Promise<void>): void {
    if (this.#away) return;
    this.#away = true;
    this.#playback.autoPause();
    this.#turns = this.#turns.then(async () => {
      await this.#tty.leave();
      await meanwhile();
      // The window may have been resized while another job had it.
      if (process.platform !== 'win32') process.kill(process.pid, 'SIGWINCH');
      this.#tty.enter();
      this.redraw();
      this.#away = false;
    });
  }

  async #stop(pid: number): Promise<void> {
    process.off('SIGTSTP', this.#onStop);
    process.kill(pid, 'SIGTSTP');
    await sleep(STOPPING_MS);
    process.on('SIGTSTP', this.#onStop);
  }
}
