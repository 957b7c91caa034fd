/** One Cortex-A53 or Cortex-A72 core on the engine. */
import { type Counter, Engine, type HostFunction } from '../../../engine/index.ts';
import { Sleep } from '../arm/sleep.ts';
import {
  type CpuBoard,
  type Fault,
  fail,
  type PiCpu,
  type RegisterValue,
  unsupported,
} from '../cpu.ts';
import { runExact } from './float/operations.ts';
import { architecture, decode, disassemble, formOf } from './instructions/index.ts';
import { EXCEPTION_CALLS } from './instructions/system.ts';
import { listRegisters, setRegister } from './register-list.ts';
import { BANKS, SP } from './registers.ts';
import { exceptionFor } from './syndrome.ts';
import { featureOf, SYSTEM_REGISTERS } from './system-registers.ts';
import { MASKS, SystemState } from './system-state.ts';

export class A64Core implements PiCpu {
  readonly engine: Engine;
  readonly system: SystemState;
  readonly sleep = new Sleep();
  readonly #board: CpuBoard;
  readonly #x: BigUint64Array;

  constructor(board: CpuBoard) {
    const { ram, devices, mode, codeCache } = board;
    this.#board = board;
    this.engine = new Engine({
      architecture,
      ram: [ram],
      executable: [ram],
      devices,
      // A misaligned pc faults, as a word of zeros does.
      fetch: (address) => decode(address % 4 ? 0 : this.#wordAt(address), address),
      calls: this.#calls(),
      predictCall: (name, [id]) => name === 'mrs' && this.#predictRead(Number(id)),
      faults: {
        unmapped: (access, address) => fail({ kind: 'unmapped', access, address }),
        undefined: (word) => fail({ kind: 'undefined', word }),
        unaligned: (access, address, size) => {
          const alignment = formOf(this.#wordAt(this.engine.pc))?.alignment ?? size;
          if (address % alignment !== 0) board.unaligned(access, address, alignment);
        },
      },
      mode,
      codeCache,
    });
    this.system = new SystemState(this.engine, board);
    this.#x = this.engine.view(BigUint64Array, BANKS.x);
  }

  get asleepUntil(): number {
    return this.sleep.until;
  }

  get timerInterrupts(): number {
    return this.system.timer.interrupts;
  }

  get nextTimerTick(): number {
    return this.system.timer.nextTick;
  }

  get stackPointer(): bigint {
    return this.#x[SP];
  }

  reset(entry: number): void {
    this.engine.registerFile.fill(0);
    this.engine.pc = entry;
    this.system.reset(entry === 0 ? 3 : 2);
    this.sleep.reset();
  }

  interrupt(line: 'irq' | 'fiq'): boolean {
    const level = this.system.levelFor(line);
    this.sleep.interrupt(level !== undefined);
    if (level !== undefined) this.system.enter(level, line, this.engine.pc);
    return level !== undefined;
  }

  deliver(fault: Fault): boolean {
    const { system, engine } = this;
    const exception = exceptionFor(fault, system.level, engine.pc);
    if (!exception || !(system.levelsWithVectors & (1 << exception.level))) return false;
    const { level, syndrome, returnAddress, address } = exception;
    system.write(`esr_el${level}`, BigInt(syndrome));
    if (address !== undefined) system.write(`far_el${level}`, address);
    system.enter(level, 'synchronous', returnAddress);
    return true;
  }

  registers(): RegisterValue[] {
    return listRegisters(this.engine, this.system);
  }

  setRegister(name: string, value: bigint): boolean {
    return setRegister(this.engine, this.system, name, value);
  }

  #calls(): Record<string, HostFunction> {
    // Any of these may let an interrupt in, or move a timer's deadline.
    const write = (name: string, value: bigint): void => {
      this.system.write(name, value);
      this.engine.endBurst();
    };
    const masks = (bits: number): bigint => BigInt((bits << 6) & MASKS);
    return {
      float: runExact,
      mrs: (id: number) => this.system.read(this.#permitted(id, false)),
      msr: (id: number, value: bigint) => write(this.#permitted(id, true), value),
      spsel: (bit: number) => (this.system.level ? write('spsel', BigInt(bit)) : this.#forbid()),
      daifset: (bits: number) => this.system.write('daif', this.system.read('daif') | masks(bits)),
      daifclr: (bits: number) => write('daif', this.system.read('daif') & ~masks(bits)),
      eret: () => {
        const target = this.system.leave() ?? this.#forbid();
        this.sleep.event = true;
        this.engine.endBurst();
        return target;
      },
      ...this.sleep.calls(this.#board, () => this.engine.endBurst()),
      exception: (kind: number, number: number) =>
        fail({ kind: 'call', name: EXCEPTION_CALLS[kind], number }),
      unsupported: () => {
        const { pc } = this.engine;
        unsupported(`the instruction ${disassemble(this.#wordAt(pc), pc)}`);
      },
    };
  }

  /** The name of a system register, if the program may use it so. */
  #permitted(id: number, writes: boolean): string {
    const { name, level, writable } = SYSTEM_REGISTERS.get(id) ?? unsupported(featureOf(id));
    if (writes && !writable) fail({ kind: 'undefined', word: this.#wordAt(this.engine.pc) });
    return level > this.system.level ? this.#forbid() : name;
  }

  #forbid(): never {
    return fail({ kind: 'privileged', word: this.#wordAt(this.engine.pc) });
  }

  /**
   * The flags are not predicted, because a dry run has its own. Nor is the time left to a deadline,
   * because a prediction must never fall.
   */
  #predictRead(id: number): Counter | false {
    const register = SYSTEM_REGISTERS.get(id);
    if (!register || register.level > this.system.level) return false;
    if (/^(nzcv|sp_)|_tval_/.test(register.name)) return false;
    const value = this.system.read(register.name);
    return this.system.timer.counter(register.name) ?? (() => value);
  }

  #wordAt(address: number): number {
    return (this.engine.ram.wordAt(address) ?? 0) >>> 0;
  }
}
