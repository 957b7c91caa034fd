import type { Dialect } from '../dialect.ts';
import { FORMS } from '../instructions/index.ts';
import { AT } from '../registers.ts';
import {
  access,
  type BasicInstruction,
  type Expansion,
  type ExpansionContext,
  inRegister,
  loadAddress,
  loadConstant,
  loadWide,
  multipleAccess,
  type PartialAccess,
  trapUnless,
  ZERO,
} from './expansion.ts';
import { isSigned16 } from './operands.ts';

/** An instruction that the assembler makes out of basic ones. Its operands are named in SLOTS. */
export interface PseudoForm {
  readonly syntax: string;
  readonly help: string;
  readonly expand: Expansion;
}

type Steps = (a: number, b: number, c: number, context: ExpansionContext) => BasicInstruction[];

/** Takes its operands as they are. */
export function plain(syntax: string, help: string, steps: Steps): PseudoForm {
  return {
    syntax,
    help,
    expand: ([a, b, c], context) => steps(a.value, b?.value, c?.value, context),
  };
}

/** Takes its third operand as a register, loading a number into `$at` first. */
export function loading(syntax: string, help: string, steps: Steps): PseudoForm {
  const expand: Expansion = ([a, b, c], context) =>
    inRegister(c, (rt) => steps(a.value, b.value, rt, context));
  return { syntax, help, expand };
}

/** Works on a number of any size, always through two words. */
function wide(mnemonic: string, basic: string, help: string): PseudoForm {
  const steps: Steps = (rd, rs, number) => [...loadWide(AT, number), [basic, rd, rs, AT]];
  return plain(`${mnemonic} rd, rs, number`, help, steps);
}

const LOGIC = { and: 'are set in both', or: 'are set in either', xor: 'differ' };

function logic([name, result]: [string, string]): PseudoForm[] {
  const help = `rd = the bits that ${result}.`;
  return [
    plain(`${name} rd, rs, uimm`, help, (rd, rs, uimm) => [[`${name}i`, rd, rs, uimm]]),
    wide(`${name}i`, name, help),
  ];
}

function logicInPlace([name, result]: [string, string]): PseudoForm[] {
  const help = `Leaves in rd the bits that ${result}.`;
  const short: Steps = (rd, uimm) => [[`${name}i`, rd, rd, uimm]];
  return [
    plain(`${name} rd, uimm`, help, short),
    plain(`${name}i rd, uimm`, help, short),
    plain(`${name}i rd, number`, help, (rd, n) => [...loadWide(AT, n), [name, rd, rd, AT]]),
  ];
}

function division(mnemonic: string, basic: string, take: string, help: string): PseudoForm[] {
  const steps: Steps = (rd, rs, rt) => [
    [basic, rs, rt],
    [take, rd],
  ];
  return [
    plain(
      `${mnemonic} rd, rs, rt`,
      `${help} Stops the program if rt is 0.`,
      (rd, rs, rt, context) => [
        ...trapUnless('bne', rt, ZERO, context),
        ...steps(rd, rs, rt, context),
      ],
    ),
    loading(`${mnemonic} rd, rs, number`, help, steps),
  ];
}

function rotation(mnemonic: string, main: string, rest: string, way: string): PseudoForm[] {
  const help = `rd = rs rotated ${way}.`;
  // biome-ignore format: an expansion reads best on a line
  return [
    plain(`${mnemonic} rd, rs, rt`, help, (rd, rs, rt) =>
      [['subu', AT, ZERO, rt], [`${rest}v`, AT, rs, AT], [`${main}v`, rd, rs, rt], ['or', rd, rd, AT]]),
    plain(`${mnemonic} rd, rs, shamt`, help, (rd, rs, by) =>
      [[rest, AT, rs, 32 - by], [main, rd, rs, by], ['or', rd, rd, AT]]),
  ];
}

