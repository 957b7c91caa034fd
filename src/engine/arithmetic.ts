/** WebAssembly's integer operators on unsigned bigints, for constant folding and dry runs. */

type Operation = (a: bigint, b: bigint, bits: number) => bigint | boolean | undefined;

const signed = (value: bigint, bits: number): bigint => BigInt.asIntN(bits, value);
const count = (value: bigint, bits: number): bigint => value & BigInt(bits - 1);

const OPERATIONS: Readonly<Record<string, Operation>> = {
  add: (a, b) => a + b,
  sub: (a, b) => a - b,
  mul: (a, b) => a * b,
  div_u: (a, b) => (b ? a / b : undefined),
  div_s: (a, b, bits) => (b ? signed(a, bits) / signed(b, bits) : undefined),
  rem_u: (a, b) => (b ? a % b : undefined),
  rem_s: (a, b, bits) => (b ? signed(a, bits) % signed(b, bits) : undefined),
  and: (a, b) => a & b,
  or: (a, b) => a | b,
  xor: (a, b) => a ^ b,
  shl: (a, b, bits) => a << count(b, bits),
  shr_u: (a, b, bits) => a >> count(b, bits),
  shr_s: (a, b, bits) => signed(a, bits) >> count(b, bits),
  rotl: (a, b, bits) => (a << count(b, bits)) | (a >> count(-b, bits)),
  rotr: (a, b, bits) => (a >> count(b, bits)) | (a << count(-b, bits)),
  clz: (a, _, bits) => BigInt(bits - (a ? a.toString(2).length : 0)),
  eqz: (a) => a === 0n,
  eq: (a, b) => a === b,
  ne: (a, b) => a !== b,
  lt_u: (a, b) => a < b,
  le_u: (a, b) => a <= b,
  gt_u: (a, b) => a > b,
  ge_u: (a, b) => a >= b,
  lt_s: (a, b, bits) => signed(a, bits) < signed(b, bits),
  le_s: (a, b, bits) => signed(a, bits) <= signed(b, bits),
  gt_s: (a, b, bits) => signed(a, bits) > signed(b, bits),
  ge_s: (a, b, bits) => signed(a, bits) >= signed(b, bits),
  wrap_i64: (a) => a,
  extend_i32_u: (a) => a,
  extend_i32_s: (a) => signed(a, 32),
  extend8_s: (a) => signed(a, 8),
  extend16_s: (a) => signed(a, 16),
  extend32_s: (a) => signed(a, 32),
};

export interface IntegerOperator {
  /** Without the type, such as `add`. */
  readonly name: string;
  readonly bits: number;
  /** Returns undefined where WebAssembly would trap. */
  evaluate(a: bigint, b?: bigint): bigint | undefined;
}

/** By their whole names, such as `i32.add`. */
export const INTEGER_OPERATORS: ReadonlyMap<string, IntegerOperator> = new Map(
  [32, 64].flatMap((bits) =>
    Object.entries(OPERATIONS).map(([name, operation]): [string, IntegerOperator] => {
      const evaluate = (a: bigint, b = 0n): bigint | undefined => {
        const result = operation(a, b, bits);
        if (typeof result === 'boolean') return result ? 1n : 0n;
        return result === undefined ? undefined : BigInt.asUintN(bits, result);
      };
      return [`i${bits}.${name}`, { name, bits, evaluate }];
    }),
  ),
);
