/** Works out what it can of an expression, so that addresses show as a constant or a sum. */
import { i32, type Wat } from '../cpu/lower.ts';

const OPERATORS: Readonly<Record<string, (a: number, b: number) => number>> = {
  'i32.add': (a, b) => a + b,
  'i32.and': (a, b) => a & b,
  'i32.or': (a, b) => a | b,
  'i32.shl': (a, b) => a << b,
  'i32.lt_s': (a, b) => Number(a < b),
};

export function constantOf(value: Wat): number | undefined {
  return value[0] === 'i32.const' ? (value[1] as number) : undefined;
}

/** Never copies a part that it does not know, since a load there is still to be filled in. */
export function fold(value: Wat): Wat {
  const [name, ...operands] = value as [string, ...Wat[]];
  if (name === 'select' && operands[2][0] === 'i32.lt_s') {
    const test = constantOf(fold(operands[2]));
    return test === undefined ? value : operands[test ? 0 : 1];
  }
  if (!Object.hasOwn(OPERATORS, name)) return value;
  const [left, right] = operands.map(fold);
  const [a, b] = [constantOf(left), constantOf(right)];
  if (a !== undefined && b !== undefined) return i32(OPERATORS[name](a, b));
  if (name !== 'i32.add' || b === undefined) return [name, left, right];
  const [base, offset] = splitSum(left);
  return [name, base, i32(offset + b)];
}

/** An expression as something plus a constant. */
export function splitSum(value: Wat): [base: Wat, offset: number] {
  const offset = value[0] === 'i32.add' ? constantOf(value[2] as Wat) : undefined;
  return offset === undefined ? [value, 0] : [value[1] as Wat, offset];
}
