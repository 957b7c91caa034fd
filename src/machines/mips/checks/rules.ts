/** The rules for silent mistakes. `values.ts` follows the values that they judge. */
import type { MipsProgramState } from '../explain/program-state.ts';
import { FIELDS, readField } from '../instructions/fields.ts';
import { FLOATS, isReturn, type RegisterUse } from '../instructions/usage.ts';
import { type Range, within } from '../layout.ts';
import { A0, lowestBit, RA, SP, V0 } from '../registers.ts';
import { type DataAccess, overrunOf } from './bounds.ts';
import { LAST_RETURN, STRAYED_FROM, STRAYED_INTO } from './calls.ts';
import type { DataLabel } from './data-labels.ts';
import type { Operation } from './operation.ts';
import { PLAIN, POINTER } from './shadow.ts';
import { type ValueContext, ValueTracker } from './values.ts';

/** System calls that take a number in `$a0`, where an address is a slip. */
const NUMBER_CALLS = [1, 9, 11, 32];
const FLOAT_ARGUMENT_CALLS = [2, 3, 57, 58];
const FLOAT_RESULT_CALLS = [6, 7, 43, 44, 52, 53];
/** A file is often written from several labels at once. */
const WRITE_FILE = 15;
/** Offsets in the device page. */
const DIGITAL_LAB_SIM = { start: 0x10, end: 0x15 };

export interface MistakeOptions {
  /** The memory that a display shows. A program may draw anywhere in it, over any label. */
  readonly display?: Range;
  /** The registers that were never set. If absent, the program is at its start. */
  readonly unset?: readonly number[];
}

/** The bytes that a system call loaded or stored, from one address up. */
export interface Transfer {
  readonly access: 'load' | 'store';
  readonly start: number;
  end: number;
}

export class MistakeRules {
  readonly values: ValueTracker;
  /** The operation that ran last, unless it was a call. */
  private previous = 0;
  readonly #context: ValueContext;
  readonly #display: Range;

  constructor({ cpu, memory }: MipsProgramState, context: ValueContext, options: MistakeOptions) {
    const sp = cpu.registers[SP] >>> 0;
    const zeros = [...cpu.registers, ...cpu.floats, ...cpu.hiLo].flatMap((value, register) =>
      value === 0 && register > 0 ? register : [],
    );
    // Program arguments lie from `$sp` up.
    const isFilled = options.unset !== undefined || memory.peek(sp) !== 0;
    this.values = new ValueTracker(context, options.unset ?? zeros, isFilled ? sp : sp + 4096);
    this.#context = context;
    this.#display = options.display ?? { start: 0, end: 0 };
  }

  /** Judges an operation that has run. `before` has the registers that it needs, as it found them. */
  ran(operation: Operation, before: Int32Array): void {
    const { address, role } = operation;
    const { calls, report } = this.#context;
    const accessed = (before[operation.base] + operation.offset) >>> 0;
    if (operation.startsRoutine && this.previous && before[RA] === calls.get(LAST_RETURN)) {
      calls.set(STRAYED_FROM, this.previous);
      calls.set(STRAYED_INTO, address);
    }
    if (role === 'load' || role === 'store') this.#accessed(operation, role, accessed);
    else if (role === 'divide') {
      const register = readField(FIELDS.rt, operation.instruction.word);
      const origin = register > 1 ? this.values.setAt[register] : 0;
      if (before[register] === 0) report({ kind: 'division by zero', address, register, origin });
    }
    if (operation.discards) report({ kind: 'write to zero', address });
    this.values.follow(operation, accessed, before[SP] >>> 0);
    this.previous = address;
  }

  called(): void {
    this.previous = 0;
  }

  /** A jump through a register has gone somewhere that no call returns to. */
  jumped({ instruction, address: returnAt }: Operation, target: number): void {
    const { calls, report } = this.#context;
    const [address, routine] = [calls.get(STRAYED_FROM), calls.get(STRAYED_INTO)];
    if (address && isReturn(instruction) && (target | 0) === calls.get(LAST_RETURN)) {
      report({ kind: 'no call', address, routine, returnAt });
    }
  }

  syscall(address: number, before: Int32Array, use: RegisterUse, moved: readonly Transfer[]): void {
    const { values } = this;
    const { shadow } = values;
    const service = before[V0];
    for (const transfer of moved) {
      if (service !== WRITE_FILE) this.#transferred(address, before, use.reads, transfer);
      if (transfer.access === 'load') continue;
      for (let at = transfer.start & ~3; at < transfer.end; at += 4) values.fill(at);
    }
    if (NUMBER_CALLS.includes(service)) values.useAsNumber(address, A0);
    for (let rest = use.reads; rest !== 0; rest &= rest - 1) values.use(address, lowestBit(rest));
    if (FLOAT_ARGUMENT_CALLS.includes(service)) values.use(address, FLOATS + 12);
    if (FLOAT_RESULT_CALLS.includes(service)) shadow.tag(FLOATS, PLAIN);
    values.noteUse(use.reads, use.writes, address);
    for (let rest = use.writes | (1 << V0); rest !== 0; rest &= rest - 1) {
      shadow.tag(lowestBit(rest), PLAIN);
    }
    values.setAt[V0] = address;
  }

  #accessed(operation: Operation, access: 'load' | 'store', start: number): void {
    const { address, base, size } = operation;
    const { kinds, origins } = this.values.shadow;
    const label = operation.label ?? this.#pointee(base);
    if (label && (start < label.start || start + size > label.end)) {
      const isIndexed = operation.label ? base !== 0 : kinds[base] === POINTER;
      const origin = operation.label ? 0 : origins[base];
      this.#checkBounds(address, label, { access, start, end: start + size, isIndexed, origin });
    }
    const device = start - this.#context.image.layout.devices.start;
    if (size === 1 && within(DIGITAL_LAB_SIM, device) && !within(this.#display, start)) {
      this.#context.report({ kind: 'Digital Lab Sim', address, device: start });
    }
  }

  #transferred(address: number, before: Int32Array, reads: number, transfer: Transfer): void {
    const { start } = transfer;
    const register = [A0, A0 + 1].find(
      (each) => reads & (1 << each) && before[each] === (start | 0),
    );
    const pointee = register === undefined ? undefined : this.#pointee(register);
    const label = pointee && within(pointee, start) ? pointee : this.#context.labels.at(start);
    const isString = transfer.access === 'load';
    // A string may borrow its zero from what follows, and is still printed as it was meant.
    const end = transfer.end - Number(isString);
    if (!label || end <= label.end) return;
    const origin = label === pointee ? this.values.shadow.origins[register as number] : 0;
    const access = isString ? 'string' : 'input';
    this.#checkBounds(address, label, { access, start, end, isIndexed: true, origin });
  }

  #pointee(register: number): DataLabel | undefined {
    const { shadow } = this.values;
    const { all } = this.#context.labels;
    return shadow.isPointer(register) ? all[shadow.details[register]] : undefined;
  }

  #checkBounds(address: number, label: DataLabel, access: DataAccess): void {
    if (label.start === this.#display.start && within(this.#display, access.start)) return;
    const overrun = overrunOf(this.#context.labels, label, access);
    if (overrun) this.#context.report({ ...overrun, address });
  }
}