/** The set and branch instructions that order two values. `u` is the suffix for unsigned. */
function comparisons(u: '' | 'u'): PseudoForm[] {
  const slt = `slt${u}`;
  const how = u ? 'unsigned' : 'signed';
  const set = (name: string, relation: string, steps: Steps): PseudoForm =>
    loading(
      `${name}${u} rd, rs, value`,
      `rd = 1 if rs ${relation} value, ${how}, or else 0.`,
      steps,
    );
  const invert = (rd: number): BasicInstruction[] => [
    ['ori', AT, ZERO, 1],
    ['subu', rd, AT, rd],
  ];
  const branch = (name: string, relation: string, expand: Expansion): PseudoForm => ({
    syntax: `${name}${u} rs, value, label`,
    help: `Branches if rs ${relation} value, ${how}.`,
    expand,
  });
  const ifBelow =
    (taken: boolean): Expansion =>
    ([rs, right, label]) => {
      const end: BasicInstruction = [taken ? 'bne' : 'beq', AT, ZERO, label.value];
      return right.kind === 'number' && isSigned16(right.value)
        ? [[`slti${u}`, AT, rs.value, right.value], end]
        : inRegister(right, (rt) => [[slt, AT, rs.value, rt], end]);
    };
  const ifAbove =
    (taken: boolean): Expansion =>
    ([rs, right, label], context) => {
      const end = (onSet: boolean): BasicInstruction => [
        onSet ? 'bne' : 'beq',
        AT,
        ZERO,
        label.value,
      ];
      const signedNumber = !u && right.kind === 'number';
      if (signedNumber && !isSigned16(right.value)) {
        if (right.value === 0x7fffffff) {
          const message =
            'MARS compares with this number plus 1, which wraps: the test is reversed.';
          context.addProblem('warning', right, { message, remedy: 'Compare with a register.' });
        }
        return [...loadWide(AT, right.value + 1), [slt, AT, rs.value, AT], end(!taken)];
      }
      if (signedNumber && !taken) {
        return [['addi', AT, rs.value, -1], ['slti', AT, AT, right.value], end(true)];
      }
      return inRegister(right, (rt) => [[slt, AT, rt, rs.value], end(taken)]);
    };
  return [
    set('sgt', '>', (rd, rs, rt) => [[slt, rd, rt, rs]]),
    set('sge', '>=', (rd, rs, rt) => [[slt, rd, rs, rt], ...invert(rd)]),
    set('sle', '<=', (rd, rs, rt) => [[slt, rd, rt, rs], ...invert(rd)]),
    branch('blt', '<', ifBelow(true)),
    branch('bge', '>=', ifBelow(false)),
    branch('bgt', '>', ifAbove(true)),
    branch('ble', '<=', ifAbove(false)),
  ];
}

function equality(mnemonic: string, help: string): PseudoForm {
  const expand: Expansion = ([rs, number, label]) =>
    inRegister(number, (at) => [[mnemonic, at, rs.value, label.value]]);
  return { syntax: `${mnemonic} rs, number, label`, help, expand };
}

const FLOAT_ALIASES = new Map(
  Object.entries({ lwc1: 'l.s', swc1: 's.s', ldc1: 'l.d', sdc1: 's.d' }),
);

/** Every basic load and store also takes any address. */
const ACCESSES = FORMS.filter(({ syntax }) => syntax.endsWith('offset(base)')).flatMap(
  ({ mnemonic, syntax, help }) =>
    [mnemonic, FLOAT_ALIASES.get(mnemonic) ?? []].flat().map((name) => ({
      syntax: syntax.replace(mnemonic, name).replace('offset(base)', 'address'),
      help,
      expand: access(mnemonic),
    })),
);

function transfer(
  syntax: string,
  help: string,
  steps: (part: PartialAccess, rt: number) => BasicInstruction[],
): PseudoForm {
  return { syntax: `${syntax}, address`, help, expand: multipleAccess(steps) };
}

