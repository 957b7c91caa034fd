/** A board for the toy CPU: 1 GB of RAM, a microsecond counter, an alarm, a serial port and DMA. */
import { isDeepStrictEqual } from 'node:util';
import { expect } from 'vitest';
import { restoreState, saveState } from '../../src/core/state.ts';
import { Engine, Trap } from '../../src/engine/index.ts';
import { assemble, BANKS, decoder, TOY } from './toy-cpu.ts';

export const ORIGIN = 0x8_0000;
export const DEVICES = 0xfe00_0000;
export const [MICROSECONDS, KEY_READY, KEY, ALARM, DMA, BROKEN, STALL] = [0, 4, 8, 12, 16, 20, 24];
const TICKS_PER_MICROSECOND = 15;
const FIRST_COUNT = 2 ** 32 - 300_000;
const NEVER = Number.POSITIVE_INFINITY;

class Fault extends Trap {
  constructor(text) {
    super();
    this.text = text;
  }
}

export class ToyMachine {
  ticks = 0;
  /** Each fault skips its instruction, so that random programs go on. */
  faults = 0;
  lastFault = '';
  /** After a first warning, unaligned accesses are let through. */
  warned = false;
  key = 0;
  alarmAt = NEVER;
  masked = false;
  asleep = false;
  /** The tick by which the burst under way must end. */
  #burstUntil = 0;
  #labels;
  #x;
  #saved;

  constructor(source, mode = 'adaptive', codeCache = undefined) {
    const fault = (text) => {
      throw new Fault(text);
    };
    const ram = { start: 0, end: 2 ** 30 };
    this.engine = new Engine({
      architecture: TOY,
      ram: [ram],
      executable: [ram],
      devices: [this.#devices()],
      fetch: (address) => decoder.decode(this.engine.ram.wordAt(address), address),
      calls: {
        divide: () => fault('division by zero'),
        count: () => BigInt(count(this.now)),
        wfe: () => {
          this.asleep = true;
          this.engine.endBurst();
        },
        unmask: () => {
          this.masked = false;
          this.engine.endBurst();
        },
      },
      predictCall: (name) => name === 'count' && count,
      faults: {
        unmapped: (access, address, size) =>
          fault(`${access} of ${size} at ${address.toString(16)}`),
        unaligned: () => {
          this.warned = true;
          this.engine.memory.checksAlignment = false;
        },
        undefined: (word) => fault(`undefined ${word.toString(16)}`),
      },
      mode,
      codeCache,
    });
    const { bytes, labels } = assemble(source, ORIGIN);
    this.#labels = labels;
    this.#x = this.engine.view(BigUint64Array, BANKS.x);
    this.#saved = this.engine.view(BigUint64Array, BANKS.saved);
    this.engine.ram.write(ORIGIN, bytes);
    this.engine.pc = ORIGIN;
    this.#x[14] = BigInt(DEVICES);
  }

  get x() {
    return this.#x;
  }

  get labels() {
    return this.#labels;
  }

  get now() {
    return this.ticks + this.engine.elapsed;
  }

  run(until) {
    const { engine } = this;
    while (this.ticks < until) {
      if (this.ticks >= this.alarmAt && !this.masked) {
        this.#saved[0] = BigInt(engine.pc);
        engine.pc = this.#labels.interrupt ?? ORIGIN;
        Object.assign(this, { alarmAt: NEVER, masked: true, asleep: false });
      }
      const most = Math.min(until, this.masked ? NEVER : this.alarmAt) - this.ticks;
      const skip = this.asleep
        ? { ticks: most }
        : engine.skipIdleLoop(this.ticks, { ticks: most, instructions: most });
      const passed = skip?.ticks ?? this.#burst(most);
      this.ticks += passed;
    }
  }

  save() {
    return saveState(this);
  }

  restore(snapshot) {
    restoreState(this, snapshot);
    this.engine.memory.checksAlignment = !this.warned;
  }

  #burst(most) {
    this.#burstUntil = this.ticks + most;
    const { started, trap } = this.engine.run(most);
    if (started > 0 && !trap) return started;
    this.faults++;
    this.lastFault = trap?.text ?? `no instruction at ${this.engine.pc.toString(16)}`;
    this.engine.pc = trap && !trap.text.startsWith('undefined') ? this.engine.pc + 4 : ORIGIN;
    return Math.max(1, started);
  }

  #devices() {
    const readings = {
      [MICROSECONDS]: (tick) => FIRST_COUNT + Math.floor(tick / TICKS_PER_MICROSECOND),
      [KEY_READY]: () => Number(this.key !== 0),
    };
    return {
      start: DEVICES,
      end: DEVICES + 4096,
      predict: (address) => readings[address - DEVICES],
      counterAt: (address) =>
        address === DEVICES + MICROSECONDS
          ? {
              ticks: FIRST_COUNT * TICKS_PER_MICROSECOND + this.now,
              ticksPerCount: TICKS_PER_MICROSECOND,
            }
          : undefined,
      load: (address) => {
        if (address !== DEVICES + KEY) return readings[address - DEVICES]?.(this.now) ?? 0;
        const { key } = this;
        this.key = 0;
        return key;
      },
      store: (address, _size, value) => {
        if (address === DEVICES + BROKEN && value % 2) throw new Fault('odd value');
        // DMA copies one word, from the address that is stored to the word before it.
        if (address === DEVICES + DMA && value >= 4)
          this.engine.ram.write(value - 4, this.engine.ram.view(value, 4));
        if (address === DEVICES + STALL) {
          this.ticks += value % 64;
          this.engine.shortenBurst(Math.max(0, this.#burstUntil - this.now - 1));
        }
        if (address !== DEVICES + ALARM) return;
        this.alarmAt = this.now + 1 + value * TICKS_PER_MICROSECOND;
        this.engine.endBurst();
      },
    };
  }
}

/** A counter that goes faster than the instructions do. */
const count = (tick) => Math.floor((tick * 18) / 5);

/** One program on the interpreter and in another mode, to be driven alike. */
export function twins(source, mode, codeCache = undefined) {
  const plain = new ToyMachine(source, 'interpreter');
  const fast = new ToyMachine(source, mode, codeCache);
  const each = (act) => [plain, fast].map(act);
  const run = (until) => {
    each((machine) => machine.run(until));
    const [wanted, seen] = each((machine) => ({
      pc: machine.engine.pc,
      x: [...machine.x],
      fault: machine.lastFault,
    }));
    expect(seen).toEqual(wanted);
    // Vitest's own comparison takes seconds on large typed arrays.
    expect(isDeepStrictEqual(fast.save(), plain.save()), 'same state').toBe(true);
  };
  return { plain, fast, each, run };
}
