/**
 * This folder has the boards that a cartridge can run on. Each wires a display and controls to the
 * timer and speaker that `Board`, in this file, gives them all.
 */
import type { Control } from '../../../core/input.ts';
import { BoundedOutput } from '../../../core/output.ts';
import { Random } from '../../../core/random.ts';
import type { Screen } from '../../../core/screen.ts';
import { NoteLog } from '../../../core/sound.ts';
import { Timer } from '../../../devices/parts/timer.ts';

const MAX_OUTPUT = 1_000_000;
const CUT_OFF = `\n[The output stops here, at its limit of ${MAX_OUTPUT} characters.]\n`;

/** What every cartridge's board has. The kinds add a display and controls. */
export abstract class Board {
  readonly timer = new Timer();
  /** When this pass of the loop began. Notes take this time, which a host has always reached. */
  readonly pass = { now: 0 };
  readonly speaker = new NoteLog(this.pass);
  readonly random: Random;
  readonly output = new BoundedOutput({ total: MAX_OUTPUT, cutOffNote: CUT_OFF });
  halted = false;

  constructor(seed: number) {
    this.random = new Random(seed);
  }

  /** Past the limit the game plays on, since printing is mostly for finding a bug. */
  print(text: string): void {
    this.output.add(String(text));
  }

  /** Ends the program once this pass of its loop returns. */
  halt(): void {
    this.halted = true;
  }

  abstract get controls(): readonly Control[];
  abstract screen(): Screen;
  /** Takes a press or release of `controls[index]`. */
  abstract setControl(index: number, down: boolean): void;

  /** Drops presses that the program has not read yet. */
  cancel(): void {}
}
