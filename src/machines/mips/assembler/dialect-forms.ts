/** The instruction forms that dialects add to MARS 4.5's, by the names in their `forms`. */
import type { Dialect } from '../dialect.ts';
import type { FormSet } from '../dialect-traits.ts';
import { A0, AT, FP, RA, SP, V0 } from '../registers.ts';
import {
  type BasicInstruction,
  type Expansion,
  type ExpansionContext,
  inRegister,
  loadConstant,
  loadWide,
  trapUnless,
  ZERO,
} from './expansion.ts';
import type { ParsedOperand } from './operands.ts';
import { loading, type PseudoForm, plain } from './pseudo-forms.ts';

/** Expands another instruction of the same dialect. */
type ExpandAs = (
  name: string,
  operands: readonly ParsedOperand[],
  context: ExpansionContext,
) => BasicInstruction[];

/** `overrides` are tried before MARS's forms, and `additions` after them. */
interface Forms {
  readonly overrides?: readonly PseudoForm[];
  readonly additions?: readonly PseudoForm[];
}

export function dialectForms({ forms }: Dialect, as: ExpandAs): Required<Forms> {
  const sets = forms.map((name) => FORM_SETS[name](as));
  return {
    overrides: sets.flatMap(({ overrides = [] }) => overrides),
    additions: sets.flatMap(({ additions = [] }) => additions),
  };
}

const form = (syntax: string, help: string, expand: Expansion): PseudoForm => ({
  syntax,
  help,
  expand,
});
const each = (names: string, make: (name: string) => PseudoForm | PseudoForm[]): PseudoForm[] =>
  names.split(' ').flatMap(make);
const register = (value: number): ParsedOperand => ({
  kind: 'register',
  tokens: [],
  value,
  numbered: false,
});
const push = (rt: number): BasicInstruction[] => [
  ['addi', SP, SP, -4],
  ['sw', rt, 0, SP],
];
const pop = (rt: number): BasicInstruction[] => [
  ['lw', rt, 0, SP],
  ['addi', SP, SP, 4],
];

function synonym(as: ExpandAs, syntax: string, name: string): PseudoForm {
  return form(syntax, `The same as ${name}.`, (operands, context) => as(name, operands, context));
}

/** A form whose target is also its first source. */
function inPlace(as: ExpandAs, name: string, source: string): PseudoForm {
  return form(
    `${name} rd, ${source}`,
    `The same as ${name} rd, rd, ${source}.`,
    ([rd, value], context) => as(name, [rd, rd, value], context),
  );
}

/** A form with a number at `index`, where `name` needs a register. */
function numberAt(
  as: ExpandAs,
  syntax: string,
  index: number,
  name = syntax.split(' ')[0],
): PseudoForm {
  return form(
    syntax,
    `The same as ${name}, with a number in place of a register.`,
    (operands, context) => {
      // A second number needs `$at`, so the first goes into the target.
      const isSecond = operands[index + 1]?.kind === 'number';
      const holder = isSecond ? operands[0].value : AT;
      const rest = as(name, operands.with(index, register(holder)), context);
      return [...loadConstant(holder, operands[index].value), ...rest];
    },
  );
}

function divide(
  name: string,
  rs: number,
  rt: number,
  context: ExpansionContext,
): BasicInstruction[] {
  return [...trapUnless('bne', rt, ZERO, context), [name, rs, rt]];
}

/** MARS sets `$ra` before it reads the register, so a call through `$ra` goes by way of `$at`. */
function callRegister(name: string): PseudoForm {
  return plain(`${name} rs`, 'Calls the address in rs, and puts the way back in $ra.', (rs) =>
    rs === RA
      ? [
          ['addu', AT, ZERO, RA],
          ['jalr', AT],
        ]
      : [['jalr', rs]],
  );
}

function loadReal(name: 'li.s' | 'li.d'): PseudoForm {
  return form(
    `${name} ${name === 'li.s' ? 'fd' : 'fpair'}, real`,
    'Sets the register to the number.',
    ([fd, { value }]) => {
      const words = new Int32Array(
        (name === 'li.s' ? Float32Array : Float64Array).of(value).buffer,
      );
      return [...words].flatMap((word, i) => [
        ...loadWide(AT, word),
        ['mtc1', AT, fd.value + i] as const,
      ]);
    },
  );
}

