/** The processor's modes, their banked registers, and the status register that chooses among them. */
import type { Engine } from '../../../engine/index.ts';
import { THUMB, unsupported } from '../cpu.ts';
import { readFlags, writeFlags } from './flags.ts';
import { BANKS, LINK, PSR, SP } from './registers.ts';

export const MODE = {
  usr: 0x10,
  fiq: 0x11,
  irq: 0x12,
  svc: 0x13,
  mon: 0x16,
  abt: 0x17,
  hyp: 0x1a,
  und: 0x1b,
  sys: 0x1f,
} as const;

export const MODE_NAMES: ReadonlyMap<number, string> = new Map(
  Object.entries(MODE).map(([name, mode]) => [mode, name]),
);

/** The banked registers, by the numbers that `mrs` and `msr` know them by. A dash stands for none. */
export const BANKED_NAMES: readonly string[] = [
  'r8_usr r9_usr r10_usr r11_usr r12_usr sp_usr lr_usr - r8_fiq r9_fiq r10_fiq r11_fiq r12_fiq sp_fiq lr_fiq -',
  'lr_irq sp_irq lr_svc sp_svc lr_abt sp_abt lr_und sp_und - - - - lr_mon sp_mon elr_hyp sp_hyp',
  '- - - - - - - - - - - - - - spsr_fiq -',
  'spsr_irq - spsr_svc - spsr_abt - spsr_und - - - - - spsr_mon - spsr_hyp -',
].flatMap((line) => line.split(' ').map((name) => (name === '-' ? '' : name)));

export const slotOf = (name: string): number => BANKED_NAMES.indexOf(name);

const FIRST_BANKED = 8;

/** For each mode, the slots of its r8 to lr. What it lacks, it shares with user mode. */
const SLOTS: ReadonlyMap<number, readonly number[]> = new Map(
  [...MODE_NAMES].map(([mode, suffix]) => [
    mode,
    ['r8', 'r9', 'r10', 'r11', 'r12', 'sp', 'lr'].map((name) =>
      Math.max(slotOf(`${name}_${suffix}`), slotOf(`${name}_usr`)),
    ),
  ]),
);

export const BIG_ENDIAN = 'big-endian data';

/** The bits of the CPSR that exist, other than N, Z, C and V. */
const STATUS_BITS = 0x080f_01df;

export class Modes {
  /** Those of the current mode are in the engine, and their slots here are stale. */
  readonly banked = new Uint32Array(BANKED_NAMES.length);
  readonly #r: Uint32Array;
  readonly #status: Uint32Array;
  readonly #flags: Int32Array;

  constructor(engine: Engine) {
    this.#r = engine.view(Uint32Array, BANKS.r);
    this.#status = engine.view(Uint32Array, BANKS.status);
    this.#flags = engine.view(Int32Array, BANKS.flags);
  }

  get mode(): number {
    return this.#status[0] & PSR.mode;
  }

  get cpsr(): number {
    return ((readFlags(this.#flags) << 28) | this.#status[0]) >>> 0;
  }

  /** A mode that does not exist leaves the mode as it is. */
  set cpsr(value: number) {
    writeFlags(this.#flags, value >>> 28);
    this.status = value;
  }

  /** The CPSR without N, Z, C and V. */
  get status(): number {
    return this.#status[0];
  }

  set status(value: number) {
    if (value & PSR.thumb) unsupported(THUMB);
    if (value & PSR.bigEndian) unsupported(BIG_ENDIAN);
    const mode = SLOTS.has(value & PSR.mode) ? value & PSR.mode : this.mode;
    if (mode !== this.mode) {
      SLOTS.get(this.mode)?.forEach((slot, i) => {
        this.banked[slot] = this.#r[FIRST_BANKED + i];
      });
      SLOTS.get(mode)?.forEach((slot, i) => {
        this.#r[FIRST_BANKED + i] = this.banked[slot];
      });
    }
    this.#status[0] = (value & STATUS_BITS & ~PSR.mode) | mode;
  }

  /** User and system mode have no SPSR, and read the CPSR for it. */
  get spsr(): number {
    return this.banked[this.#spsrSlot] ?? this.cpsr;
  }

  set spsr(value: number) {
    if (this.#spsrSlot >= 0) this.banked[this.#spsrSlot] = value;
  }

  read(slot: number): number {
    return this.#r[this.#liveIndex(slot)] ?? this.banked[slot];
  }

  write(slot: number, value: number): void {
    const index = this.#liveIndex(slot);
    if (index < 0) this.banked[slot] = value;
    else this.#r[index] = value;
  }

  /** A register as a mode sees it. A mode that does not exist stands for the current one. */
  readIn(mode: number, index: number): number {
    const slot = SLOTS.get(mode)?.[index - FIRST_BANKED];
    return slot === undefined ? this.#r[index] : this.read(slot);
  }

  writeIn(mode: number, index: number, value: number): void {
    const slot = SLOTS.get(mode)?.[index - FIRST_BANKED];
    if (slot === undefined) this.#r[index] = value;
    else this.write(slot, value);
  }

  /** Saves the status and the return address in the mode of an exception, and sets these masks. */
  enter(mode: number, masks: number, returnAddress: number): void {
    const { cpsr } = this;
    this.status = (cpsr & ~PSR.mode) | masks | mode;
    this.spsr = cpsr;
    if (mode === MODE.hyp) this.write(slotOf('elr_hyp'), returnAddress);
    else this.#r[LINK] = returnAddress;
  }

  /** Changes the mode's number, and takes its stack pointer, link register and SPSR along. */
  become(mode: number): void {
    const [{ spsr }, own] = [this, this.#r.slice(SP, LINK + 1)];
    this.status = (this.status & ~PSR.mode) | mode;
    this.#r.set(own, SP);
    this.spsr = spsr;
  }

  get #spsrSlot(): number {
    return slotOf(`spsr_${MODE_NAMES.get(this.mode)}`);
  }

  #liveIndex(slot: number): number {
    const index = SLOTS.get(this.mode)?.indexOf(slot) ?? -1;
    return index < 0 ? index : FIRST_BANKED + index;
  }
}
