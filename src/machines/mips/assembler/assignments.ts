import { quote } from '../../../core/diagnostic.ts';
import { lineName } from '../image.ts';
import type { Constant } from './constants.ts';
import {
  ExpressionError,
  ExpressionReader,
  type ExpressionValue,
  type Names,
} from './expressions.ts';
import type { AssemblyLog } from './report.ts';
import type { MipsSymbols } from './symbols.ts';
import type { Token, TokenLine } from './tokens.ts';

/** The `NAME = expression` constants of one file, and the arithmetic in its operands. */
export class Assignments {
  readonly defined = new Map<string, Constant & { readonly value: bigint }>();
  readonly #names: Names;
  readonly #report: AssemblyLog;

  constructor(symbols: MipsSymbols, report: AssemblyLog) {
    this.#report = report;
    this.#names = {
      constant: (name) => this.defined.get(name)?.value,
      address: (token) => symbols.addressOf({ token }),
    };
  }

  /** Defines the constants that need no label, so that lines above them can use them. */
  defineAhead(lines: readonly TokenLine[]): void {
    for (const { place, tokens } of lines) {
      if (tokens[1]?.kind !== '=') continue;
      try {
        this.#define({ place, tokens: tokens.filter(({ kind }) => kind !== ';') });
      } catch (error) {
        // `define` reports it, when the line's turn comes.
        if (!(error instanceof ExpressionError)) throw error;
      }
    }
  }

  define(line: TokenLine): void {
    this.#reporting(line, () => this.#define(line));
  }

  /** The statement with each expression worked out, or no tokens if one is wrong. */
  apply(line: TokenLine, inData: boolean): TokenLine {
    const { place, tokens } = line;
    const [head, second] = tokens;
    if (second?.kind === ':' && head.kind === 'name') return line;
    const isBareData = inData && (head.kind !== 'name' || this.defined.has(head.text));
    const isData = inData || head.text[0] === '.';
    const folded = this.#reporting(line, () => {
      const reader = new ExpressionReader(tokens, this.#names);
      const result = isBareData ? [] : [head];
      for (reader.at = result.length; reader.at < tokens.length; ) {
        const start = reader.at;
        if (!reader.startsAt(start)) {
          result.push(tokens[reader.at++]);
          continue;
        }
        const value = reader.read();
        const isPlain = reader.at === start + 1 && !this.defined.has(tokens[start].text);
        if (isPlain) result.push(tokens[start]);
        else
          result.push(
            ...tokensOf(isData ? { number: reader.resolve(value) } : value, tokens[start]),
          );
      }
      return result;
    });
    return { place, tokens: folded ?? [] };
  }

  #define({ place, tokens }: TokenLine): void {
    const [name] = tokens;
    const earlier = this.defined.get(name.text);
    if (earlier?.name === name) return;
    if (name.kind !== 'name') {
      throw new ExpressionError(name, `${quote(name.text)} cannot be the name of a constant.`);
    }
    if (earlier) {
      const where = lineName(earlier.place, place);
      throw new ExpressionError(name, `${quote(name.text)} was already defined on ${where}.`);
    }
    const reader = new ExpressionReader(tokens, this.#names);
    reader.at = 2;
    const value = reader.resolve(reader.read());
    const extra = tokens[reader.at];
    if (extra) throw new ExpressionError(extra, `${quote(extra.text)} cannot follow the value.`);
    this.defined.set(name.text, { place, name, tokens: tokens.slice(2), value });
  }

  #reporting<T>({ place }: TokenLine, evaluate: () => T): T | undefined {
    try {
      return evaluate();
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      this.#report.error(place, error.token, { message: error.message });
      return undefined;
    }
  }
}

/** `number` or `label + number`, standing where the expression began. */
function tokensOf({ number, label }: ExpressionValue, first: Token): Token[] {
  if (number < -(2n ** 31n) || number >= 2n ** 32n) {
    throw new ExpressionError(first, `This comes to ${number}, which does not fit in 32 bits.`);
  }
  const { column } = first;
  const value = Number(number) | 0;
  const integer: Token = { kind: 'integer', value, text: `${number}`, column, joined: false };
  return label ? [label, { ...integer, kind: '+', text: '+' }, integer] : [integer];
}
