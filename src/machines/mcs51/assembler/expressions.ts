/** Expressions, with Keil's precedence. C's spelling of each operator is taken too. */
import { hex } from '../cpu/sfr.ts';
import { fail, LIMITS, type SymbolValue } from './assembly.ts';
import { isName, numberOf, shown, stringOf } from './tokens.ts';

type Operator = (a: number, b: number) => number;

/** A negative number stands for its 16 bits, so `-50000/256` is a timer's high byte. */
const unsigned = (number: number): number => (number < 0 ? number & 0xffff : number);
const compare =
  (holds: (a: number, b: number) => boolean): Operator =>
  (a, b) =>
    holds(unsigned(a), unsigned(b)) ? 0xffff : 0;

/** From the loosest to the tightest. */
const LEVELS: readonly Readonly<Record<string, Operator>>[] = [
  {
    'EQ = ==': compare((a, b) => a === b),
    'NE <> !=': compare((a, b) => a !== b),
    'LT <': compare((a, b) => a < b),
    'LE LTE <=': compare((a, b) => a <= b),
    'GT >': compare((a, b) => a > b),
    'GE GTE >=': compare((a, b) => a >= b),
  },
  { 'AND &': (a, b) => a & b, 'OR |': (a, b) => a | b, XOR: (a, b) => a ^ b },
  { 'SHL <<': (a, b) => a << b, 'SHR >>': (a, b) => unsigned(a) >>> b },
  { '+': (a, b) => a + b, '-': (a, b) => a - b },
  {
    '*': Math.imul,
    '/': (a, b) => Math.trunc(unsigned(a) / unsigned(b)),
    'MOD %': (a, b) => unsigned(a) % unsigned(b),
  },
];
const BINARY = new Map(
  LEVELS.flatMap((operators, level) =>
    Object.entries(operators).flatMap(([names, apply]) =>
      names.split(' ').map((name) => [name, { level, apply }] as const),
    ),
  ),
);
const UNARY = new Map<string, (a: number) => number>([
  ['+', (a) => a],
  ['-', (a) => -a],
  ['NOT', (a) => ~a & 0xffff],
  ['~', (a) => ~a & 0xffff],
  ['HIGH', (a) => (a >> 8) & 0xff],
  ['LOW', (a) => a & 0xff],
]);

/** `lookUp` gives the value of a name, or of `$`. */
export function evaluate(
  tokens: readonly string[],
  lookUp: (name: string) => SymbolValue,
): SymbolValue {
  let at = 0;

  function binary(lowest: number, depth: number): SymbolValue {
    let left = unary(depth);
    for (;;) {
      const word = tokens[at]?.toUpperCase();
      const operator = BINARY.get(word);
      if (!operator || operator.level < lowest) return left;
      at++;
      const right = binary(operator.level + 1, depth);
      const isForward = left.isForward || right.isForward;
      const number = operator.apply(left.number, right.number);
      if (!Number.isFinite(number) && !isForward) fail('This divides by zero.');
      // An address stays one if a number is added to it.
      const space =
        /^[-+]$/.test(word) && !(left.space && right.space)
          ? (left.space ?? right.space)
          : undefined;
      left = { number: number | 0, space, isForward };
    }
  }

  function unary(depth: number): SymbolValue {
    if (depth > LIMITS.nesting) fail(`This is nested deeper than the limit of ${LIMITS.nesting}.`);
    // HIGH and LOW are free as names where no value follows.
    const apply = /^[\w?$('"+~-]/.test(tokens[at + 1] ?? '')
      ? UNARY.get(tokens[at].toUpperCase())
      : undefined;
    if (apply) {
      at++;
      const { number, isForward } = unary(depth + 1);
      return { number: apply(number), isForward };
    }
    const value = primary(depth);
    if (tokens[at] !== '.' && tokens[at] !== '^') return value;
    at++;
    return bitOf(value, primary(depth));
  }

  function primary(depth: number): SymbolValue {
    const token = tokens[at++];
    if (token === undefined)
      fail(at > 1 ? `A value must follow ${shown(tokens[at - 2])}.` : 'A value is missing here.');
    if (token === '$' || isName(token)) return lookUp(token);
    if (/^\d/.test(token)) return { number: numberOf(token) };
    const bytes = stringOf(token);
    if (bytes && bytes.length > 2)
      fail(
        `${token.length > 20 ? 'This string' : shown(token.slice(1, -1))} is too long to be a number.`,
        'Put text after DB.',
      );
    if (bytes) return { number: bytes.reduce((sum, byte) => sum * 256 + byte, 0) };
    if (token !== '(') fail(`${shown(token)} cannot start a value.`);
    const value = binary(0, depth + 1);
    return tokens[at++] === ')' ? value : fail('This bracket is never closed.');
  }

  const value = binary(0, 0);
  if (at < tokens.length) {
    fail(
      `${shown(tokens[at])} is not expected here.`,
      'Put a comma between operands, and ; before a comment.',
    );
  }
  return value;
}

/** `P1.0`, `20H.3`, or `TCON.TR0`. */
function bitOf(byte: SymbolValue, bit: SymbolValue): SymbolValue {
  const isForward = byte.isForward || bit.isForward;
  const first = byte.number < 0x80 ? (byte.number - 0x20) * 8 : byte.number;
  const index = bit.space === 'bit' && bit.number >= first ? bit.number - first : bit.number;
  if (byte.number < 0x80 ? first < 0 || first >= 0x80 : first % 8 !== 0 || first > 0xff) {
    fail(
      `The byte at ${hex(byte.number & 0xffff, 2)} has no bits with addresses of their own.`,
      'Only 20H to 2FH, and the registers at multiples of 8, have. Use ANL or ORL on any other.',
    );
  }
  if (index < 0 || index > 7) fail(`A byte has bits 0 to 7, and not ${index}.`);
  return { number: first + index, space: 'bit', isForward };
}
