/**
 * The Pi 4's GIC-400, as one core sees it: the distributor at offset 0x1000 and the CPU interface
 * at 0x2000. Every line is level-sensitive. Groups, targets and software interrupts have no effect.
 */
import type { InterruptSources } from './legacy-interrupts.ts';
import { constant, type Peripheral, type Reading } from './peripheral.ts';

const GICD_CTLR = 0x1000;
const GICD_TYPER = 0x1004;
/** Each of these has a bit for every id, and is followed by the register that clears such bits. */
const GICD_ISENABLER = 0x1100;
const GICD_ISPENDR = 0x1200;
const GICD_ISACTIVER = 0x1300;
const CLEARS = 0x80;
const GICD_IPRIORITYR = 0x1400;
const GICD_END = 0x1d00;
const GICC_CTLR = 0x2000;
const GICC_PMR = 0x2004;
const GICC_IAR = 0x200c;
const GICC_EOIR = 0x2010;
const GICC_HPPIR = 0x2018;

const GROUPS = 8;
const SPURIOUS = 1023;

export class Gic implements Peripheral {
  private distributorControl = 0;
  private cpuControl = 0;
  private priorityMask = 0;
  private readonly enabled = new Int32Array(GROUPS);
  /** The ids that a write has made pending. */
  private readonly forced = new Int32Array(GROUPS);
  private readonly active = new Int32Array(GROUPS);
  /** Priorities, targets and configuration, which read back. */
  private readonly fields = new Uint32Array((GICD_END - GICD_IPRIORITYR) / 4);
  readonly #lines: InterruptSources;

  /** `lines` gives the active ids in groups of 32. */
  constructor(lines: InterruptSources) {
    this.#lines = lines;
  }

  get armed(): boolean {
    return this.distributorControl !== 0 && this.cpuControl !== 0;
  }

  get irq(): boolean {
    return this.#mostUrgent() !== SPURIOUS;
  }

  read(offset: number): number {
    if (offset === GICC_IAR) return this.#acknowledge();
    if (offset === GICC_HPPIR) return this.#mostUrgent();
    if (offset === GICD_CTLR) return this.distributorControl;
    if (offset === GICD_TYPER) return GROUPS - 1;
    if (offset === GICC_CTLR) return this.cpuControl;
    if (offset === GICC_PMR) return this.priorityMask;
    const [bits, group] = [this.#bitsAt(offset), (offset % CLEARS) >> 2];
    if (bits === this.forced) return bits[group] | this.#lines(group);
    return (bits ? bits[group] : this.fields[(offset - GICD_IPRIORITYR) >> 2]) ?? 0;
  }

  write(offset: number, value: number): void {
    const [bits, group] = [this.#bitsAt(offset), (offset % CLEARS) >> 2];
    if (bits) bits[group] = offset & CLEARS ? bits[group] & ~value : bits[group] | value;
    else if (offset === GICD_CTLR) this.distributorControl = value & 3;
    else if (offset === GICC_CTLR) this.cpuControl = value & 3;
    else if (offset === GICC_PMR) this.priorityMask = value & 0xff;
    else if (offset === GICC_EOIR) this.active[(value & 0x3ff) >> 5] &= ~(1 << value);
    else this.fields[(offset - GICD_IPRIORITYR) >> 2] = value;
  }

  predict(offset: number): Reading | undefined {
    return offset === GICC_IAR && this.irq ? undefined : constant(this.read(offset));
  }

  /** Whether the word here has a byte for each id, which may be written alone. */
  static hasByteFields(offset: number): boolean {
    return offset >= GICD_IPRIORITYR && offset < GICD_END;
  }

  #bitsAt(offset: number): Int32Array | undefined {
    const block = offset & ~0xff;
    if (block === GICD_ISENABLER) return this.enabled;
    if (block === GICD_ISPENDR) return this.forced;
    return block === GICD_ISACTIVER ? this.active : undefined;
  }

  #acknowledge(): number {
    const id = this.#mostUrgent();
    if (id === SPURIOUS) return id;
    this.active[id >> 5] |= 1 << id;
    this.forced[id >> 5] &= ~(1 << id);
    return id;
  }

  /** A lower priority is more urgent. It must be below the mask and every active interrupt's. */
  #mostUrgent(): number {
    if (!this.armed) return SPURIOUS;
    const running = idsOf((group) => this.active[group]).map((id) => this.#priorityOf(id));
    let [best, bound] = [SPURIOUS, Math.min(this.priorityMask, ...running)];
    const pending: InterruptSources = (group) =>
      this.enabled[group] && this.enabled[group] & (this.forced[group] | this.#lines(group));
    for (const id of idsOf(pending)) {
      if (this.#priorityOf(id) < bound) [best, bound] = [id, this.#priorityOf(id)];
    }
    return best;
  }

  #priorityOf(id: number): number {
    return (this.fields[id >> 2] >> (8 * (id & 3))) & 0xff;
  }
}

function idsOf(bitsOf: InterruptSources): number[] {
  const ids: number[] = [];
  for (let group = 0; group < GROUPS; group++) {
    for (let bits = bitsOf(group); bits !== 0; bits &= bits - 1) {
      ids.push(32 * group + 31 - Math.clz32(bits & -bits));
    }
  }
  return ids;
}
