import type { Engine } from '../../../engine/index.ts';
import type { MipsImage } from '../image.ts';
import { BANKS } from '../instructions/semantics.ts';
import { CAUSE, EPC, EXCEPTION_LEVEL, GP, SP, STATUS, VADDR } from '../registers.ts';
import { CODES, type MipsException } from './exception.ts';

const INITIAL_STATUS = 0xff11;
/** The bits of Cause that outlive an exception. */
const LASTING_CAUSES = 0xffff_fc83;

/** The registers of a MIPS machine, which the engine holds and saves. */
export class MipsCpu {
  readonly #engine: Engine;
  readonly #banks: Readonly<Record<keyof typeof BANKS, Int32Array>>;

  constructor(image: MipsImage, engine: Engine) {
    this.#engine = engine;
    this.#banks = {
      integer: engine.view(Int32Array, BANKS.integer),
      float: engine.view(Int32Array, BANKS.float),
      control: engine.view(Int32Array, BANKS.control),
      flag: engine.view(Int32Array, BANKS.flag),
      hiLo: engine.view(Int32Array, BANKS.hiLo),
    };
    this.pc = image.entry;
    this.registers[GP] = image.layout.globalPointer;
    this.registers[SP] = image.layout.stackPointer;
    this.control[STATUS] = INITIAL_STATUS;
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
    return this.#engine.pc;
  }

  set pc(address: number) {
    this.#engine.pc = address;
  }

  /** A jump has been taken, and its delay slot is still to come. */
  get delayed(): boolean {
    return this.#engine.delayed;
  }

  /** The instructions that the burst under way has finished, or 0 between bursts. */
  get elapsed(): number {
    return this.#engine.elapsed;
  }

  /** Makes the running instruction, if there is one, the last of its burst. */
  endBurst(): void {
    this.#engine.endBurst();
  }

  /** Tells coprocessor 0 of an exception at `pc`. MARS gives some no code, and records nothing. */
  record(exception: MipsException): void {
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
    this.pc = this.#engine.finishDelaySlot() ?? address;
  }
}
