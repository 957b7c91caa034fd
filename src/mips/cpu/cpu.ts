import type { Image } from '../image.ts';
import { RAISED } from '../instructions/semantics.ts';
import { hex } from '../layout.ts';
import { CAUSE, EPC, EXCEPTION_LEVEL, GP, SP, STATUS, VADDR } from '../registers.ts';
import {
  BANKS,
  COMPILED,
  DELAY,
  DELAY_TARGET,
  LAST,
  LEFT,
  PC,
  REGISTERS_END,
  storeAccess,
} from './arena.ts';
import type { Code } from './code.ts';
import { Abandon, CODES, type Exception } from './exception.ts';
import { createInterpreter, type Interpreter } from './interpreter.ts';
import type { Memory } from './memory.ts';

const INITIAL_STATUS = 0xff11;
/** The bits of Cause that outlive an exception. */
const LASTING_CAUSES = 0xffff_fc83;
const ODD_REGISTERS = ['second register', 'first register', 'both registers', 'all registers'];

/** The registers, and bursts of execution. It knows nothing of time. */
export class Cpu {
  /** Every register, as the arena holds them. */
  readonly bytes: Uint8Array;
  readonly #cells: Int32Array;
  readonly #banks: Readonly<Record<keyof typeof BANKS, Int32Array>>;
  readonly #interpret: Interpreter;
  readonly #memory: Memory;
  readonly #regions = new WebAssembly.Table({ element: 'anyfunc', initial: 1 });
  #budget = 0;

  constructor(image: Image, memory: Memory, syscall: () => void) {
    const { buffer } = memory.arena;
    const bank = (offset: number, count: number): Int32Array =>
      new Int32Array(buffer, offset, count);
    this.bytes = new Uint8Array(buffer, 0, REGISTERS_END);
    this.#cells = bank(0, COMPILED / 4 + 1);
    this.#memory = memory;
    this.#banks = {
      integer: bank(BANKS.integer, 32),
      float: bank(BANKS.float, 32),
      control: bank(BANKS.control, 32),
      flag: bank(BANKS.flag, 8),
      hiLo: bank(BANKS.hiLo, 2),
    };
    this.pc = image.entry;
    this.registers[GP] = image.layout.globalPointer;
    this.registers[SP] = image.layout.stackPointer;
    this.control[STATUS] = INITIAL_STATUS;

