/** Arithmetic in SPIM's and mipsy's source: 64 bits, with the operators and precedence of C. */
import { LIMITS } from './limits.ts';
import type { Token } from './tokens.ts';

/** A number, or a number added to a label whose address is filled in later. */
export interface ExpressionValue {
  readonly number: bigint;
  readonly label?: Token;
}

export interface Names {
  constant(name: string): bigint | undefined;
  /** The address of a label that is already defined. */
  address(label: Token): number | undefined;
}

/** Ends an evaluation. `token` is where it went wrong. */
export class ExpressionError extends Error {
  readonly token: Token;

  constructor(token: Token, message: string) {
    super(message);
    this.token = token;
  }
}

const BINARY = new Map<string, [precedence: number, apply: (a: bigint, b: bigint) => bigint]>([
  ['|', [1, (a, b) => a | b]],
  ['^', [2, (a, b) => a ^ b]],
  ['&', [3, (a, b) => a & b]],
  ['<<', [4, (a, b) => a << (b & 63n)]],
  ['>>', [4, (a, b) => a >> (b & 63n)]],
  ['+', [5, (a, b) => a + b]],
  ['-', [5, (a, b) => a - b]],
  ['*', [6, (a, b) => a * b]],
  ['/', [6, (a, b) => a / b]],
  ['%', [6, (a, b) => a % b]],
]);
const UNARY = ['+', '-', '~'];

/** Reads the expressions of one line. `at` is the index of the next token. */
export class ExpressionReader {
  at = 0;
  readonly #tokens: readonly Token[];
  readonly #names: Names;

  constructor(tokens: readonly Token[], names: Names) {
    this.#tokens = tokens;
    this.#names = names;
  }

  /** Whether an expression starts here, and not a register in brackets or a real number. */
  startsAt(index: number): boolean {
    let at = index;
    const last = index + LIMITS.nesting;
    while (at <= last && ['(', ...UNARY].includes(this.#tokens[at]?.text)) at++;
    const token = this.#tokens[at];
    return (
      at > last || token?.kind === 'integer' || (token?.kind === 'name' && token.text[0] !== '$')
    );
  }

  read(lowest = 1, depth = 0): ExpressionValue {
    let left = this.#operand(depth);
    for (;;) {
      const operator = this.#tokens[this.at];
      const [precedence, apply] = BINARY.get(operator?.text) ?? [0];
      if (!apply || precedence < lowest || (depth === 0 && this.#startsNextValue())) return left;
      this.at++;
      const right = this.read(precedence + 1, depth);
      // One label may stay symbolic, so long as it is only added to.
      const keepsLeft = (operator.text === '+' || operator.text === '-') && !right.label;
      const keepsRight = operator.text === '+' && !left.label;
      const label = keepsLeft ? left.label : keepsRight ? right.label : undefined;
      const [a, b] = [left, right].map((each) => (label ? each.number : this.resolve(each)));
      if (b === 0n && '/%'.includes(operator.text)) {
        throw new ExpressionError(operator, 'This divides by zero.');
      }
      left = { number: BigInt.asIntN(64, apply(a, b)), label };
    }
  }

  resolve({ number, label }: ExpressionValue): bigint {
    if (!label) return number;
    const address = this.#names.address(label);
    if (address !== undefined) return number + BigInt(address);
    throw new ExpressionError(label, `There is no constant or label "${label.text}" above here.`);
  }

  /** Commas are optional, so `1 -2` is two values, as `1, -2` is. */
  #startsNextValue(): boolean {
    const [before, sign, after] = [-1, 0, 1].map((offset) => this.#tokens[this.at + offset]);
    const isSigned = sign.kind === '-' && !sign.joined && after?.joined;
    const isList = this.#tokens[1].kind !== '=' && before.kind === 'integer';
    return sign.afterComma === true || (isSigned && isList);
  }

  #operand(depth: number): ExpressionValue {
    const token = this.#tokens[this.at++];
    if (!token) throw new ExpressionError(this.#tokens[this.at - 2], 'A value must follow this.');
    if (depth > LIMITS.nesting) {
      throw new ExpressionError(
        token,
        `This is nested deeper than the limit of ${LIMITS.nesting}.`,
      );
    }
    if (token.kind === 'integer') return { number: BigInt(token.value >>> 0) };
    if (token.kind === 'name') {
      const number = this.#names.constant(token.text);
      return number === undefined ? { number: 0n, label: token } : { number };
    }
    if (UNARY.includes(token.text)) {
      const number = this.resolve(this.#operand(depth + 1));
      return { number: token.text === '-' ? -number : token.text === '~' ? ~number : number };
    }
    if (token.kind !== '(') {
      throw new ExpressionError(token, `"${token.text}" cannot be part of an expression.`);
    }
    const value = this.read(1, depth + 1);
    if (this.#tokens[this.at++]?.kind === ')') return value;
    throw new ExpressionError(token, 'This bracket is never closed.');
  }
}
