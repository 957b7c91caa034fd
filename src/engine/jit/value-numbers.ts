/**
 * What is known of integer variables at one point of a basic block: each is a constant, or some
 * unknown value plus a constant. Accesses whose addresses share that value can share a check.
 */
import { INTEGER_OPERATORS } from '../arithmetic.ts';
import { BYTES, constant, type Expression, isInteger, type Variable } from '../language.ts';
import { integerOf, offsetOf, simplify, splitSum } from '../specialize.ts';

/** `offset` plus the unknown value that `number` names. With no number, it is a constant. */
export interface Sum {
  readonly number: number | undefined;
  readonly offset: bigint;
}

const keyOf = (variable: Variable): string =>
  `${variable.type} ${variable.kind === 'temporary' ? variable.name : offsetOf(variable)}`;

function overlap(a: Variable, b: Variable): boolean {
  if (a.kind === 'temporary' || b.kind === 'temporary') return keyOf(a) === keyOf(b);
  return offsetOf(a) < offsetOf(b) + BYTES[b.type] && offsetOf(b) < offsetOf(a) + BYTES[a.type];
}

export class ValueNumbers {
  #known = new Map<string, { variable: Variable; sum: Sum }>();
  /** The numbers of results, by their operators and operands. */
  readonly #results = new Map<string, number>();
  #count = 0;

  clear(): void {
    this.#known.clear();
  }

  /** Replaces variables whose values are known with constants, and folds the result. */
  simplify(value: Expression): Expression {
    return simplify(value, (leaf) => {
      const sum = isVariable(leaf) ? this.#known.get(keyOf(leaf))?.sum : undefined;
      return sum && sum.number === undefined ? constant(leaf.type, sum.offset) : leaf;
    });
  }

  /** `value` must be simplified. */
  sumOf(value: Expression): Sum {
    const known = integerOf(value);
    if (known !== undefined) return { number: undefined, offset: known };
    const [base, offset] = splitSum(value);
    if (!isVariable(base)) return { number: this.#numberOf(base), offset };
    const sum = this.#known.get(keyOf(base))?.sum ?? { number: this.#count++, offset: 0n };
    this.#known.set(keyOf(base), { variable: base, sum });
    return { number: sum.number, offset: sum.offset + offset };
  }

  /** Notes that a variable has been set to a simplified value. */
  set(variable: Variable, value: Expression): void {
    const sum = isInteger(variable.type) ? this.sumOf(value) : undefined;
    this.forget(variable);
    if (sum) this.#known.set(keyOf(variable), { variable, sum });
  }

  forget(variable: Variable): void {
    for (const [key, each] of this.#known) {
      if (overlap(each.variable, variable)) this.#known.delete(key);
    }
  }

  /** Emits code that may not run. What is learnt of variables inside it is then forgotten. */
  conditionally<T>(emit: () => T): T {
    const before = new Map(this.#known);
    const code = emit();
    this.#known = before;
    return code;
  }

  /** The same operator on the same values has the same result, as when two addresses are masked. */
  #numberOf(value: Expression): number {
    if (value.kind !== 'apply' || !INTEGER_OPERATORS.has(value.operator)) return this.#count++;
    const operands = value.operands.map((each) => Object.values(this.sumOf(each)));
    const key = [value.operator, ...operands].join(' ');
    const number = this.#results.get(key) ?? this.#count++;
    this.#results.set(key, number);
    return number;
  }
}

function isVariable(value: Expression): value is Variable {
  return value.kind === 'register' || value.kind === 'temporary';
}
