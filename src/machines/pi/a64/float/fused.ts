/**
 * Fused multiply-add, which WebAssembly lacks, from ordinary operators. The method is Boldo and
 * Melquiond's, "Emulation of a FMA and correctly-rounded sums" (2008).
 */
import {
  and,
  apply,
  choose,
  constant,
  type Effect,
  type Expression,
  eq,
  lowWord,
  or,
  set,
  shrU,
  sub,
  temporary,
  type Variable,
  when,
  xor,
} from '../../../../engine/index.ts';

type Double = Expression<'f64'>;

export interface Fused {
  readonly steps: Effect[];
  readonly value: Expression;
  /** If this holds, an intermediate result was out of range, and `value` may be wrong. */
  readonly doubtful?: Expression<'i32'>;
}

const double = (value: number): Double => constant('f64', value);
const [plus, minus, times] = ['add', 'sub', 'mul'].map(
  (name) =>
    (a: Double, b: Double): Double =>
      apply('f64', `f64.${name}`, a, b),
);
const magnitude = (value: Double): Double => apply('f64', 'f64.abs', value);
const is = (a: Double, relation: string, b: number): Expression<'i32'> =>
  apply('i32', `f64.${relation}`, a, double(b));
const bitsOf = (value: Double): Expression<'i64'> => apply('i64', 'i64.reinterpret_f64', value);

/** The error of a smaller product could be lost among the subnormal numbers. */
const LEAST_PRODUCT = 1e-270;

class Steps {
  readonly effects: Effect[] = [];
  #count = 0;

  keep(value: Double): Variable & Double {
    const kept = temporary('f64', `fused${this.#count++}`);
    this.effects.push(set(kept, value));
    return kept;
  }

  /** Knuth's TwoSum: the rounded sum, and what the rounding lost. */
  sum(a: Double, b: Double): [Double, Double] {
    const sum = this.keep(plus(a, b));
    const part = this.keep(minus(sum, a));
    return [sum, this.keep(plus(minus(a, minus(sum, part)), minus(b, part)))];
  }

  /** Dekker's product: the rounded product, and what the rounding lost. */
  product(a: Double, b: Double): [Double, Double] {
    const [[a1, a0], [b1, b0]] = [a, b].map((value) => {
      const scaled = this.keep(times(value, double(2 ** 27 + 1)));
      const high = this.keep(minus(scaled, minus(scaled, value)));
      return [high, this.keep(minus(value, high))];
    });
    const product = this.keep(times(a, b));
    const lost = [times(a1, b0), times(a0, b1), times(a0, b0)].reduce(
      plus,
      minus(times(a1, b1), product),
    );
    return [product, this.keep(lost)];
  }

  /** An inexact sum goes to the neighbour whose last bit is set, so rounding it again is harmless. */
  sumToOdd(a: Double, b: Double): Double {
    const [sum, lost] = this.sum(a, b);
    const truncated = sub(bitsOf(sum), shrU(xor(bitsOf(sum), bitsOf(lost)), 63));
    const odd = apply('f64', 'f64.reinterpret_i64', or(truncated, 1));
    return this.keep(choose(is(magnitude(lost), 'gt', 0), odd, sum));
  }
}

/** `c + a * b`. The operands are read more than once. */
export function fusedMultiplyAdd(...operands: Expression[]): Fused {
  const steps = new Steps();
  if (operands[0].type === 'f32') {
    const [a, b, c] = operands.map((each) => steps.keep(apply('f64', 'f64.promote_f32', each)));
    const product = steps.keep(times(a, b));
    const sum = steps.keep(plus(product, c));
    const first = steps.effects.splice(0);
    const odd = steps.sumToOdd(product, c);
    // Rounding twice goes wrong only from halfway between two singles, which has few bits set.
    const mayBeHalfway = eq(and(lowWord(bitsOf(sum)), 0xfff_ffff), 0);
    return {
      steps: [...first, when(mayBeHalfway, ...steps.effects, set(sum, odd))],
      value: apply('f32', 'f32.demote_f64', sum),
    };
  }
  const [a, b, c] = operands as Double[];
  const [product, productLost] = steps.product(a, b);
  const [sum, sumLost] = steps.sum(c, product);
  const rest = steps.sumToOdd(sumLost, productLost);
  // Adding a zero would lose the sign of a zero sum.
  const value = steps.keep(choose(is(rest, 'eq', 0), sum, plus(sum, rest)));
  const underflowed = and(
    is(magnitude(product), 'lt', LEAST_PRODUCT),
    and(is(a, 'ne', 0), is(b, 'ne', 0)),
  );
  const overflowed = is(magnitude(value), 'eq', Number.POSITIVE_INFINITY);
  return { steps: steps.effects, value, doubtful: or(underflowed, overflowed) };
}
