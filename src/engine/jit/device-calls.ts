/** The way from compiled code to a device. `device-accesses.ts` emits the code that takes it. */
import { type FreeRunningCounter, Trap } from '../bus.ts';
import type { EngineContext } from '../context.ts';
import { COMPILED, COUNTER, COUNTER_SLOTS, COUNTERS, LEFT, TRANSFER } from '../layout.ts';
import { lowBytes } from '../memory.ts';

/** The outcome of a call: the interpreter must make this access. */
export const REFUSED = 0;
const DONE = 1;
/** The access is made, and the region must leave after its instruction. */
export const DONE_AND_LEAVE = 2;

export class DeviceCalls {
  /** Set this when compiled code or an inline cache goes stale, as a device's DMA can make it. */
  regionIsStale = false;
  readonly #context: EngineContext;
  readonly #cells: Int32Array;
  readonly #floats: Float64Array;
  readonly #calledOut: () => void;
  #knowsCounters = true;

  /** `calledOut` is called after each load from a device, as the interpreter calls it. */
  constructor(context: EngineContext, calledOut: () => void) {
    this.#context = context;
    this.#cells = new Int32Array(context.arena.buffer);
    this.#floats = new Float64Array(context.arena.buffer);
    this.#calledOut = calledOut;
  }

  /** What a region imports as `device`. The value goes through `TRANSFER`. */
  readonly call = (signed: number, size: number, isStore: number): number => {
    const cells = this.#cells;
    const address = signed >>> 0;
    const device = this.#context.memory.unhookedDeviceAt(isStore ? 'store' : 'load', address, size);
    if (!device) return REFUSED;
    const left = cells[LEFT / 4];
    this.regionIsStale = false;
    try {
      if (isStore) device.store(address, size, lowBytes(cells[TRANSFER / 4], size));
      else cells[TRANSFER / 4] = device.load(address, size);
    } catch (thrown) {
      // Unwinding would lose the registers, which are in the region's locals.
      if (thrown instanceof Trap) return REFUSED;
      throw thrown;
    }
    if (!isStore) {
      const counter = size === 4 && device.counterAt?.(address);
      if (counter) this.#noteCounter(address, counter);
      this.#calledOut();
    }
    const cutOff = left - cells[LEFT / 4];
    // The device may have shortened the burst. The interpreter counts every instruction that has left
    // the budget as compiled and run, so those that were cut off are taken out of that count here.
    cells[COMPILED / 4] -= cutOff;
    // The region checked that its path fits the old budget, so it cannot go on under a smaller one.
    return cutOff > 0 || this.regionIsStale ? DONE_AND_LEAVE : DONE;
  };

  /** Counters are noted relative to the burst's budget, so this must follow any change to that. */
  forgetCounters(): void {
    if (!this.#knowsCounters) return;
    this.#knowsCounters = false;
    // A slot is emptied by giving it an address that maps to the next slot, which no lookup can match.
    for (let address = 0; address < 4 * COUNTER_SLOTS; address += 4) {
      this.#cells[(slotOf(address) + COUNTER.address) / 4] = address + 4;
    }
  }

  #noteCounter(address: number, { ticks, ticksPerCount }: FreeRunningCounter): void {
    const slot = slotOf(address);
    this.#cells[(slot + COUNTER.address) / 4] = address;
    this.#floats[(slot + COUNTER.ticksAtEnd) / 8] = ticks + this.#cells[LEFT / 4];
    this.#floats[(slot + COUNTER.ticksPerCount) / 8] = ticksPerCount;
    this.#knowsCounters = true;
  }
}

const slotOf = (address: number): number =>
  COUNTERS + ((address >>> 2) & (COUNTER_SLOTS - 1)) * COUNTER.bytes;
