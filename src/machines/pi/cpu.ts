/**
 * The interface between the Pi's machine and an ARM core. The core owns the engine, its registers
 * and its exceptions. The machine owns time, the devices and the interrupt controllers.
 */
import {
  type CodeCache,
  type Device,
  type Engine,
  type Instruction,
  type Mode,
  type Range,
  type Register,
  Trap,
} from '../../engine/index.ts';

/** Why an instruction could not be carried out. The pc is still at that instruction. */
export type Fault =
  | { readonly kind: 'undefined'; readonly word: number }
  /** A real board could do it. `feature` is a noun phrase, such as "the MMU". */
  | { readonly kind: 'unsupported'; readonly feature: string }
  /** It is valid, but not at the current exception level or in the current mode. */
  | { readonly kind: 'privileged'; readonly word: number }
  | { readonly kind: 'unmapped'; readonly access: FaultAccess; readonly address: bigint }
  /** An instruction that calls an exception handler, such as `svc` or `brk`, and its immediate. */
  | { readonly kind: 'call'; readonly name: string; readonly number: number };

export type FaultAccess = 'load' | 'store' | 'fetch';

/** What `engine.run` returns as its trap. A device may throw one too. */
export class FaultTrap extends Trap {
  readonly fault: Fault;

  constructor(fault: Fault) {
    super();
    this.fault = fault;
  }
}

/** Features that a 32-bit core lacks, and that a message has advice for. */
export const THUMB = 'Thumb code';
export const VFP = 'floating point (VFP)';
export const NEON = 'vector instructions (NEON)';

export function fail(fault: Fault): never {
  throw new FaultTrap(fault);
}

export function unsupported(feature: string): never {
  return fail({ kind: 'unsupported', feature });
}

/** Where the firmware leaves a 32-bit program its boot tags. */
export const BOOT_TAGS = 0x100;

/** The count behind the generic timer. */
export interface SystemCounter {
  readonly hertz: number;
  /** Never falls as the tick rises. */
  countAt(tick: number): number;
  /** The first tick at which the count is at least this. */
  tickOf(count: number): number;
}

/** What a core is given. It reads `part` and `counter` at each use, so they may be getters. */
export interface CpuBoard {
  /** Instructions may lie anywhere in RAM. */
  readonly ram: Range;
  /** Where the firmware has put the program. */
  readonly image: Range;
  readonly devices: readonly Device[];
  /** The core's name in lower case, such as `cortex-a53`. */
  readonly part: string;
  readonly counter: SystemCounter;
  /** The tick of the running instruction: the machine's ticks plus `engine.elapsed`. */
  now(): number;
  /** Called for an access that a real board would fault on, while `memory.checksAlignment` is set. */
  unaligned(access: 'load' | 'store', address: number, size: number): void;
  /** Called for each `sev`, which is how a program starts the other cores. */
  sendEvent?(): void;
  readonly mode?: Mode;
  readonly codeCache?: CodeCache;
}

export interface RegisterValue {
  readonly name: string;
  /** A heading. The general registers come first. */
  readonly group: string;
  readonly bytes: number;
  /** Unsigned. */
  readonly value: bigint;
  /** The value in words, where that says more than a number does. */
  readonly text?: string;
}

/** One core. Keep it in an ordinary field of the machine, so that it is saved with RAM. */
export interface PiCpu {
  readonly engine: Engine;
  /**
   * No instruction starts before this tick. `wfi` sets it to infinity and `wfe` a millisecond ahead,
   * and both end the burst. `interrupt` wakes the core.
   */
  readonly asleepUntil: number;
  /** The generic timers that are interrupting now, as bits 0 to 3 of the per-core pending register. */
  readonly timerInterrupts: number;
  /** The next tick at which `timerInterrupts` gains a bit, or infinity. */
  readonly nextTimerTick: number;
  readonly stackPointer: bigint;
  /** The next instruction has a condition that fails, where any instruction may have one. */
  readonly skipsNext?: boolean;
  /** Sets the state that the firmware leaves. An image at address 0 starts without the stub. */
  reset(entry: number): void;
  /**
   * Call this between bursts for as long as a line is active. It wakes the core, and returns whether
   * the interrupt was taken. An instruction that unmasks interrupts or sets a timer ends its burst.
   */
  interrupt(line: 'irq' | 'fiq'): boolean;
  /** Enters the program's own handler for a fault. Returns false if it has none, and changes nothing. */
  deliver(fault: Fault): boolean;
  registers(): RegisterValue[];
  /** Sets a register by its name in `registers`. Returns false if it cannot be set. */
  setRegister(name: string, value: bigint): boolean;
}

/** An instruction set, and what tools need to know of it without running it. */
export interface CpuType {
  readonly name: 'A64' | 'A32';
  readonly pointerBytes: 4 | 8;
  /** Where the firmware puts an image, unless config.txt says otherwise. */
  readonly loadAddress: number;
  /** The names of the registers, by their DWARF numbers. */
  readonly dwarfRegisters: readonly (string | undefined)[];
  /** The general registers, by their DWARF numbers. */
  readonly generalRegisters: readonly Register[];
  /** The DWARF numbers of the register that a call sets, and of those that it must leave alone. */
  readonly linkRegister: number;
  readonly preserved: readonly number[];
  /** For use with `specialize`, and with `CallState`. */
  readonly stackPointer: Register;
  create(board: CpuBoard): PiCpu;
  /** For `successorsOf` and `specialize`. */
  decode(word: number, address: number): Instruction;
  /** In GNU syntax. `nameOf` writes an address that the instruction refers to, by default in hex. */
  disassemble(word: number, address: number, nameOf?: (address: number) => string): string;
}
