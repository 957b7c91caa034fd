import {
  add,
  and,
  apply,
  choose,
  type Effect,
  type Expression,
  eq,
  gt,
  lt,
  ltU,
  ne,
  not,
  or,
  rem,
  set,
  shl,
  shr,
  shrU,
  sub,
  when,
  xor,
} from '../../../engine/index.ts';
import { flagForms, form, type MipsForm, ON_TRUE, opcode, special, special2 } from './form.ts';
import { field, imm, raise, rd, register, rs, rt, testedFlag } from './semantics.ts';

const uimm = field('uimm');
const shamt = field('shamt');
const lo = register('i32', 'hiLo', 0);
const hi = register('i32', 'hiLo', 1);
const hiLo = register('i64', 'hiLo', 0);

const signedProduct = product('i64.extend_i32_s');
const unsignedProduct = product('i64.extend_i32_u');

function product(widen: string): Expression<'i64'> {
  return apply('i64', 'i64.mul', apply('i64', widen, rs), apply('i64', widen, rt));
}

function accumulate(operator: string, value: Expression<'i64'>): Effect {
  return set(hiLo, apply('i64', operator, hiLo, value));
}

/** A sum overflows when its sign is that of neither operand. */
const checkedAdd = [
  when(lt(and(xor(add(rs, rt), rs), xor(add(rs, rt), rt)), 0), raise('overflow')),
  set(rd, add(rs, rt)),
];

// Put as a sum that moves the wrong way, this is one comparison once `imm` is known.
const checkedAddImmediate = [
  when(choose(lt(imm, 0), gt(add(rs, imm), rs), lt(add(rs, imm), rs)), raise('overflow')),
  set(rt, add(rs, imm)),
];

const checkedSubtract = [
  when(lt(and(xor(rs, rt), xor(rs, sub(rs, rt))), 0), raise('overflow')),
  set(rd, sub(rs, rt)),
];

// WebAssembly traps on the lowest integer over -1, so that divisor negates instead.
const byMinusOne = eq(rt, -1);
const quotient = apply(
  'i32',
  'i32.div_s',
  choose(byMinusOne, sub(0, rs), rs),
  choose(byMinusOne, 1, rt),
);

