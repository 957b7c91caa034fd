import type { Token } from './tokens.ts';

/**
 * One operand. A number, a label and the other addresses share a shape: `label + value (base)`.
 * Once labels have addresses, `value` includes the label's.
 */
export interface ParsedOperand {
  readonly kind: 'register' | 'float-register' | 'number' | 'label' | 'address' | 'other';
  readonly tokens: readonly Token[];
  readonly value: number;
  readonly label?: Token;
  /** A number was written, even if it was 0. */
  readonly numbered: boolean;
  readonly base?: number;
}

/** What an instruction form accepts as one of its operands. */
export interface OperandRule {
  /** Completes "Operand 2 must be…". */
  readonly wants: string;
  fits(operand: ParsedOperand): boolean;
}

export const isSigned16 = (value: number): boolean => value >= -0x8000 && value <= 0x7fff;
export const isUnsigned16 = (value: number): boolean => value >= 0 && value <= 0xffff;

function kindOf(wants: string, ...kinds: ParsedOperand['kind'][]): OperandRule {
  return { wants, fits: ({ kind }) => kinds.includes(kind) };
}

function ranged(wants: string, kind: ParsedOperand['kind'], min: number, max: number): OperandRule {
  return { wants, fits: (each) => each.kind === kind && each.value >= min && each.value <= max };
}

function numberFrom(min: number, max: number): OperandRule {
  return ranged(`a number from ${min} to ${max}`, 'number', min, max);
}

const register = kindOf('a register', 'register');
const floatRegister = kindOf('a floating-point register', 'float-register');
const label = kindOf('a label', 'label');
const fiveBits = numberFrom(0, 31);
const unsigned = numberFrom(0, 0xffff);

/** By the name that a form's syntax gives the operand. MARS checks flags as if they had 5 bits. */
export const OPERAND_RULES: Readonly<Record<string, OperandRule>> = {
  rd: register,
  rs: register,
  rt: register,
  control: register,
  fd: floatRegister,
  fs: floatRegister,
  ft: floatRegister,
  pair: ranged('a register before $ra, to pair with the next', 'register', 0, 30),
  fpair: ranged('a floating-point register before $f31', 'float-register', 0, 30),
  imm: numberFrom(-0x8000, 0x7fff),
  uimm: unsigned,
  code: unsigned,
  shamt: fiveBits,
  cc: fiveBits,
  flag: fiveBits,
  number: kindOf('a whole number', 'number'),
  real: {
    wants: 'a real number, such as 2.5',
    fits: ({ tokens }) => tokens[0].kind === 'real',
  },
  value: kindOf('a register or a whole number', 'register', 'number'),
  label,
  target: label,
  address: kindOf('an address, such as label, 4($sp) or label($t1)', 'number', 'label', 'address'),
  'label[+number]': {
    wants: 'a label, or a label plus a number',
    fits: (operand) => operand.label !== undefined && operand.base === undefined,
  },
  'offset(base)': {
    wants: 'an offset and a register, such as 4($sp)',
    fits: ({ label, numbered, base, value }) =>
      !label && numbered && base !== undefined && isSigned16(value),
  },
};

/** Groups the tokens after a mnemonic. Commas are white space, so only their kinds group them. */
export function parseOperands(tokens: readonly Token[]): ParsedOperand[] {
  const operands: ParsedOperand[] = [];
  for (let at = 1; at < tokens.length; at += operands[operands.length - 1].tokens.length) {
    operands.push(parseOperand(tokens, at));
  }
  return operands;
}

function parseOperand(all: readonly Token[], start: number): ParsedOperand {
  const first = all[start];
  const label = first.kind === 'name' ? first : undefined;
  let end = label ? start + 1 : start;
  if (label && all[end]?.kind === '+' && all[end + 1]?.kind === 'integer') end += 2;
  else if (first.kind === 'integer') end++;
  const numbered = all[end - 1].kind === 'integer' && end > start;
  const offset = numbered ? all[end - 1].value : 0;
  const indexed =
    all[end]?.kind === '(' && all[end + 1]?.kind === 'register' && all[end + 2]?.kind === ')';
  const base = indexed ? all[end + 1].value : undefined;
  if (indexed) end += 3;

  if (end === start) {
    const kind =
      first.kind === 'register' || first.kind === 'float-register' ? first.kind : 'other';
    return { kind, tokens: [first], value: first.value, label, numbered, base };
  }
  const kind = end > start + 1 ? 'address' : label ? 'label' : 'number';
  return { kind, tokens: all.slice(start, end), value: offset, label, numbered, base };
}
