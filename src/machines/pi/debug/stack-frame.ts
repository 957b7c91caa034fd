/** The registers of a call under way, and how to get those of its caller. */
import type { ReturnPath } from '../../../debug/target.ts';
import { numberIn } from '../../../debug/values.ts';
import { offsetOf } from '../../../engine/index.ts';
import type { PiCpu } from '../cpu.ts';
import type { Formula, FrameState, UnwindRule } from '../elf/index.ts';
import type { PiCode } from './code.ts';
import type { Epilogues } from './epilogues.ts';
import { WORD } from './flow.ts';

/** One machine's CPU, and what is known of its code. */
export interface Unwinding {
  readonly cpu: PiCpu;
  readonly code: PiCode;
  readonly epilogues: Epilogues;
}

/** It reads the machine as it is asked, so it is good only until the machine runs on. */
export class StackFrame implements FrameState {
  /** The next instruction that will run in it. */
  readonly pc: number;
  readonly #context: Unwinding;
  /** The frame that this one has called, and the rule that leads from there to here. */
  readonly #inner: { frame: StackFrame; rule: UnwindRule } | undefined;
  readonly #registers = new Map<number, bigint | undefined>();

  constructor(context: Unwinding, inner?: { frame: StackFrame; rule: UnwindRule }) {
    this.#context = context;
    this.#inner = inner;
    this.pc = inner
      ? Number(inner.frame.#valueOf(inner.rule.returnAddress))
      : context.cpu.engine.pc;
  }

  get isInnermost(): boolean {
    return !this.#inner;
  }

  /** The instruction that it is at, which for an outer frame is a call. */
  get site(): number {
    return this.#inner ? this.pc - WORD : this.pc;
  }

  /** Undefined for a register that the calls inside this one were free to change. */
  readonly register = (number: number): bigint | undefined => {
    const isLost = this.#inner && !this.#context.code.flow.cpu.preserved.includes(number);
    return isLost ? undefined : this.#registerValue(number);
  };

  readonly load = (address: number, size: number): bigint | undefined => {
    const bytes = this.#context.cpu.engine.ram.view(address, size);
    return numberIn((i) => bytes[i], size);
  };

  readonly cfa = (): bigint | undefined => {
    const [rule] = this.#rules();
    return rule && this.#valueOf(rule.cfa);
  };

  /** The first caller that is at a call. */
  caller(): StackFrame | undefined {
    const { code } = this.#context;
    return this.#callers().find(({ site, pc }) => code.at(site)?.returnsTo === pc);
  }

  returns(): ReturnPath[] {
    const stackPointer = this.#stackPointerNumber;
    return this.#callers().map((caller) => ({
      to: caller.pc,
      sp: Number(caller.#registerValue(stackPointer)),
      interrupt: false,
      outer: () => caller.returns(),
    }));
  }

  get #stackPointerNumber(): number {
    return this.#context.code.flow.cpu.dwarfRegisters.indexOf('sp');
  }

  #callers(): StackFrame[] {
    return this.#rules().map((rule) => new StackFrame(this.#context, { frame: this, rule }));
  }

  #rules(): readonly UnwindRule[] {
    const { code, epilogues } = this.#context;
    const rule = code.info?.unwindRuleAt(this.site);
    return rule ? [rule] : epilogues.rulesAt(this.pc);
  }

  #registerValue(number: number): bigint | undefined {
    if (!this.#inner) return this.#liveRegister(number);
    if (!this.#registers.has(number)) {
      const { frame, rule } = this.#inner;
      const formula = number === this.#stackPointerNumber ? rule.cfa : rule.registers.get(number);
      const value = formula === undefined ? frame.#registerValue(number) : frame.#valueOf(formula);
      this.#registers.set(number, value);
    }
    return this.#registers.get(number);
  }

  #liveRegister(number: number): bigint | undefined {
    const { cpu, code } = this.#context;
    const { generalRegisters, dwarfRegisters, pointerBytes } = code.flow.cpu;
    const general = generalRegisters[number];
    if (!general) return cpu.registers().find(({ name }) => name === dwarfRegisters[number])?.value;
    const bytes = cpu.engine.view(Uint8Array, general.bank);
    return numberIn((i) => bytes[offsetOf(general) - general.bank.offset + i], pointerBytes);
  }

  #valueOf(formula: Formula | null): bigint | undefined {
    if (!formula) return undefined;
    const { pointerBytes } = this.#context.code.flow.cpu;
    const base =
      'load' in formula
        ? this.load(Number(this.#valueOf(formula.load)), pointerBytes)
        : this.#registerValue(formula.register);
    const isKnown = base !== undefined && Number.isInteger(formula.offset);
    return isKnown ? BigInt.asUintN(8 * pointerBytes, base + BigInt(formula.offset)) : undefined;
  }
}