function debugPrint(what: string, service: number): PseudoForm {
  return plain(`dbg_print_${what} rs`, 'Prints rs, and leaves every register as it was.', (rs) => [
    ['addu', AT, ZERO, rs],
    ...push(A0),
    ...push(V0),
    ['addu', A0, ZERO, AT],
    ['addiu', V0, ZERO, service],
    ['syscall'],
    ...pop(V0),
    ...pop(A0),
  ]);
}

const ARITHMETIC = 'add addu sub subu and or xor nor slt sltu';
const MIPSY_ARITHMETIC = `${ARITHMETIC} mul rem remu mod modu seq sne sle sleu sgt sgtu sge sgeu`;
const IMMEDIATE = 'addi addiu slti sltiu';
const BRANCH_AND_LINK = plain('bal label', 'Calls the label.', (label) => [
  ['bgezal', ZERO, label],
]);

// biome-ignore format: a table reads best with a row to a line or two
const FORM_SETS: Record<FormSet, (as: ExpandAs) => Forms> = {
  stack: () => ({ additions: [
    plain('push rt', 'Saves rt on the stack.', push),
    plain('pop rt', 'Takes rt from the stack.', pop),
  ] }),

  // MARS's own expansions of these go wrong at the ends of the range.
  plainComparisons: (as) => ({
    overrides: each('bgt ble', (name) => numberAt(as, `${name} rs, number, label`, 1)),
  }),

  checkedDivision: () => ({ overrides: each('div divu', (name) => [
    plain(`${name} rs, rt`, 'LO = rs / rt and HI = the remainder. Stops the program if rt is 0.',
      (rs, rt, _, context) => divide(name, rs, rt, context)),
  ]) }),

  numberOperands: (as) => ({ additions: [
    ...each('and or xor nor slt sltu', (name) => numberAt(as, `${name} rd, rs, number`, 2)),
    ...each('slti sltiu', (name) => numberAt(as, `${name} rd, rs, number`, 2, name.replace('i', ''))),
  ] }),

  spim: (as) => ({ overrides: [callRegister('jalr')], additions: [
    ...each(ARITHMETIC, (name) => inPlace(as, name, 'number')),
    ...each(IMMEDIATE, (name) => inPlace(as, name, 'imm')),
    ...each('sll srl sra', (name) => [
      synonym(as, `${name} rd, rt, rs`, `${name}v`),
      synonym(as, `${name}v rd, rt, shamt`, name),
      inPlace(as, `${name}v`, 'shamt'),
    ]),
    synonym(as, 'j rs', 'jr'),
    callRegister('jal'),
    synonym(as, 'jal rd, rs', 'jalr'),
    synonym(as, 'jr target', 'j'),
    synonym(as, 'jalr target', 'jal'),
    ...each('mtc1 mfc1', (name) => plain(`${name} rt, rs`, `The same as ${name}, with $5 for $f5.`, (rt, fs) => [[name, rt, fs]])),
    ...each('sync ssnop', (name) => form(name, 'Does nothing.', () => [['nop']])),
    loadReal('li.s'),
    loadReal('li.d'),
    BRANCH_AND_LINK,
  ] }),

  mipsy: (as) => ({
    overrides: [
      form('break', 'Does nothing.', () => [['nop']]),
      ...each('teq tne tge tgeu tlt tltu teqi tnei tgei tgeiu tlti tltiu',
        (name) => plain(`${name} rs, value`, 'Does nothing.', () => [['nop']])),
    ],
    additions: [
      synonym(as, 'copy rd, rs', 'move'),
      synonym(as, 'mod rd, rs, value', 'rem'),
      synonym(as, 'modu rd, rs, value', 'remu'),
      synonym(as, 'rotr rd, rs, shamt', 'ror'),
      synonym(as, 'rotrv rd, rs, rt', 'ror'),
      synonym(as, 'li rd, label[+number]', 'la'),
      ...each(MIPSY_ARITHMETIC, (name) => [inPlace(as, name, 'value'), numberAt(as, `${name} rd, number, value`, 1)]),
      ...each('div divu', (name) => [
        numberAt(as, `${name} rd, number, value`, 1),
        form(`${name} rs, number`, 'LO = rs / number and HI = the remainder.',
          ([rs, number], context) => inRegister(number, (rt) => divide(name, rs.value, rt, context))),
      ]),
      ...each('mult multu madd maddu msub msubu', (name) =>
        [numberAt(as, `${name} rs, number`, 1), numberAt(as, `${name} number, rt`, 0)]),
      ...each(IMMEDIATE, (name) => inPlace(as, name, 'number')),
      ...each('sll srl sra rotr rol ror', (name) => inPlace(as, name, 'shamt')),
      ...each('sllv srlv srav rotrv rol ror', (name) => inPlace(as, name, 'rs')),
      ...each('sllv srlv srav', (name) =>
        [numberAt(as, `${name} rd, number, rs`, 1), numberAt(as, `${name} rd, rt, number`, 2)]),
      ...each('beq bne blt bltu ble bleu bgt bgtu bge bgeu', (name) => numberAt(as, `${name} number, rt, label`, 0)),
      ...each('add addu addi addiu', (name) => plain(`${name} rd, rs, label[+number]`, 'rd = rs + the address.',
        (rd, rs, address) => [...loadWide(AT, address), ['addu', rd, rs, AT]])),
      ...each('beq bne blt bltu ble bleu bgt bgtu bge bgeu', (name) => form(`${name} number, number, label`, 'Compares two constants.',
        ([a, b, label]) => [[holds(name, a.value, b.value) ? 'beq' : 'bne', ZERO, ZERO, label.value]])),
      ...each('add addu', (name) => form(`${name} rd, label[+number], rt`, 'rd = the address + rt.',
        ([rd, address, rt], context) => as(name, [rd, rt, address], context))),
      ...each('add addu addi addiu', (name) => inPlace(as, name, 'label[+number]')),
      ...each('not neg negu abs', (name) =>
        form(`${name} rd`, `The same as ${name} rd, rd.`, ([rd], context) => as(name, [rd, rd], context))),
      plain('incr rd', 'Adds 1 to rd.', (rd) => [['addiu', rd, rd, 1]]),
      plain('decr rd', 'Takes 1 from rd.', (rd) => [['addiu', rd, rd, -1]]),
      plain('zeb rd, rt', 'rd = the low byte of rt.', (rd, rt) => [['andi', rd, rt, 0xff]]),
      plain('zeh rd, rt', 'rd = the low half of rt.', (rd, rt) => [['andi', rd, rt, 0xffff]]),
      plain('seb rd, rt', 'rd = the low byte of rt, with its sign.', (rd, rt) => [['sll', rd, rt, 24], ['sra', rd, rd, 24]]),
      plain('seh rd, rt', 'rd = the low half of rt, with its sign.', (rd, rt) => [['sll', rd, rt, 16], ['sra', rd, rd, 16]]),
      plain('wsbh rd, rt', 'rd = rt with the bytes of each half swapped.', (rd, rt) => [
        ['srl', AT, rt, 8], ['xor', AT, AT, rt], ['addu', rd, ZERO, rt], ...push(rd),
        ['lui', rd, 0xff], ['ori', rd, rd, 0xff], ['and', AT, AT, rd], ...pop(rd),
        ['xor', rd, rd, AT], ['sll', AT, AT, 8], ['xor', rd, rd, AT]]),
      form('begin', 'Saves $fp on the stack, and points it at the new frame.', () => [...push(FP), ['addu', FP, ZERO, SP]]),
      form('end', 'Drops the frame that begin made, and restores $fp.', () => [['addiu', SP, FP, 4], ['lw', FP, 0, FP]]),
      debugPrint('int', 1),
      debugPrint('str', 4),
      debugPrint('char', 11),
      BRANCH_AND_LINK,
    ],
  }),

  saturn: () => ({
    overrides: each('andi ori xori', (name) => plain(`${name} rd, rs, imm`,
      'Works on the low 16 bits of the number, even of a negative one.', (rd, rs, imm) => [[name, rd, rs, imm & 0xffff]])),
    additions: each('mult multu', (name) => loading(`${name} rd, rs, value`, 'HI:LO = rs * value, and rd = LO.',
      (rd, rs, rt) => [[name, rs, rt], ['mflo', rd]])),
  }),
};

function holds(branch: string, left: number, right: number): boolean {
  const [a, b] = branch.endsWith('u') ? [left >>> 0, right >>> 0] : [left, right];
  const relations = a === b ? 'eq le ge' : a < b ? 'ne lt le' : 'ne gt ge';
  return relations.includes(branch.slice(1, 3));
}