// biome-ignore format: a table reads best with a row to a line or two
const COMMON: readonly PseudoForm[] = [
  plain('li rd, number', 'rd = the number.', loadConstant),
  plain('move rd, rs', 'rd = rs.', (rd, rs) => [['addu', rd, ZERO, rs]]),
  plain('not rd, rs', 'rd = rs with every bit flipped.', (rd, rs) => [['nor', rd, rs, ZERO]]),
  plain('neg rd, rs', 'rd = -rs. Signed overflow is an exception.',
    (rd, rs) => [['sub', rd, ZERO, rs]]),
  plain('negu rd, rs', 'rd = -rs, wrapping round.', (rd, rs) => [['subu', rd, ZERO, rs]]),
  plain('abs rd, rs', 'rd = rs without its sign.',
    (rd, rs) => [['sra', AT, rs, 31], ['xor', rd, AT, rs], ['subu', rd, rd, AT]]),

  plain('add rd, rs, imm', 'rd = rs + imm. Signed overflow is an exception.',
    (rd, rs, imm) => [['addi', rd, rs, imm]]),
  ...['add', 'addi'].map((name) =>
    wide(name, 'add', 'rd = rs + number. Signed overflow is an exception.')),
  ...['addu', 'addiu'].map((name) => wide(name, 'addu', 'rd = rs + number, wrapping round.')),
  ...['sub', 'subi'].map((name) =>
    loading(`${name} rd, rs, number`, 'rd = rs - number. Signed overflow is an exception.',
      (rd, rs, rt) => [['sub', rd, rs, rt]])),
  ...['subu', 'subiu'].map((name) => wide(name, 'subu', 'rd = rs - number, wrapping round.')),

  loading('mul rd, rs, number', 'rd = the low half of rs * number.',
    (rd, rs, rt) => [['mul', rd, rs, rt]]),
  loading('mulu rd, rs, value', 'rd = the low half of rs * value, unsigned.',
    (rd, rs, rt) => [['multu', rs, rt], ['mflo', rd]]),
  loading('mulo rd, rs, value', 'rd = rs * value, signed. Overflow stops the program.',
    (rd, rs, rt, context) => [['mult', rs, rt], ['mfhi', AT], ['mflo', rd], ['sra', rd, rd, 31],
      ...trapUnless('beq', AT, rd, context), ['mflo', rd]]),
  loading('mulou rd, rs, value', 'rd = rs * value, unsigned. Overflow stops the program.',
    (rd, rs, rt, context) =>
      [['multu', rs, rt], ['mfhi', AT], ...trapUnless('beq', AT, ZERO, context), ['mflo', rd]]),
  ...division('div', 'div', 'mflo', 'rd = the quotient, signed, rounded towards zero.'),
  ...division('divu', 'divu', 'mflo', 'rd = the quotient, unsigned.'),
  ...division('rem', 'div', 'mfhi', 'rd = the remainder, which has the sign of rs.'),
  ...division('remu', 'divu', 'mfhi', 'rd = the remainder, unsigned.'),

  ...Object.entries(LOGIC).flatMap(logic),
  ...rotation('rol', 'sll', 'srl', 'left'),
  ...rotation('ror', 'srl', 'sll', 'right'),

  loading('seq rd, rs, value', 'rd = 1 if rs = value, or else 0.',
    (rd, rs, rt) => [['subu', rd, rs, rt], ['ori', AT, ZERO, 1], ['sltu', rd, rd, AT]]),
  loading('sne rd, rs, value', 'rd = 0 if rs = value, or else 1.',
    (rd, rs, rt) => [['subu', rd, rs, rt], ['sltu', rd, ZERO, rd]]),
  plain('b label', 'Always branches.', (label) => [['bgez', ZERO, label]]),
  plain('beqz rs, label', 'Branches if rs = 0.', (rs, label) => [['beq', rs, ZERO, label]]),
  plain('bnez rs, label', 'Branches unless rs = 0.', (rs, label) => [['bne', rs, ZERO, label]]),
  equality('beq', 'Branches if rs = number.'),
  equality('bne', 'Branches unless rs = number.'),
  ...comparisons(''),
  ...comparisons('u'),

  ...ACCESSES,
  transfer('ld pair', 'Loads two words, into a register and the one after it.',
    (part, rt) => [...part('lw', rt, 0), ...part('lw', rt + 1, 4)]),
  transfer('sd pair', 'Stores two words, from a register and the one after it.',
    (part, rt) => [...part('sw', rt, 0), ...part('sw', rt + 1, 4)]),
  transfer('ulw rt', 'Loads a word from an address that need not be aligned.',
    (part, rt) => [...part('lwl', rt, 3), ...part('lwr', rt, 0)]),
  transfer('usw rt', 'Stores a word at an address that need not be aligned.',
    (part, rt) => [...part('swl', rt, 3), ...part('swr', rt, 0)]),
  ...['', 'u'].map((u) =>
    transfer(`ulh${u} rt`, `Loads ${u ? 'an unsigned' : 'a signed'} half-word, aligned or not.`,
      (part, rt) =>
        [...part(`lb${u}`, rt, 1), ...part('lbu', AT, 0), ['sll', rt, rt, 8], ['or', rt, rt, AT]])),
  transfer('ush rt', 'Stores a half-word at an address that need not be aligned.',
    (part, rt) => [
      ...part('sb', rt, 0), ['sll', AT, rt, 24], ['srl', rt, rt, 8], ['or', rt, rt, AT],
      ...part('sb', rt, 1), ['srl', AT, rt, 24], ['sll', rt, rt, 8], ['or', rt, rt, AT]]),
  plain('mfc1.d pair, fpair', 'Copies the bits of a double to a register and the one after it.',
    (rt, fs) => [['mfc1', rt, fs], ['mfc1', rt + 1, fs + 1]]),
  plain('mtc1.d pair, fpair', 'Copies a register and the one after it to the bits of a double.',
    (rt, fs) => [['mtc1', rt, fs], ['mtc1', rt + 1, fs + 1]]),
];

/** In the order that they are tried, which is after the basic forms. */
export function pseudoForms({ fork, twoOperandLogic }: Dialect): PseudoForm[] {
  const help = 'rd = the address itself, not what is stored there.';
  return [
    { syntax: `la rd, ${fork ? 'label[+number]' : 'address'}`, help, expand: loadAddress },
    ...COMMON,
    ...(twoOperandLogic ? Object.entries(LOGIC).flatMap(logicInPlace) : []),
  ];
}
