/**
 * This folder runs cartridges: games written in TypeScript against `src/kit`. A cartridge has no
 * emulated CPU. Its code runs directly, and drives the same device models as firmware does, through
 * one of the boards in `board`.
 */
import { Cells } from '../../core/cells.ts';
import type { Diagnostic } from '../../core/diagnostic.ts';
import { DiagnosticLog } from '../../core/diagnostic-log.ts';
import type { Control, Input } from '../../core/input.ts';
import { type Machine, NEVER, type Standing, type Status } from '../../core/machine.ts';
import type { Screen } from '../../core/screen.ts';
import type { Note } from '../../core/sound.ts';
import { restoreState, type Snapshot, saveState } from '../../core/state.ts';
import { TIMER_HZ } from '../../devices/parts/timer.ts';
import type { Board } from './board/board.ts';

/** A cartridge's running program, shaped like firmware. Its state is saved and restored for it. */
export interface Game {
  /** With it, hosts show the score, keep the best one and offer a retry. */
  readonly standing?: Standing;
  /**
   * One pass of the main loop. The first is at time 0. The next comes when `timer.sleep` is up or,
   * if the pass did not sleep, after the next timer interrupt or change of a control.
   */
  loop(): void;
  /** The timer's interrupt. */
  interrupt?(): void;
  /** The player has stepped away: forget queued presses. */
  cancel?(): void;
  /**
   * Tells a game that draws its best score that Dotcade has corrected it in `standing`. After a
   * rewind `counts` is false, and the game must not raise the score until this is called again.
   */
  showBest?(counts: boolean): void;
  /**
   * Draws the whole picture as cells and text, beginning with `cells.clear`. A terminal that is
   * too small for the dots calls it for each frame. It must change nothing in the game.
   */
  cells?(cells: Cells): void;
}

/** Runs a game's loop and interrupt on its board's time. */
export class CartridgeMachine implements Machine {
  now = 0;
  status: Status = 'running';
  readonly ticksPerSecond = TIMER_HZ;
  readonly instructions = null;
  readonly controls: readonly Control[];
  readonly board: Board;
  readonly log = new DiagnosticLog();
  private readonly game: Game;
  readonly #controlNames: readonly string[];
  readonly #cells = new Cells();
  readonly #explain: (error: unknown) => Diagnostic;

  constructor(
    board: Board,
    game: Game,
    controls: readonly Control[],
    explain = (error: unknown): Diagnostic => ({ severity: 'error', message: String(error) }),
  ) {
    this.#explain = explain;
    this.board = board;
    this.game = game;
    this.controls = Object.freeze(controls);
    this.#controlNames = controls.map(({ name }) => name);
    if (board.timer.alarmAt === NEVER) board.timer.alarmAt = 0;
  }

  get output(): string {
    return this.board.output.text;
  }

  get diagnostics(): readonly Diagnostic[] {
    return this.log.diagnostics;
  }

  get standing(): Standing | null {
    try {
      return this.game.standing ?? null;
    } catch (error) {
      return this.#fail(error);
    }
  }

  run(until: number): void {
    const { timer } = this.board;
    while (this.status === 'running') {
      const due = timer.nextEvent;
      if (due >= until) {
        this.now = Math.max(this.now, until);
        return;
      }
      this.now = due;
      this.#wake(due === timer.interruptAt);
    }
  }

  input(input: Input): void {
    if (this.status !== 'running') return;
    const { board } = this;
    if (input.type === 'cancel') {
      board.cancel();
      this.#callGame((game) => game.cancel?.());
    } else if (input.type === 'best') {
      board.timer.now = Math.max(board.timer.now, this.now);
      this.#callGame((game) => {
        // A game's own kind of standing may not be writable.
        if (game.standing) Reflect.set(game.standing, 'best', input.score);
        game.showBest?.(input.counts);
      });
    } else if (input.type === 'press' || input.type === 'release') {
      const index = this.#controlNames.indexOf(input.control);
      if (index < 0) return;
      board.timer.now = Math.max(board.timer.now, this.now);
      board.setControl(index, input.type === 'press');
      // A loop that does not sleep is polling, so it sees the change at once.
      if (board.timer.alarmAt === NEVER) this.#wake(false);
    }
  }

  screen(): Screen {
    return this.board.screen();
  }

  cells(): Cells | null {
    if (!this.game.cells) return null;
    try {
      this.game.cells(this.#cells);
      return this.#cells;
    } catch (error) {
      return this.#fail(error);
    }
  }

  notes(since: number): Note[] {
    return this.board.speaker.since(since);
  }

  save(): Snapshot {
    return saveState(this);
  }

  restore(snapshot: Snapshot): void {
    restoreState(this, snapshot);
  }

  #wake(interrupted: boolean): void {
    const { timer } = this.board;
    // The board's time runs ahead of the machine's while a pass is busy.
    timer.now = Math.max(timer.now, this.now);
    this.board.pass.now = this.now;
    try {
      if (interrupted) {
        timer.interruptAt += timer.period;
        this.game.interrupt?.();
        if (timer.alarmAt !== NEVER) return;
      }
      timer.alarmAt = NEVER;
      this.game.loop();
      if (this.board.halted) this.status = 'ended';
    } catch (error) {
      this.#fail(error);
    }
  }

  #callGame(call: (game: Game) => void): void {
    try {
      call(this.game);
    } catch (error) {
      this.#fail(error);
    }
  }

  #fail(error: unknown): null {
    this.log.addOnce('fault', () => this.#explain(error));
    this.status = 'fault';
    return null;
  }
}
