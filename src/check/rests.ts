/**
 * Finds the moments at which a program has finished drawing. No one signal serves every program:
 * some sleep after each frame, some leave the display alone while they count or watch the clock,
 * and some draw all the time and pause only to ask for a key.
 */
import { hasStopped, type Machine, msToTicks } from '../core/machine.ts';
import { Picture } from './picture.ts';

/** What the search needs of a driver. */
export interface Runner {
  readonly machine: Machine;
  stopped(): boolean;
  /** Runs some of the way to a tick. */
  advance(until: number): void;
}

export interface Rests {
  /**
   * Runs to the next rest, or to the next whose picture may be a new one. False if tick `until`
   * came first, or the machine stopped.
   */
  seek(until: number, changed: boolean): boolean;
  /** Takes away whatever would slow a plain run. */
  leave(): void;
  /** What it has learnt of the program, which a moment keeps so that a fork runs alike. */
  memory: unknown;
}

const LOOK_MS = 5;
/** Firmware has finished when its picture has stood for this many looks. */
const STILL_LOOKS = 4;

/** For any machine. Without a CPU, or with a display of whole frames, every moment is a rest. */
export class SampledRests implements Rests {
  memory = null;
  readonly #runner: Runner;
  readonly #looks: number;

  constructor(runner: Runner, alwaysWhole: boolean) {
    this.#runner = runner;
    this.#looks = alwaysWhole ? 0 : STILL_LOOKS;
  }

  seek(until: number, changed: boolean): boolean {
    const { machine } = this.#runner;
    let last: Picture | undefined;
    let still = 0;
    const looks = Math.max(this.#looks, changed ? 1 : 0);
    while (still < looks) {
      if (machine.now >= until || this.#runner.stopped()) return false;
      const screen = this.#looks > 0 ? machine.screen() : null;
      if (screen && !last?.equals(screen)) [last, still] = [new Picture(screen), 0];
      else if (++still === looks && this.#looks > 0) break;
      const next = Math.min(until, machine.now + Math.max(1, msToTicks(machine, LOOK_MS)));
      while (machine.now < next && !this.#runner.stopped()) this.#runner.advance(next);
    }
    return !hasStopped(machine);
  }

  leave(): void {}
}
