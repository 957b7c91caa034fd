/**
 * Partial evaluation. A form's effects serve every word of that form. Once the word and its address
 * are known, fields become constants, and the cases that this word does not take fall away.
 */
import { computedOf, INSTRUCTION_BYTES, type Instruction } from './architecture.ts';
import { INTEGER_OPERATORS } from './arithmetic.ts';
import {
  BYTES,
  constant,
  type Effect,
  type Expression,
  type Register,
  readField,
  type Variable,
} from './language.ts';
import { hasLoad } from './walk.ts';

export function integerOf(value: Expression): bigint | undefined {
  return value.kind === 'constant' && typeof value.value === 'bigint' ? value.value : undefined;
}

/** A specialized register's place in the register file, or NaN if that depends on other state. */
export function offsetOf({ bank, index, lane, type }: Register): number {
  return bank.offset + Number(integerOf(index)) * bank.size + Number(integerOf(lane)) * BYTES[type];
}

export function isZeroRegister({ bank, index }: Register): boolean {
  return bank.zero === Number(integerOf(index));
}

/** Rebuilds a value with its leaves replaced, and folds what is then constant. Loads are kept. */
export function simplify(value: Expression, replace: (leaf: Expression) => Expression): Expression {
  // Here and below the fields are spelled out, since spreading nodes of many shapes is slow.
  const { kind, type } = value;
  if (kind === 'load') {
    return { kind, type, size: value.size, address: simplify(value.address, replace) };
  }
  if (kind !== 'apply' && kind !== 'helper') return replace(value);
  const operands = value.operands.map((each) => simplify(each, replace));
  if (kind === 'helper') return { kind, type, run: value.run, operands };
  const { operator } = value;
  return fold(value, operator, operands) ?? { kind, type, operator, operands };
}

const ZERO_IS_NEUTRAL = new Set(['add', 'sub', 'or', 'xor', 'shl', 'shr_u', 'shr_s', 'rotr']);
const COMMUTATIVE = new Set(['add', 'or', 'xor', 'and', 'mul']);

function fold(
  { type }: Expression,
  operatorName: string,
  operands: Expression[],
): Expression | undefined {
  const left = operands[0];
  const right = operands[1];
  if (operatorName === 'select') {
    const test = integerOf(operands[2]);
    if (test === undefined || hasLoad(test ? right : left)) return undefined;
    return test ? left : right;
  }
  const operator = INTEGER_OPERATORS.get(operatorName);
  if (!operator) return undefined;
  const { name } = operator;
  const a = integerOf(left);
  const b = right ? integerOf(right) : 0n;
  if (a !== undefined && b !== undefined) {
    const result = operator.evaluate(a, b);
    return result === undefined ? undefined : constant(type, result);
  }
  if (!right) return undefined;
  const rebuilt = (other: string, ...parts: Expression[]): Expression =>
    fold(left, other, parts) ?? { kind: 'apply', type, operator: other, operands: parts };
  if (a !== undefined && COMMUTATIVE.has(name))
    return fold(left, operatorName, [right, left]) ?? rebuilt(operatorName, right, left);
  if (b === 0n && ZERO_IS_NEUTRAL.has(name)) return left;
  if (b === 0n && name === 'and' && !hasLoad(left)) return right;
  // Sums are kept as something plus one constant, which is how the JIT recognises addresses.
  if (b !== undefined && name === 'sub') return rebuilt(`${type}.add`, left, constant(type, -b));
  if (b !== undefined && name === 'add') {
    const [base, offset] = splitSum(left);
    return base === left ? undefined : rebuilt(operatorName, base, constant(type, offset + b));
  }
  const same =
    left.kind === 'register' && right.kind === 'register' && offsetOf(left) === offsetOf(right);
  return same && name === 'eq' ? constant(type, 1) : undefined;
}

