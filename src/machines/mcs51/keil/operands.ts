/** The types of expressions, as far as the translation needs them. As in Keil, a truth value is a bit. */
import { type CType, isRecord, isTypeWord, MAX_DEPTH, scalarOf, TAGGED } from './c-types.ts';
import type { Translation } from './translation.ts';

export interface COperand {
  /** Missing where it is not known. */
  readonly type?: CType;
  /** The index after it. */
  readonly end: number;
}

const BIT: CType = { kind: 'bit', size: 1 };
const BYTE: CType = { kind: 'byte', size: 1 };
const BITWISE = /^[&|^]$/;
const COMPARISON = /^(?:[<>]|[=!<>]=)$/;

/** What a prefix operator or a cast applies to, such as `a[i].b`, `*p`, `(char)a` or `(a & b)`. */
export function operandAt(translation: Translation, at: number, depth = 0): COperand {
  const { tokens } = translation.unit;
  const text = tokens.text(at);
  if (depth > MAX_DEPTH) return { end: tokens.skip(at) };
  const cast = castAt(translation, at);
  if (cast) return { type: cast, end: operandAt(translation, tokens.skip(at), depth + 1).end };
  if (/^(?:[-+!~*&]|\+\+|--|sizeof)$/.test(text)) {
    const { type, end } = operandAt(translation, at + 1, depth + 1);
    return { type: afterPrefix(text, type), end };
  }
  let type =
    text === '(' ? typeInBrackets(translation, at, depth + 1) : typeOfName(translation, at);
  let end = tokens.skip(at);
  for (; /^(?:[[(.]|->|\+\+|--)$/.test(tokens.text(end)); end = tokens.skip(end)) {
    const postfix = tokens.text(end);
    if (/^(?:[[(]|->)$/.test(postfix)) type = targetOf(type);
    if (postfix !== '.' && postfix !== '->') continue;
    const member = tokens.text(++end);
    type =
      type && isRecord(type) ? type.members.find(({ name }) => name === member)?.type : undefined;
  }
  return { type, end };
}

/** The type of the cast whose bracket opens here, if it is one. */
export function castAt({ unit }: Translation, open: number): CType | undefined {
  const { tokens } = unit;
  const typedefAt = (at: number): CType | undefined => {
    const declared = unit.lookUp(at);
    return declared?.words.has('typedef') ? declared.type : undefined;
  };
  const first = tokens.text(open + 1);
  const isType = typedefAt(open + 1) || (isTypeWord(first) && !unit.plainWords.has(first));
  if (tokens.text(open) !== '(' || !isType) return undefined;
  const words = tokens.list.slice(open + 1, tokens.skip(open) - 1).map(({ text }) => text);
  const named = words.map((_, i) => typedefAt(open + 1 + i)).find(Boolean);
  const base: CType = words.some((word) => TAGGED.test(word))
    ? { kind: 'struct', members: [] }
    : (named ?? scalarOf(new Set(words)));
  return words.reduce<CType>((of, word) => (word === '*' ? { kind: 'pointer', of } : of), base);
}

/** What a pointer points to, an array holds or a function returns. */
export function targetOf(type: CType | undefined): CType | undefined {
  return type && 'of' in type ? type.of : undefined;
}

function afterPrefix(operator: string, type: CType | undefined): CType | undefined {
  if (operator === '!' || (operator === '~' && type?.kind === 'bit')) return BIT;
  if (operator === '*') return targetOf(type);
  if (operator === '&')
    return type?.kind === 'array' ? type : type && { kind: 'pointer', of: type };
  return operator === '++' || operator === '--' ? type : undefined;
}

function typeOfName({ unit, registers }: Translation, at: number): CType | undefined {
  const register = registers.get(unit.tokens.text(at));
  return unit.lookUp(at)?.type ?? (register && (register.kind === 'bit' ? BIT : BYTE));
}

function typeInBrackets(translation: Translation, open: number, depth: number): CType | undefined {
  const { tokens } = translation.unit;
  const close = tokens.skip(open) - 1;
  // A constant is an int, however small.
  if (!Number.isNaN(tokens.value([open + 1, close]))) return undefined;
  const types: (CType | undefined)[] = [];
  const operators: string[] = [];
  for (let at = open + 1; at < close; ) {
    const { type, end } = operandAt(translation, at, depth);
    types.push(type ?? (tokens.value([at, end]) <= 0xff ? BYTE : undefined));
    if (end < close) operators.push(tokens.text(end));
    at = end + 1;
  }
  const has = (pattern: RegExp): boolean => operators.some((each) => pattern.test(each));
  if (operators.length === 0) return types[0];
  // From the loosest operators to the tightest.
  if (has(/^(?:[,?]|(?:[-+*/%&|^]|<<|>>)?=)$/)) return undefined;
  if (has(/^(?:&&|\|\|)$/)) return BIT;
  if (!has(BITWISE)) return has(COMPARISON) ? BIT : undefined;
  if (!operators.every((each) => BITWISE.test(each))) return undefined;
  return [BIT, BYTE].find(({ kind }) => types.every((type) => type?.kind === kind));
}
