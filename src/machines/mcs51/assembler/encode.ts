/** Turns one instruction into bytes, by the first form in the table that its operands fit. */
import { ACC } from '../cpu/sfr.ts';
import type { Mcs51Instruction, Mcs51OperandKind } from '../instructions.ts';
import { intelHex, type Space, type SymbolValue } from './assembly.ts';
import { FORMS, GENERIC } from './forms.ts';
import { readOperands, refuseOperands, type SourceOperand, shapeOf } from './operands.ts';

/** What an instruction needs of the file that is being assembled. */
export interface EncodingContext {
  readonly address: number;
  /** Whether a label further down is known well enough to choose a short jump to it. */
  readonly shortensForwardJumps: boolean;
  isCramped: boolean;
  register(word: string): string | undefined;
  /** `as` is the memory that the value is used as an address in. */
  value(tokens: readonly string[], as?: Space): SymbolValue;
  /** An error that leaves the instruction its length, so that later addresses do not move. */
  error(message: string, remedy?: string): void;
  warn(message: string, remedy?: string): void;
}

function formFor(
  mnemonic: string,
  operands: readonly SourceOperand[],
): Mcs51Instruction | undefined {
  return FORMS.get(mnemonic)?.find(
    (form) =>
      form.operands.length === operands.length &&
      form.operands.every(({ kind }, i) => shapeOf(kind) === operands[i].shape),
  );
}

export function encode(
  mnemonic: string,
  written: readonly string[][],
  context: EncodingContext,
): number[] {
  let operands = readOperands(written, context);
  let form = formFor(mnemonic, operands) ?? genericForm(mnemonic, operands, context);
  if (!form && /^(?:PUSH|POP|DJNZ)$/.test(mnemonic) && operands[0]?.shape === 'A') {
    context.warn(`Keil and most other assemblers need ACC here, in place of A.`);
    operands = operands.with(0, { shape: 'value', register: 0, tokens: [String(ACC)] });
    form = formFor(mnemonic, operands);
  }
  if (!form) return refuseOperands(mnemonic, operands);

  const bytes = Array.from({ length: form.length }, () => form.opcodes[0]);
  const next = context.address + form.length;
  for (const [i, { kind, offset }] of form.operands.entries()) {
    const { register, tokens, shape } = operands[i];
    bytes[0] += register;
    if (!/^(?:value|#|\/)$/.test(shape)) continue;
    const number = checked(kind, tokens, next, context);
    if (kind.endsWith('16')) bytes.splice(offset, 2, number >> 8, number);
    else bytes[offset] = kind === 'rel' ? number - next : number;
    if (kind === 'addr11') bytes[0] |= (number >> 3) & 0xe0;
  }
  return bytes.map((byte) => byte & 0xff);
}

function reaches(kind: Mcs51OperandKind, target: number, next: number): boolean {
  if (kind === 'addr11') return target >> 11 === next >> 11;
  return kind !== 'rel' || (target - next >= -128 && target - next <= 127);
}

/** The shortest form that reaches. */
function genericForm(
  mnemonic: string,
  operands: readonly SourceOperand[],
  context: EncodingContext,
): Mcs51Instruction | undefined {
  const forms = GENERIC.get(mnemonic)?.flatMap((name) => formFor(name, operands) ?? []) ?? [];
  if (forms.length === 0) return undefined;
  const { number, isForward } = context.value(operands[0].tokens);
  if (isForward && !context.shortensForwardJumps) return forms.at(-1);
  return forms.find(({ operands, length }) =>
    reaches(operands[0].kind, number, context.address + length),
  );
}

/** The value of an operand, with a complaint if it does not fit its place. */
function checked(
  kind: Mcs51OperandKind,
  tokens: readonly string[],
  next: number,
  context: EncodingContext,
): number {
  const isBit = kind.endsWith('bit');
  const { number, space } = context.value(
    tokens,
    isBit ? 'bit' : kind === 'direct' ? 'data' : undefined,
  );
  const text = tokens.join('');
  if (kind === '#data') return asByte(number, context);
  if (isBit || kind === 'direct') {
    if (number < 0 || number > 0xff) {
      const remedy = 'A constant needs # before it. MOVX and MOVC reach the larger memories.';
      context.error(
        `${text} is ${intelHex(number & 0xffff)}, and an address here is 0 to 0FFH.`,
        remedy,
      );
    } else if (isBit && space === 'data') {
      context.warn(
        `${text} is a byte, so this uses the bit whose address is ${intelHex(number)}.`,
        `Name one bit, as in ${text}.0, or use MOV.`,
      );
    } else if (!isBit && space === 'bit') {
      context.warn(
        `${text} is a bit, so this uses the byte at ${intelHex(number)}.`,
        'A bit is set with SETB or CLR, and copied through C.',
      );
    }
  } else if (!reaches(kind, number, next)) {
    const [reach, remedy] =
      kind === 'rel'
        ? [
            `${Math.abs(number - next)} bytes away, and this jump reaches 127`,
            'Jump to an LJMP nearby, which goes on to it.',
          ]
        : ['outside the 2 KB block that this instruction reaches', 'Use LJMP or LCALL.'];
    context.isCramped = true;
    context.error(`${text} is ${reach}.`, remedy);
  } else if (number > 0xffff || number < -0x10000)
    context.warn(`${number} does not fit in 16 bits, so its low bits are used.`);
  return number;
}

export function asByte(number: number, context: Pick<EncodingContext, 'warn'>): number {
  const fits = number >= -256 && (number <= 0xff || (number >= 0xff00 && number <= 0xffff));
  if (!fits)
    context.warn(
      `${number} does not fit in a byte, so its low byte, ${number & 0xff}, is used.`,
      'Write LOW or HIGH before it to choose.',
    );
  return number & 0xff;
}
