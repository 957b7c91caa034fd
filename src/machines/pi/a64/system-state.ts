/** The processor state, the system registers and the exception model of one core with no MMU. */
import type { Engine } from '../../../engine/index.ts';
import { GenericTimer } from '../arm/generic-timer.ts';
import { type CpuBoard, unsupported } from '../cpu.ts';
import { Flags } from './flags.ts';
import { BANKS, SP } from './registers.ts';
import { IDENTIFICATION, SYSTEM_REGISTERS } from './system-registers.ts';

/** Bits of the processor state, in their places in an SPSR. */
export const MASKS = 0x3c0;
const [OWN_STACK, LEVEL_SHIFT, AARCH32] = [1, 2, 0x10];
/** The bits of FPCR and FPSR that exist. These cores cannot trap floating-point exceptions. */
const [FPCR_BITS, FPSR_BITS] = [0x07c0_0000n, 0x0800_009fn];

/** Where each kind of exception enters, within its group of vectors. */
export const VECTORS = { synchronous: 0, irq: 0x80, fiq: 0x100 };

const NAMES = [...[...SYSTEM_REGISTERS.values()].map(({ name }) => name), 'sp_el3'];
const SLOTS = new Map(NAMES.map((name, i) => [name, i]));
const slotOf = (name: string): number => SLOTS.get(name) as number;

export class SystemState {
  /** The masks, the level and the choice of stack pointer. */
  pstate = 0;
  /** A bit for each level whose vector base the program has set. */
  levelsWithVectors = 0;
  readonly stored = new BigUint64Array(NAMES.length);
  readonly timer: GenericTimer;
  readonly #engine: Engine;
  readonly #board: CpuBoard;
  readonly #flags: Flags;
  readonly #x: BigUint64Array;
  readonly #fpcr: Uint32Array;
  readonly #monitor: BigUint64Array;

  constructor(engine: Engine, board: CpuBoard) {
    this.timer = new GenericTimer(board);
    this.#engine = engine;
    this.#board = board;
    this.#flags = new Flags(
      engine.view(Int32Array, BANKS.flagSource),
      engine.view(BigInt64Array, BANKS.flagOperands),
    );
    this.#x = engine.view(BigUint64Array, BANKS.x);
    this.#fpcr = engine.view(Uint32Array, BANKS.fpcr);
    this.#monitor = engine.view(BigUint64Array, BANKS.monitor);
  }

  get level(): number {
    return (this.pstate >> LEVEL_SHIFT) & 3;
  }

  reset(level: number): void {
    this.timer.reset();
    this.stored.fill(0n);
    this.levelsWithVectors = 0;
    this.pstate = MASKS | (level << LEVEL_SHIFT) | OWN_STACK;
    for (const each of [1, 2, 3]) this.write(`sctlr_el${each}`, 0x30c5_0830n);
  }

  read(name: string): bigint {
    const timed = this.timer.read(name);
    if (timed !== undefined) return timed;
    if (name in IDENTIFICATION) {
      const [a53, a72 = a53] = IDENTIFICATION[name];
      return BigInt(this.#board.part === 'cortex-a72' ? a72 : a53);
    }
    switch (name) {
      case 'nzcv':
        return BigInt(this.#flags.nzcv) << 28n;
      case 'daif':
        return BigInt(this.pstate & MASKS);
      case 'currentel':
        return BigInt(this.level << LEVEL_SHIFT);
      case 'spsel':
        return BigInt(this.pstate & OWN_STACK);
      case 'fpcr':
        return BigInt(this.#fpcr[0]);
      case 'cntfrq_el0':
        return this.stored[slotOf(name)] || BigInt(this.#board.counter.hertz);
      default:
        return name === this.#stackName ? this.#x[SP] : this.stored[slotOf(name)];
    }
  }

  write(name: string, value: bigint): void {
    if (this.timer.write(name, value)) return;
    const low = Number(BigInt.asUintN(32, value));
    if (name.startsWith('sctlr') && low & 1) unsupported('the MMU');
    if (name.startsWith('vbar')) this.levelsWithVectors |= 1 << Number(name.at(-1));
    if (name === 'nzcv') this.#flags.nzcv = low >>> 28;
    else if (name === 'daif') this.pstate = (this.pstate & ~MASKS) | (low & MASKS);
    else if (name === 'spsel') this.#switchTo((this.pstate & ~OWN_STACK) | (low & OWN_STACK));
    else if (name === 'fpcr') this.#fpcr[0] = Number(value & FPCR_BITS);
    else if (name === this.#stackName) this.#x[SP] = value;
    else this.stored[slotOf(name)] = name === 'fpsr' ? value & FPSR_BITS : value;
  }

  /** The level that takes an interrupt now, or undefined if it has to wait. */
  levelFor(line: 'irq' | 'fiq'): number | undefined {
    const [toLevel3, toLevel2, mask] = line === 'irq' ? [2n, 0x10n, 0x80] : [4n, 8n, 0x40];
    const target = this.read('scr_el3') & toLevel3 ? 3 : this.read('hcr_el2') & toLevel2 ? 2 : 1;
    const masked = this.pstate & mask && target === Math.max(this.level, 1);
    return target < this.level || masked ? undefined : target;
  }

  enter(level: number, kind: keyof typeof VECTORS, returnAddress: number): void {
    const group = level > this.level ? 0x400 : this.pstate & OWN_STACK ? 0x200 : 0;
    this.write(`spsr_el${level}`, this.read('nzcv') | BigInt(this.pstate));
    this.write(`elr_el${level}`, BigInt(returnAddress));
    this.#switchTo(MASKS | (level << LEVEL_SHIFT) | OWN_STACK);
    this.#engine.pc = Number(this.read(`vbar_el${level}`) & 0xffff_f800n) + group + VECTORS[kind];
  }

  /** Carries out `eret` and returns its target, unless it is not allowed. */
  leave(): bigint | undefined {
    const { level } = this;
    if (level === 0) return undefined;
    const saved = this.read(`spsr_el${level}`);
    const pstate = Number(saved & 0x3ffn);
    if (pstate & AARCH32) unsupported('32-bit code in a 64-bit image');
    if (((pstate >> LEVEL_SHIFT) & 3) > level) return undefined;
    this.write('nzcv', saved);
    this.#switchTo(pstate);
    this.#monitor[0] = 0n;
    return this.read(`elr_el${level}`);
  }

  get #stackName(): string {
    return `sp_el${this.pstate & OWN_STACK ? this.level : 0}`;
  }

  /** The stack pointer in use is among the general registers, and the others are stored. */
  #switchTo(pstate: number): void {
    this.stored[slotOf(this.#stackName)] = this.#x[SP];
    this.pstate = pstate;
    this.#x[SP] = this.stored[slotOf(this.#stackName)];
  }
}
