/** Reads an instruction's operands, and explains those that fit none of its forms. */
import { oneOf } from '../../../core/diagnostic.ts';
import type { Mcs51OperandKind } from '../instructions.ts';
import { fail } from './assembly.ts';
import type { EncodingContext } from './encode.ts';
import { FORMS, GENERIC, syntaxOf } from './forms.ts';

export interface SourceOperand {
  /** A register as it is written, `Rn`, `@Ri`, `#`, `/`, or `value`. */
  readonly shape: string;
  readonly register: number;
  readonly tokens: readonly string[];
}

const SHAPES: Readonly<Partial<Record<Mcs51OperandKind, string>>> = {
  '@Rx': '@Ri',
  '#data': '#',
  '#data16': '#',
  '/bit': '/',
  ...Object.fromEntries(
    ['direct', 'bit', 'rel', 'addr11', 'addr16'].map((kind) => [kind, 'value']),
  ),
};

/** What beginners write that the 8051 lacks, by mnemonic and shapes. */
const MISTAKES: readonly (readonly [RegExp, string])[] = [
  [/^MOV (?:Rn|@Ri),(?:Rn|@Ri)$/, 'The 8051 cannot copy one of these to another. Go through A.'],
  [/^(?:PUSH|POP) Rn/, "Give the register's address instead, such as AR7 for R7."],
  [/^DEC DPTR/, 'The 8051 has INC DPTR only. Subtract from DPL and DPH through A.'],
  [/^MOV .*@(?:DPTR|A\+)/, 'MOVX reads and writes external RAM, and MOVC reads tables in code.'],
  [/^\w+ #/, 'The destination comes first, and it cannot be a constant.'],
  [/^(?:ADDC?|SUBB|R[LR]C?|SWAP) (?!A\b)/, 'The first operand must be A.'],
  [
    /^(?:CLR|CPL|SETB) (?:Rn|@Ri)/,
    'That works only on a bit, or for CLR and CPL on A. Use MOV or XRL.',
  ],
];

/** The shape that an operand must have to be of this kind. */
export function shapeOf(kind: Mcs51OperandKind): string {
  return SHAPES[kind] ?? kind;
}

export function readOperands(
  written: readonly string[][],
  context: EncodingContext,
): SourceOperand[] {
  return withCommas(written, context).map((tokens) => operandOf(tokens, context));
}

function operandOf(tokens: readonly string[], context: EncodingContext): SourceOperand {
  const [first, ...rest] = tokens;
  if (first === undefined) fail('An operand is missing beside a comma.');
  if (first === '#' || first === '/') return { shape: first, register: 0, tokens: rest };
  const text = tokens.map((token) => context.register(token) ?? token).join('');
  const [, indirect, number] = /^(@?)R([0-7])$/.exec(text) ?? [];
  if (first === '@' && !/^@(?:R[01]|DPTR|A\+DPTR|A\+PC)$/.test(text)) {
    fail('Only R0, R1, DPTR, A+DPTR and A+PC can follow @.');
  }
  if (number) return { shape: indirect ? '@Ri' : 'Rn', register: Number(number), tokens };
  const isRegister = first === '@' || (rest.length === 0 && context.register(first));
  return { shape: isRegister ? text : 'value', register: 0, tokens };
}

/** Raisonance's assembler does without the comma after a register. */
function withCommas(written: readonly string[][], context: EncodingContext): readonly string[][] {
  const [first = [], ...rest] = written;
  const length = first[0] === '@' ? 2 : 1;
  const isJoined =
    first.length > length && context.register(first[length - 1]) && /^[#@\w?$]/.test(first[length]);
  if (!isJoined) return written;
  context.warn('A comma is missing here, which Keil and most other assemblers need.');
  return [first.slice(0, length), first.slice(length), ...rest];
}

export function refuseOperands(mnemonic: string, operands: readonly SourceOperand[]): never {
  const shapes = `${mnemonic} ${operands.map(({ shape }) => shape).join(',')}`;
  const all = [...(FORMS.get(mnemonic) ?? [])];
  const near = all.filter(
    ({ operands: [first] }) => first && shapeOf(first.kind) === operands[0]?.shape,
  );
  const forms = [
    ...(near.length > 0 ? near : all).map(syntaxOf),
    ...(GENERIC.has(mnemonic) ? [`${mnemonic} label`] : []),
  ];
  const written = operands
    .map(({ shape, tokens }) => (/^[#/]$/.test(shape) ? shape : '') + tokens.join(''))
    .join(',');
  const isCommaMissing = operands.some(({ tokens }) => /^[\w?]+ [#@\w]/.test(tokens.join(' ')));
  return fail(
    operands.length > 0
      ? `${mnemonic} cannot take ${isCommaMissing ? 'these operands' : written}.`
      : `${mnemonic} needs an operand.`,
    isCommaMissing
      ? 'Put a comma between operands, and ; before a comment.'
      : (MISTAKES.find(([pattern]) => pattern.test(shapes))?.[1] ??
          `It is written ${oneOf(forms.slice(0, 6).map((form) => `"${form}"`))}.`),
  );
}
