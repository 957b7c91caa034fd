import { A0, AT, FP, SP, V0 } from '../registers.ts';
import { inRegister, loadWide, ZERO } from './expansion.ts';
import {
  ARITHMETIC,
  BRANCH_AND_LINK,
  divide,
  type ExpandAs,
  each,
  type Forms,
  form,
  IMMEDIATE,
  inPlace,
  numberAt,
  pop,
  push,
  synonym,
} from './form-builders.ts';
import { type PseudoForm, plain } from './pseudo-forms.ts';

const MIPSY_ARITHMETIC = `${ARITHMETIC} mul rem remu mod modu seq sne sle sleu sgt sgtu sge sgeu`;
const BRANCHES = 'beq bne blt bltu ble bleu bgt bgtu bge bgeu';

// biome-ignore format: a table reads best with a row to a line or two
export const mipsyForms = (as: ExpandAs): Forms => ({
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
    ...each(BRANCHES, (name) => numberAt(as, `${name} number, rt, label`, 0)),
    ...each('add addu addi addiu', (name) => plain(`${name} rd, rs, label[+number]`, 'rd = rs + the address.',
      (rd, rs, address) => [...loadWide(AT, address), ['addu', rd, rs, AT]])),
    ...each(BRANCHES, (name) => form(`${name} number, number, label`, 'Compares two constants.',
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
});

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

function holds(branch: string, left: number, right: number): boolean {
  const [a, b] = branch.endsWith('u') ? [left >>> 0, right >>> 0] : [left, right];
  const relations = a === b ? 'eq le ge' : a < b ? 'ne lt le' : 'ne gt ge';
  return relations.includes(branch.slice(1, 3));
}
