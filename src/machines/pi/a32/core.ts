/** One ARM1176 or Cortex core, in its 32-bit state, on the engine. */
import { Engine, type Instruction, instructionOf, successorsOf } from '../../../engine/index.ts';
import type { InstructionSet } from '../arm/instruction-set.ts';
import { Sleep } from '../arm/sleep.ts';
import {
  BOOT_TAGS,
  type CpuBoard,
  type Fault,
  fail,
  type PiCpu,
  type RegisterValue,
} from '../cpu.ts';
import { callsOf, predictCall } from './calls.ts';
import {
  type A32Exception,
  ALL_MASKS,
  exceptionFor,
  exceptionFrom,
  faultRegisters,
} from './exceptions.ts';
import { holdsFor } from './flags.ts';
import { decodeToRun, TABLES } from './instructions/index.ts';
import { MODE, Modes } from './modes.ts';
import { listRegisters, setRegister } from './register-list.ts';
import { BANKS, PSR, SP } from './registers.ts';
import { SystemControl } from './system-control.ts';

/** The firmware passes the machine type of a Pi in r1, and the address of the boot tags in r2. */
const BOOT_ARGUMENTS = [0, 0xc42, BOOT_TAGS];
/** Course games were loaded over JTAG, on top of a program that had left its stack here. */
const FIRST_STACK = 0x8000;

export class A32Core implements PiCpu {
  readonly engine: Engine;
  readonly modes: Modes;
  readonly control: SystemControl;
  readonly sleep = new Sleep();
  /** The program has not chosen a mode yet. See `useHyp`. */
  inFirstMode = true;
  readonly #board: CpuBoard;
  readonly #table: InstructionSet;
  readonly #r: Uint32Array;

  constructor(board: CpuBoard) {
    const { ram, devices, mode, codeCache } = board;
    const isV6 = board.part === 'arm1176';
    this.#board = board;
    this.#table = TABLES[isV6 ? 6 : 7];
    this.engine = new Engine({
      architecture: this.#table.architecture,
      ram: [ram],
      executable: [ram],
      devices,
      fetch: (address) => this.#fetch(address),
      calls: callsOf(this, board),
      predictCall: (name, [word]) => predictCall(this, name, Number(word)),
      faults: {
        unmapped: (access, address) => fail({ kind: 'unmapped', access, address }),
        undefined: (word) => fail({ kind: 'undefined', word }),
        unaligned: (access, address, size) => {
          if (!isV6 || this.control.checksAlignment) board.unaligned(access, address, size);
        },
      },
      mode,
      codeCache,
    });
    this.modes = new Modes(this.engine);
    this.control = new SystemControl(this.engine, board);
    this.#r = this.engine.view(Uint32Array, BANKS.r);
  }

  get asleepUntil(): number {
    return this.sleep.until;
  }

  get timerInterrupts(): number {
    return this.control.timer.interrupts;
  }

  get nextTimerTick(): number {
    return this.control.timer.nextTick;
  }

  get stackPointer(): bigint {
    return BigInt(this.#r[SP]);
  }

  get skipsNext(): boolean {
    return !holdsFor(this.word >>> 28, this.modes.cpsr >>> 28);
  }

  /** The instruction that is running. */
  get word(): number {
    return this.#wordAt(this.engine.pc);
  }

  reset(entry: number): void {
    this.engine.registerFile.fill(0);
    this.engine.pc = entry;
    this.modes.banked.fill(0);
    this.modes.cpsr = ALL_MASKS | MODE.svc;
    this.#r.set(BOOT_ARGUMENTS);
    this.#r[SP] = FIRST_STACK;
    this.control.reset();
    this.sleep.reset();
    this.inFirstMode = entry !== 0;
  }

  /**
   * Older firmware starts a program in supervisor mode, and newer firmware in Hyp mode. One that
   * reaches for a register of Hyp mode before it has changed mode was written for the newer.
   */
  useHyp(): void {
    if (this.inFirstMode) this.modes.become(MODE.hyp);
    this.inFirstMode = false;
  }

  interrupt(line: 'irq' | 'fiq'): boolean {
    const isTaken = !(this.modes.status & (line === 'irq' ? PSR.irqMask : PSR.fiqMask));
    this.sleep.interrupt(isTaken);
    if (isTaken) this.#enter(exceptionFrom(this.modes.mode, line));
    return isTaken;
  }

  deliver(fault: Fault): boolean {
    const name = exceptionFor(fault, this.modes.mode);
    const exception = name && exceptionFrom(this.modes.mode, name);
    if (!exception || !this.#hasHandler(exception)) return false;
    for (const [register, value] of Object.entries(faultRegisters(fault))) {
      this.control.write(register, value);
    }
    this.#enter(exception);
    return true;
  }

  registers(): RegisterValue[] {
    return listRegisters(this);
  }

  setRegister(name: string, value: bigint): boolean {
    return setRegister(this, name, Number(BigInt.asUintN(32, value)));
  }

  #vectorOf({ mode, vector }: A32Exception): number {
    return this.control.vectorBase(mode) + vector;
  }

  /** Vectors lie at 0 unless they are moved, so only a jump there shows that the program has set one. */
  #hasHandler(exception: A32Exception): boolean {
    const address = this.#vectorOf(exception);
    const { jumps, next, returnsTo } = successorsOf(this.#fetch(address));
    return jumps && next === undefined && returnsTo === undefined;
  }

  #enter(exception: A32Exception): void {
    const { mode, masks, link } = exception;
    this.modes.enter(mode, masks, this.engine.pc + link);
    this.engine.pc = this.#vectorOf(exception);
    this.inFirstMode = false;
  }

  /**
   * Zero is a valid instruction, so a real core runs on through empty memory. Here a zero outside
   * the image faults. So does a jump into the middle of a word, which the architecture leaves
   * unpredictable.
   */
  #fetch(address: number): Instruction {
    const [word, { image }] = [this.#wordAt(address), this.#board];
    const isEmpty = word === 0 && (address < image.start || address >= image.end);
    return isEmpty || address % 4 !== 0
      ? instructionOf(this.#table.architecture, undefined, word, address)
      : decodeToRun(this.#table, word, address);
  }

  #wordAt(address: number): number {
    return (this.engine.ram.wordAt(address) ?? 0) >>> 0;
  }
}