// biome-ignore format: a table reads best with a row to a line or two
export const INTEGER_FORMS: readonly MipsForm[] = [
  form('nop', 0, 'Does nothing.'),

  form('add rd, rs, rt', special(0x20), 'rd = rs + rt. Signed overflow is an exception.',
    ...checkedAdd),
  form('addi rt, rs, imm', opcode(0x08), 'rt = rs + imm. Signed overflow is an exception.',
    ...checkedAddImmediate),
  form('sub rd, rs, rt', special(0x22), 'rd = rs - rt. Signed overflow is an exception.',
    ...checkedSubtract),
  form('addu rd, rs, rt', special(0x21), 'rd = rs + rt, wrapping round.', set(rd, add(rs, rt))),
  form('addiu rt, rs, imm', opcode(0x09), 'rt = rs + imm, wrapping round.', set(rt, add(rs, imm))),
  form('subu rd, rs, rt', special(0x23), 'rd = rs - rt, wrapping round.', set(rd, sub(rs, rt))),

  form('mul rd, rs, rt', special2(0x02), 'rd = the low half of rs * rt. HI and LO change too.',
    set(hiLo, signedProduct), set(rd, lo)),
  form('mult rs, rt', special(0x18), 'HI:LO = rs * rt, signed.', set(hiLo, signedProduct)),
  form('multu rs, rt', special(0x19), 'HI:LO = rs * rt, unsigned.', set(hiLo, unsignedProduct)),
  form('madd rs, rt', special2(0x00), 'Adds rs * rt to HI:LO, signed.',
    accumulate('i64.add', signedProduct)),
  form('maddu rs, rt', special2(0x01), 'Adds rs * rt to HI:LO, unsigned.',
    accumulate('i64.add', unsignedProduct)),
  form('msub rs, rt', special2(0x04), 'Takes rs * rt from HI:LO, signed.',
    accumulate('i64.sub', signedProduct)),
  form('msubu rs, rt', special2(0x05), 'Takes rs * rt from HI:LO, unsigned.',
    accumulate('i64.sub', unsignedProduct)),
  form('div rs, rt', special(0x1a), 'LO = rs / rt and HI = the remainder, signed, unless rt is 0.',
    when(rt, set(lo, quotient), set(hi, rem(rs, rt)))),
  form('divu rs, rt', special(0x1b),
    'LO = rs / rt and HI = the remainder, unsigned, unless rt is 0.',
    when(rt,
      set(lo, apply('i32', 'i32.div_u', rs, rt)), set(hi, apply('i32', 'i32.rem_u', rs, rt)))),
  form('mfhi rd', special(0x10), 'rd = HI: a remainder, or the top of a product.', set(rd, hi)),
  form('mflo rd', special(0x12), 'rd = LO: a quotient, or the bottom of a product.', set(rd, lo)),
  form('mthi rs', special(0x11), 'HI = rs.', set(hi, rs)),
  form('mtlo rs', special(0x13), 'LO = rs.', set(lo, rs)),

  form('and rd, rs, rt', special(0x24), 'rd = the bits set in both.', set(rd, and(rs, rt))),
  form('or rd, rs, rt', special(0x25), 'rd = the bits set in either.', set(rd, or(rs, rt))),
  form('xor rd, rs, rt', special(0x26), 'rd = the bits that differ.', set(rd, xor(rs, rt))),
  form('nor rd, rs, rt', special(0x27), 'rd = the bits set in neither.', set(rd, not(or(rs, rt)))),
  form('andi rt, rs, uimm', opcode(0x0c), 'rt = the bits set in both.', set(rt, and(rs, uimm))),
  form('ori rt, rs, uimm', opcode(0x0d), 'rt = the bits set in either.', set(rt, or(rs, uimm))),
  form('xori rt, rs, uimm', opcode(0x0e), 'rt = the bits that differ.', set(rt, xor(rs, uimm))),
  form('lui rt, uimm', opcode(0x0f), 'rt = uimm in the top half, and zeros below.',
    set(rt, shl(uimm, 16))),
  form('clz rd, rs', special2(0x20), 'rd = the number of 0 bits at the top of rs.',
    set(rd, apply('i32', 'i32.clz', rs))),
  form('clo rd, rs', special2(0x21), 'rd = the number of 1 bits at the top of rs.',
    set(rd, apply('i32', 'i32.clz', not(rs)))),

  form('sll rd, rt, shamt', special(0x00), 'rd = rt shifted left.', set(rd, shl(rt, shamt))),
  form('srl rd, rt, shamt', special(0x02), 'rd = rt shifted right, with zeros coming in.',
    set(rd, shrU(rt, shamt))),
  form('sra rd, rt, shamt', special(0x03), 'rd = rt shifted right, keeping its sign.',
    set(rd, shr(rt, shamt))),
  form('sllv rd, rt, rs', special(0x04), 'rd = rt shifted left by rs mod 32.',
    set(rd, shl(rt, rs))),
  form('srlv rd, rt, rs', special(0x06), 'rd = rt shifted right by rs mod 32, with zeros coming in.',
    set(rd, shrU(rt, rs))),
  form('srav rd, rt, rs', special(0x07), 'rd = rt shifted right by rs mod 32, keeping its sign.',
    set(rd, shr(rt, rs))),

  form('slt rd, rs, rt', special(0x2a), 'rd = 1 if rs < rt, signed, or else 0.',
    set(rd, lt(rs, rt))),
  form('sltu rd, rs, rt', special(0x2b), 'rd = 1 if rs < rt, unsigned, or else 0.',
    set(rd, ltU(rs, rt))),
  form('slti rt, rs, imm', opcode(0x0a), 'rt = 1 if rs < imm, signed, or else 0.',
    set(rt, lt(rs, imm))),
  form('sltiu rt, rs, imm', opcode(0x0b), 'rt = 1 if rs < imm, unsigned, or else 0.',
    set(rt, ltU(rs, imm))),

  form('movz rd, rs, rt', special(0x0a), 'rd = rs if rt is 0.', when(eq(rt, 0), set(rd, rs))),
  form('movn rd, rs, rt', special(0x0b), 'rd = rs unless rt is 0.', when(ne(rt, 0), set(rd, rs))),
  ...flagForms('movf rd, rs[, cc]', special(0x01), 'rd = rs if FLAG of the FPU is clear.',
    when(eq(testedFlag, 0), set(rd, rs))),
  ...flagForms('movt rd, rs[, cc]', special(0x01) | ON_TRUE, 'rd = rs if FLAG of the FPU is set.',
    when(testedFlag, set(rd, rs))),
];
