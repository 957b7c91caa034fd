/**
 * Finds unwinding rules where there is no call-frame information, as in assembly or a raw image.
 * It follows a function to its returns, and keeps each register as a formula of the present ones.
 */
import {
  allEffects,
  BYTES,
  type Effect,
  type Expression,
  integerOf,
  offsetOf,
  specialize,
  targetOf,
} from '../../../engine/index.ts';
import type { Formula, UnwindRule } from '../elf/index.ts';
import type { ControlFlow } from './flow.ts';

const MAX_INSTRUCTIONS = 3000;
const MAX_RULES = 4;
/** The `register` of a formula that is a constant. */
const NONE = -1;

/** What a path has changed: registers by DWARF number, and temporaries and memory by name. */
type State = Map<number | string, Formula | null>;

export class Epilogues {
  readonly #flow: ControlFlow;
  /** DWARF numbers, by place in the register file. */
  readonly #numbers: ReadonlyMap<number, number>;
  readonly #rules = new Map<number, readonly UnwindRule[]>();

  constructor(flow: ControlFlow) {
    this.#flow = flow;
    this.#numbers = new Map(flow.cpu.generalRegisters.map((each, i) => [offsetOf(each), i]));
  }

  /** One for each way of returning, nearest first. */
  rulesAt(pc: number): readonly UnwindRule[] {
    const rules = this.#rules.get(pc) ?? this.#search(pc);
    this.#rules.set(pc, rules);
    return rules;
  }

  #search(pc: number): UnwindRule[] {
    const rules: UnwindRule[] = [];
    const states = new Map<number, State>([[pc, new Map()]]);
    const onJump = (returnAddress: Formula | null, state: State): void => {
      const cfa = this.#formulaOf(this.#flow.cpu.stackPointer, state);
      const registers = [...state].filter(([key]) => typeof key === 'number');
      if (!cfa || !returnAddress || isConstant(returnAddress)) return;
      rules.push({ cfa, returnAddress, registers: new Map(registers) as UnwindRule['registers'] });
    };
    if (this.#flow.callees.has(pc)) {
      // Nothing has been saved yet, which holds even for a function that never returns.
      onJump({ register: this.#flow.cpu.linkRegister, offset: 0 }, new Map());
      return rules;
    }
    for (const [address, before] of states) {
      const step = this.#flow.at(address);
      if (!step || rules.length >= MAX_RULES) continue;
      const state = new Map(before);
      // A call changes only the link register, since handwritten code keeps to no convention.
      if (step.transfer === 'call') state.set(this.#flow.cpu.linkRegister, null);
      else this.#apply(specialize(step.instruction), state, onJump);
      for (const next of step.next) {
        if (!states.has(next) && states.size < MAX_INSTRUCTIONS) states.set(next, state);
      }
    }
    return rules;
  }

  #apply(
    effects: readonly Effect[],
    state: State,
    onJump: (to: Formula | null, state: State) => void,
  ): void {
    const assign = (target: Expression | undefined, formula: Formula | null): void => {
      const key = target && this.#keyOf(target);
      if (key !== undefined) state.set(key, formula);
    };
    for (const effect of effects) {
      if (effect.kind === 'set') assign(effect.target, this.#formulaOf(effect.value, state));
      else if (effect.kind === 'jump') onJump(this.#formulaOf(effect.address, state), state);
      else if (effect.kind === 'store') {
        const address = this.#formulaOf(effect.address, state);
        if (address) state.set(JSON.stringify(address), this.#formulaOf(effect.value, state));
      } else if ('body' in effect) {
        // A conditional return leaves the path that goes on as it was.
        if (effect.body.at(-1)?.kind === 'jump') this.#apply(effect.body, new Map(state), onJump);
        else for (const each of allEffects([effect])) assign(targetOf(each), null);
      } else assign(targetOf(effect), null);
    }
  }

  #keyOf(value: Expression): number | string | undefined {
    if (value.kind === 'register') return this.#numbers.get(offsetOf(value));
    return value.kind === 'temporary' ? value.name : undefined;
  }

  #formulaOf(value: Expression, state: State): Formula | null {
    const { pointerBytes } = this.#flow.cpu;
    if (BYTES[value.type] !== pointerBytes) return null;
    const constant = integerOf(value);
    if (constant !== undefined) {
      return { register: NONE, offset: Number(BigInt.asIntN(8 * pointerBytes, constant)) };
    }
    if (value.kind === 'load') {
      const load = value.size === pointerBytes && this.#formulaOf(value.address, state);
      if (!load || isConstant(load) || 'load' in load) return null;
      const stored = state.get(JSON.stringify(load));
      return stored === undefined ? { load, offset: 0 } : stored;
    }
    if (value.kind === 'apply') {
      const sign = { add: 1, sub: -1 }[value.operator.slice(4)];
      const [base, step] = sign ? value.operands.map((each) => this.#formulaOf(each, state)) : [];
      const isSum = sign && base && step && isConstant(step);
      return isSum ? { ...base, offset: base.offset + sign * step.offset } : null;
    }
    const key = this.#keyOf(value);
    if (key !== undefined && state.has(key)) return state.get(key) ?? null;
    return typeof key === 'number' ? { register: key, offset: 0 } : null;
  }
}

function isConstant(formula: Formula): boolean {
  return 'register' in formula && formula.register === NONE;
}
