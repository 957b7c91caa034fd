/**
 * This folder runs 8051 firmware from a HEX file. `cpu` and `peripherals` are the chip, and `board`
 * wires it to keys, a buzzer and the displays and chips in `parts`. A HEX file does not describe
 * that wiring, so `detect` works it out from the code and from trial runs. `debug` is the debug target.
 * Source becomes firmware through `assembler`, or for C through `keil` and the host's SDCC.
 */
import type { Cells } from '../../core/cells.ts';
import type { Diagnostic } from '../../core/diagnostic.ts';
import type { Control, Input } from '../../core/input.ts';
import type { Machine, Status } from '../../core/machine.ts';
import type { Screen } from '../../core/screen.ts';
import type { Note } from '../../core/sound.ts';
import { restoreState, type Snapshot, saveState } from '../../core/state.ts';
import type { Mcs51Board } from './board/board.ts';
import { RI, SCON } from './cpu/sfr.ts';
import { detectListening } from './detect/listening.ts';

/** Firmware on its board. A tick is a machine cycle. Like a real chip, it never stops. */
export class Mcs51Machine implements Machine {
  readonly board: Mcs51Board;
  /** One for each of the board's keys, in their order. */
  readonly controls: readonly Control[];
  readonly status: Status = 'running';
  readonly standing = null;
  readonly instructionsPerKeyframe = 500_000;

  constructor(board: Mcs51Board, controls: readonly Control[]) {
    this.board = board;
    this.controls = controls;
  }

  get ticksPerSecond(): number {
    return this.board.chip.cyclesPerSecond;
  }

  get now(): number {
    return this.board.now;
  }

  get output(): string {
    return this.board.terminal.text;
  }

  get unreadBytes(): number {
    const { unreceived, sfr } = this.board.chip;
    return unreceived + (sfr[SCON] & RI ? 1 : 0);
  }

  get diagnostics(): readonly Diagnostic[] {
    return this.board.log.diagnostics;
  }

  get instructions(): number {
    return this.board.chip.instructions;
  }

  run(until: number): void {
    this.board.run(until);
  }

  input(input: Input): void {
    const { chip, terminal } = this.board;
    if (input.type === 'text') chip.receive(terminal.encode(input.text, chip.unreceived));
    else if (input.type === 'edit') chip.edit(input);
    else if (input.type === 'cancel') this.board.cancelKeys();
    else if (input.type === 'press' || input.type === 'release') {
      const key = this.controls.findIndex(({ name }) => name === input.control);
      if (key >= 0) this.board.setKey(key, input.type === 'press');
    }
  }

  detectListening(): () => boolean {
    return detectListening(this.board.chip);
  }

  screen(): Screen | null {
    return this.board.screen();
  }

  cells(): Cells | null {
    return this.board.cells();
  }

  notes(since: number): Note[] {
    return this.board.notes.since(since);
  }

  save(): Snapshot {
    return saveState(this.board);
  }

  restore(snapshot: Snapshot): void {
    restoreState(this.board, snapshot);
  }
}
