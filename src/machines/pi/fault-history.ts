import { hashNumbers } from '../../core/hash.ts';
import type { Engine } from '../../engine/index.ts';
import type { Fault } from './cpu.ts';

/** A handler that faults itself moves its stack each time, so the registers never quite repeat. */
const MOST_REPEATS = 1000;

/** Notes a program's faults, to tell when its own exception handler is stuck on one. */
export class FaultHistory {
  first: Fault | null = null;
  lastTick = Number.NEGATIVE_INFINITY;
  private lastPc = -1;
  private lastRegisters = 0;
  private repeats = 0;

  /** Notes a fault. Returns whether the handler has failed to get the program past the last one. */
  add(fault: Fault, { pc, registerFile }: Engine, tick: number): boolean {
    const registers = hashNumbers(registerFile);
    this.repeats = pc === this.lastPc ? this.repeats + 1 : 0;
    const isStuck = this.repeats >= (registers === this.lastRegisters ? 1 : MOST_REPEATS);
    this.first ??= Object.freeze(fault);
    [this.lastPc, this.lastRegisters, this.lastTick] = [pc, registers, tick];
    return isStuck;
  }
}
