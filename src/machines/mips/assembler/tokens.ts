import type { Dialect } from '../dialect.ts';
import type { Place } from '../image.ts';
import { REGISTER_NAMES } from '../registers.ts';
import { parseBinary, parseCharacter, parseInteger, parseReal } from './literals.ts';

export type TokenKind =
  /** A label, mnemonic, directive, macro or constant: only its place in the line says which. */
  | 'name'
  | 'register'
  | 'float-register'
  | 'integer'
  | 'real'
  | 'string'
  | 'parameter'
  | 'invalid'
  /** Part of an expression, in a dialect that has them. */
  | 'operator'
  | Punctuation;

type Punctuation = '(' | ')' | ':' | '+' | '-' | '=' | ';';

interface TokenValue {
  readonly kind: TokenKind;
  /** The value of a number, or the number of a register. */
  readonly value: number;
}

export interface Token extends TokenValue {
  readonly text: string;
  /** Counted from 1. Text that was substituted takes the column of the name that it replaced. */
  readonly column: number;
  /** No space or comma comes before it. */
  readonly joined: boolean;
  readonly afterComma?: boolean;
}

export interface TokenLine {
  readonly place: Place;
  readonly tokens: readonly Token[];
}

const NAME = /^[\p{L}_.$][\p{L}\p{Nd}_.$]*$/u;

/**
 * One token, after any spaces and commas. The string alternative is MARS's: a quote after any
 * backslash does not close it, and the end of the line does. A sign belongs to a word only as an
 * exponent.
 */
const TOKEN =
  /[ \t,]*([():+-]|"(?:.*?(?<!\\)"|.*)|'(?:\\'|[^']){0,5}'?|[\d.]+[eE][+-]\d[^ \t,#():+"'-]*|[^ \t,#():+"'-]+)/sy;

/** As other tools split a line: a string ends at the first quote that is not escaped. */
const PLAIN_TOKEN =
  /[ \t,]*([():+-]|"(?:[^"\\]|\\.)*"?|'(?:\\\d{3}|\\.|[^'])'|[\d.]+[eE][+-]\d+|[^ \t,#():+"-]+)/sy;
const EXPRESSION_TOKEN =
  /[ \t,]*(<<|>>|[():+=;*%~&^|-]|\/(?![/*])|"(?:[^"\\]|\\.)*"?|'(?:\\\d{3}|\\.|[^'])'|[\d.]+[eE][+-]\d+|[^ \t,#][^ \t,#():+"=;*/%~&^|<>-]*)/sy;

/** Splits lines into tokens. Signs stay apart from their numbers until `joinSigns`. */
export class Lexer {
  readonly #dialect: Dialect;
  readonly #pattern: RegExp;
  readonly #meanings = new Map<string, TokenValue>();

  constructor(dialect: Dialect) {
    this.#dialect = dialect;
    const plain = dialect.assignments === 'nowhere' ? PLAIN_TOKEN : EXPRESSION_TOKEN;
    this.#pattern = dialect.marsQuirks ? TOKEN : plain;
  }

  /** The tokens of a line. Stops once there are more than `most`. */
  tokens(line: string, most: number): Token[] {
    const tokens: Token[] = [];
    const pattern = this.#pattern;
    pattern.lastIndex = 0;
    for (
      let match = pattern.exec(line);
      match && tokens.length <= most;
      match = pattern.exec(line)
    ) {
      const text = match[1];
      const { kind, value } = this.#meaningOf(text);
      const column = pattern.lastIndex - text.length + 1;
      const joined = match[0].length === text.length;
      const afterComma = !joined && match[0].slice(0, -text.length).includes(',');
      tokens.push({ kind, value, text, column, joined, afterComma });
    }
    return tokens;
  }

  #meaningOf(text: string): TokenValue {
    let meaning = this.#meanings.get(text);
    if (!meaning) {
      meaning = classify(text, this.#dialect);
      this.#meanings.set(text, meaning);
    }
    return meaning;
  }
}

function classify(text: string, dialect: Dialect): TokenValue {
  if (text.length === 1 && '():+-'.includes(text)) return { kind: text as Punctuation, value: 0 };
  if (dialect.assignments !== 'nowhere') {
    if (text === '=' || text === ';') return { kind: text, value: 0 };
    if (/^(<<|>>|[*/%~&^|])$/.test(text)) return { kind: 'operator', value: 0 };
  }
  if (text[0] === '"') return { kind: 'string', value: 0 };
  if (text[0] === '%' && text.length > 1) return { kind: 'parameter', value: 0 };
  const register = text[0] === '$' || dialect.fork ? registerIn(dialect, text) : undefined;
  if (register) return register;
  const integer =
    parseInteger(dialect.octalNumbers ? text : text.replace(/^([+-]?)0+(?=\d)/, '$1')) ??
    parseCharacter(text) ??
    (dialect.binaryNumbers ? parseBinary(text) : undefined);
  if (integer !== undefined) return { kind: 'integer', value: integer };
  const real = parseReal(text);
  if (real !== undefined) return { kind: 'real', value: real };
  return { kind: NAME.test(text) ? 'name' : 'invalid', value: 0 };
}

function registerIn(dialect: Dialect, written: string): TokenValue | undefined {
  const text = dialect.upperCaseRegisters ? written.toLowerCase() : written;
  const { registerAliases } = dialect;
  const name = text.slice(1);
  return asRegister(Object.hasOwn(registerAliases, name) ? registerAliases[name] : text);
}

export function asRegister(text: string): TokenValue | undefined {
  const name = text.replace(/^\$/, '');
  const index = REGISTER_NAMES.indexOf(name);
  if (index >= 0) return { kind: 'register', value: index };
  const float = name[0] === 'f';
  const value = float
    ? parseInteger(name.slice(1))
    : name === text
      ? undefined
      : parseInteger(name);
  if (value === undefined || value < 0 || value > 31) return undefined;
  return { kind: float ? 'float-register' : 'register', value };
}

/** The token as it stands when substituted for another. */
export function substituted(token: Token, replaced: Token, first = true): Token {
  const { kind, value, text } = token;
  const { joined, afterComma } = first ? replaced : token;
  return { kind, value, text, column: replaced.column, joined, afterComma };
}

/** Whether `tokens[index]` is a sign with digits straight after it. */
export function isSignOfNumber(tokens: readonly Token[], index: number): boolean {
  const { kind } = tokens[index];
  const next = tokens[index + 1];
  return (kind === '+' || kind === '-') && next?.joined && /^\d/.test(next.text);
}

/** Makes each sign part of its number, except after a label, where it is an operator. */
export function joinSigns(
  tokens: readonly Token[],
  dialect: Dialect,
  isLabel: (token: Token) => boolean,
): readonly Token[] {
  if (!tokens.some((_, index) => isSignOfNumber(tokens, index))) return tokens;
  const joined: Token[] = [];
  for (let index = 0; index < tokens.length; index++) {
    const token = tokens[index];
    const separate = !dialect.marsQuirks && token.afterComma;
    if (isSignOfNumber(tokens, index) && (separate || !(index > 0 && isLabel(tokens[index - 1])))) {
      const text = token.text + tokens[++index].text;
      const { kind, value } = classify(text, dialect);
      joined.push({ kind, value, text, column: token.column, joined: token.joined });
    } else joined.push(token);
  }
  return joined;
}