/** A simplified value as something plus a signed constant. */
export function splitSum(value: Expression): [base: Expression, offset: bigint] {
  if (value.kind !== 'apply' || value.operator !== `${value.type}.add`) return [value, 0n];
  const offset = integerOf(value.operands[1]);
  if (offset === undefined) return [value, 0n];
  return [value.operands[0], BigInt.asIntN(8 * BYTES[value.type], offset)];
}

/** Whether these effects always end the instruction early, by a jump or an exception. */
export function alwaysLeaves(effects: readonly Effect[]): boolean {
  const last = effects.at(-1);
  if (last?.kind === 'when') return alwaysLeaves(last.body) && alwaysLeaves(last.otherwise);
  return last?.kind === 'jump' || last?.kind === 'resume' || last?.kind === 'raise';
}

export function returnAddressOf({ address, architecture }: Instruction): number {
  return address + (architecture.delaySlots ? 2 : 1) * INSTRUCTION_BYTES;
}

const SPECIALIZED = new WeakMap<Instruction, readonly Effect[]>();

/** What this very instruction does. No field, `computed` or `pc` is left in the result. */
export function specialize(instruction: Instruction): readonly Effect[] {
  let effects = SPECIALIZED.get(instruction);
  if (!effects) {
    effects = new Specializer(instruction).effects(instruction.form?.effects ?? []);
    SPECIALIZED.set(instruction, effects);
  }
  return effects;
}

class Specializer {
  readonly #instruction: Instruction;

  constructor(instruction: Instruction) {
    this.#instruction = instruction;
  }

  /** Adds to `result`, and returns it. */
  effects(effects: readonly Effect[], result: Effect[] = []): Effect[] {
    for (const effect of effects) {
      if (alwaysLeaves(result)) break;
      if (!('test' in effect)) {
        result.push(this.#effect(effect));
        continue;
      }
      const { kind, body, otherwise } = effect;
      const test = this.#value(effect.test);
      const known = kind === 'when' ? integerOf(test) : undefined;
      if (known !== undefined) this.effects(known ? body : otherwise, result);
      else
        result.push({ kind, test, body: this.effects(body), otherwise: this.effects(otherwise) });
    }
    return result;
  }

  #effect(effect: Exclude<Effect, { test: Expression }>): Effect {
    const { kind } = effect;
    switch (kind) {
      case 'set':
        return { kind, target: this.#variable(effect.target), value: this.#value(effect.value) };
      case 'store': {
        const address = this.#value(effect.address);
        return { kind, size: effect.size, address, value: this.#value(effect.value) };
      }
      case 'jump':
      case 'resume':
        return { kind, address: this.#value(effect.address) };
      default: {
        const operands = effect.operands.map((each) => this.#value(each));
        const result = effect.result && this.#variable(effect.result);
        return { kind, name: effect.name, operands, result };
      }
    }
  }

  #variable(variable: Variable): Variable {
    if (variable.kind === 'temporary') return variable;
    const { kind, type, bank, index, lane } = variable;
    return { kind, type, bank, index: this.#value(index), lane: this.#value(lane) };
  }

  #value(value: Expression): Expression {
    return simplify(value, this.#leaf);
  }

  readonly #leaf = (leaf: Expression): Expression => {
    const { word, address, form, computed } = this.#instruction;
    switch (leaf.kind) {
      case 'field':
        return constant('i32', readField(leaf, word));
      case 'computed':
        return constant(leaf.type, computed[form ? computedOf(form).indexOf(leaf.compute) : 0]);
      case 'pc':
        return constant(leaf.type, address);
      case 'returnAddress': {
        const link = constant(leaf.type, returnAddressOf(this.#instruction));
        LINKS.add(link);
        return link;
      }
      case 'register': {
        const register = this.#variable(leaf) as Register;
        return isZeroRegister(register) ? constant(leaf.type, 0) : register;
      }
      default:
        return leaf;
    }
  };
}

const LINKS = new WeakSet<Expression>();

/** Whether a specialized value is the constant that `returnAddress` became. */
export function isReturnAddress(value: Expression): boolean {
  return LINKS.has(value);
}
