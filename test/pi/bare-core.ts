/** An ARM core with RAM and a counter, and nothing else. */
import { A64 } from '../../src/machines/pi/a64/index.ts';

export const ORIGIN = 0x8_0000;
const COUNTS_PER_TICK = 2;

export class BareCore {
  ticks = 0;
  /** The first that the program had no handler for. */
  fault = null;
  #unaligned = [];

  constructor({
    type = A64,
    mode = 'adaptive',
    ram = { start: 0, end: 2 ** 24 },
    part = 'cortex-a53',
  } = {}) {
    this.cpu = type.create({
      ram,
      image: { start: 0, end: 0 },
      devices: [],
      part,
      counter: {
        hertz: 20_000_000,
        countAt: (tick) => tick * COUNTS_PER_TICK,
        tickOf: (count) => Math.ceil(count / COUNTS_PER_TICK),
      },
      now: () => this.ticks + this.cpu.engine.elapsed,
      unaligned: (...access) => this.#unaligned.push(access),
      mode,
    });
  }

  get unaligned() {
    return this.#unaligned;
  }

  /** Takes bytes, or an array of words. */
  load(image, entry = ORIGIN) {
    this.cpu.engine.ram.write(
      entry,
      Array.isArray(image) ? new Uint8Array(Uint32Array.from(image).buffer) : image,
    );
    this.cpu.reset(entry);
    return this;
  }

  register(name) {
    return this.cpu.registers().find((each) => each.name === name).value;
  }

  /** Runs to a fault or for so many ticks. The generic timers drive the IRQ line. */
  run(ticks = 1e9) {
    const { cpu } = this;
    const until = this.ticks + ticks;
    while (this.ticks < until && !this.fault) {
      if (cpu.timerInterrupts) cpu.interrupt('irq');
      const most = Math.min(until, cpu.nextTimerTick) - this.ticks;
      const skip =
        cpu.asleepUntil > this.ticks
          ? { ticks: Math.min(most, cpu.asleepUntil - this.ticks) }
          : cpu.engine.skipIdleLoop(this.ticks, { ticks: most, instructions: most });
      this.ticks += skip?.ticks ?? this.#burst(most);
    }
    return this;
  }

  #burst(most) {
    const { started, trap } = this.cpu.engine.run(most);
    if (started > 0 && !trap) return started;
    const fault = trap?.fault ?? {
      kind: 'unmapped',
      access: 'fetch',
      address: BigInt(this.cpu.engine.pc),
    };
    if (!this.cpu.deliver(fault)) this.fault = Object.freeze(fault);
    return Math.max(1, started);
  }
}
