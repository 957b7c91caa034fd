/** The generic timer of one core: two counts, and four timers that compare a count with a deadline. */
import type { Counter } from '../../../engine/index.ts';
import type { CpuBoard } from '../cpu.ts';

/** In the order of their interrupts. The last compares the virtual count. */
const TIMERS = ['cntps', 'cntp', 'cnthp', 'cntv'];
const VIRTUAL = 3;
const [ENABLED, MASKED, DUE] = [1, 2, 4];

const wrap = (value: bigint): bigint => BigInt.asUintN(64, value);

function parse(name: string): [timer: number, part: string] {
  const [prefix, part] = name.split('_');
  return [TIMERS.indexOf(prefix), part];
}

export class GenericTimer {
  readonly controls = new Uint8Array(TIMERS.length);
  readonly deadlines = new BigUint64Array(TIMERS.length);
  /** How far the virtual count lags behind. */
  readonly offset = new BigInt64Array(1);
  readonly #board: CpuBoard;

  constructor(board: CpuBoard) {
    this.#board = board;
  }

  get interrupts(): number {
    const now = this.#board.now();
    return this.controls.reduce(
      (bits, control, i) => (control === ENABLED && this.#dueAt(i) <= now ? bits | (1 << i) : bits),
      0,
    );
  }

  get nextTick(): number {
    const now = this.#board.now();
    return this.controls.reduce((soonest, control, i) => {
      const tick = control === ENABLED ? this.#dueAt(i) : now;
      return tick > now ? Math.min(soonest, tick) : soonest;
    }, Number.POSITIVE_INFINITY);
  }

  reset(): void {
    this.controls.fill(0);
    this.deadlines.fill(0n);
    this.offset.fill(0n);
  }

  /** A register that rises with time, as a function of the tick. */
  counter(name: string): Counter | undefined {
    if (name === 'cntpct_el0') return (tick) => this.#board.counter.countAt(tick);
    if (name === 'cntvct_el0') return (tick) => this.#count(VIRTUAL, tick);
    const [timer, part] = parse(name);
    if (timer < 0 || part !== 'ctl') return undefined;
    const control = this.controls[timer];
    return (tick) => (control & ENABLED && this.#dueAt(timer) <= tick ? control | DUE : control);
  }

  /** Returns undefined for a register that is not the timer's. */
  read(name: string): bigint | undefined {
    const [counter, now] = [this.counter(name), this.#board.now()];
    if (counter) return wrap(BigInt(counter(now)));
    if (name === 'cntvoff_el2') return wrap(this.offset[0]);
    const [timer, part] = parse(name);
    if (timer < 0) return undefined;
    const deadline = this.deadlines[timer];
    return part === 'cval' ? deadline : BigInt.asUintN(32, deadline - this.#count(timer, now));
  }

  /** Returns whether the register is the timer's. */
  write(name: string, value: bigint): boolean {
    const [timer, part] = parse(name);
    if (name === 'cntvoff_el2') this.offset[0] = value;
    else if (timer < 0) return false;
    else if (part === 'ctl') this.controls[timer] = Number(value & BigInt(ENABLED | MASKED));
    else if (part === 'cval') this.deadlines[timer] = value;
    else this.deadlines[timer] = this.#count(timer, this.#board.now()) + BigInt.asIntN(32, value);
    return true;
  }

  #count(timer: number, tick: number): bigint {
    return BigInt(this.#board.counter.countAt(tick)) - (timer === VIRTUAL ? this.offset[0] : 0n);
  }

  #dueAt(timer: number): number {
    const count = Number(this.deadlines[timer] + (timer === VIRTUAL ? this.offset[0] : 0n));
    return count > Number.MAX_SAFE_INTEGER
      ? Number.POSITIVE_INFINITY
      : this.#board.counter.tickOf(count);
  }
}