    this.#interpret = createInterpreter(memory.arena, this.#regions, image.delayedBranching, {
      load: (at, left, size, address) => {
        this.#pause(at, left);
        memory.openWindow('load', address >>> 0);
        return memory.load(address >>> 0, size);
      },
      store: (at, left, size, address, value) => {
        this.#pause(at, left);
        memory.store(address >>> 0, size, value);
        if (!memory.journal.open) memory.openWindow(storeAccess(size), address >>> 0);
        // The search for an idle loop has failed, and every further store would be slow.
        else if (memory.journal.disturbed) this.endBurst();
      },
      syscall: (at, left) => {
        this.#pause(at, left);
        syscall();
      },
      raise: (at, left, raised, detail) => {
        this.#pause(at, left);
        throw new Abandon(this.#describe(raised, detail));
      },
    });
  }

  get registers(): Int32Array {
    return this.#banks.integer;
  }

  /** The bits of `$f0` to `$f31`. */
  get floats(): Int32Array {
    return this.#banks.float;
  }

  get flags(): Int32Array {
    return this.#banks.flag;
  }

  /** Coprocessor 0, by register number. */
  get control(): Int32Array {
    return this.#banks.control;
  }

  /** LO, then HI. */
  get hiLo(): Int32Array {
    return this.#banks.hiLo;
  }

  /** Unsigned. Inside a hook or a system call, and after an exception, that instruction's own. */
  get pc(): number {
    return this.#cells[PC / 4] >>> 0;
  }

  set pc(address: number) {
    this.#cells[PC / 4] = address;
  }

  /** A jump has been taken, and its delay slot is still to come. */
  get delayed(): boolean {
    return this.#cells[DELAY / 4] > 0;
  }

  /** The compiled code that gates lead to. Its first place is never used. */
  get regions(): WebAssembly.Table {
    return this.#regions;
  }

  /** How many instructions of the latest burst ran as compiled code. */
  get compiled(): number {
    return this.#cells[COMPILED / 4];
  }

  /** The address of the latest burst's last instruction, unless that was compiled. */
  get last(): number {
    return this.#cells[LAST / 4] >>> 0;
  }

  /** The instructions that the burst under way has finished, or 0 between bursts. */
  get elapsed(): number {
    return this.#budget > 0 ? this.#budget - this.#cells[LEFT / 4] - 1 : 0;
  }

  /**
   * Starts up to `budget` instructions in `code`, and says how many it did. An abandoned one is the
   * last of them.
   */
  burst(code: Code, budget: number): { started: number; abandoned: Abandon | null } {
    let abandoned: Abandon | null = null;
    this.#budget = budget;
    this.#cells[LEFT / 4] = budget;
    this.#cells[COMPILED / 4] = 0;
    try {
      this.#interpret(code, this.#memory.journal.open);
    } catch (thrown) {
      if (!(thrown instanceof Abandon)) throw thrown;
      abandoned = thrown;
    }
    const started = this.#budget - this.#cells[LEFT / 4];
    this.#budget = 0;
    return { started, abandoned };
  }

  /** Makes the running instruction, if there is one, the last of its burst. */
  endBurst(): void {
    if (this.#budget === 0) return;
    this.#budget -= this.#cells[LEFT / 4];
    this.#cells[LEFT / 4] = 0;
  }

  /** Tells coprocessor 0 of an exception at `pc`. MARS gives some no code, and records nothing. */
  record(exception: Exception): void {
    const { control } = this;
    const { kind } = exception;
    if (kind === 'oddRegister' || kind === 'jumpToZero' || kind === 'fatal') return;
    if ('address' in exception) control[VADDR] = exception.address;
    const cause = kind === 'interrupt' ? exception.cause : CODES[kind] << 2;
    control[CAUSE] = (control[CAUSE] & LASTING_CAUSES) | cause;
    control[EPC] = this.pc;
    control[STATUS] |= EXCEPTION_LEVEL;
  }

  /** As in MARS, a jump whose delay slot raised the exception wins over the handler. */
  enterHandler(address: number): void {
    const cells = this.#cells;
    const landing = cells[DELAY / 4] > 0 && --cells[DELAY / 4] === 0;
    this.pc = landing ? cells[DELAY_TARGET / 4] : address;
  }

  #pause(at: number, left: number): void {
    this.#cells[PC / 4] = at;
    this.#cells[LAST / 4] = at;
    this.#cells[LEFT / 4] = left;
  }

  #describe(index: number, detail: number): Exception {
    const raised = RAISED[index];
    switch (raised) {
      case 'overflow':
        return { kind: raised, text: 'arithmetic overflow' };
      case 'trap':
        return { kind: raised, text: 'trap' };
      case 'break': {
        const code = detail ? `code = ${detail}` : 'no code given';
        return { kind: raised, text: `break instruction executed; ${code}.` };
      }
      case 'oddRegister':
        return { kind: raised, text: `${ODD_REGISTERS[detail]} must be even-numbered` };
      case 'unalignedDoubleLoad':
      case 'unalignedDoubleStore':
        return {
          kind: raised === 'unalignedDoubleLoad' ? 'load' : 'store',
          problem: 'unaligned',
          address: detail >>> 0,
          size: 8,
          text: `address not aligned on doubleword boundary ${hex(detail)}`,
        };
      default:
        return { kind: 'undefined', text: `undefined instruction (${hex(detail)})` };
    }
  }
}
