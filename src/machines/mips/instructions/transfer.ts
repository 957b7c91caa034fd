import {
  add,
  and,
  apply,
  type Effect,
  type Expression,
  le,
  not,
  type Operand,
  or,
  rem,
  repeatWhile,
  set,
  shl,
  shrU,
  store,
  sub,
  temporary,
} from '../../../engine/index.ts';
import { form, type MipsForm, opcode } from './form.ts';
import { effectiveAddress, load, rt } from './semantics.ts';

const count = temporary('i32', 'count');
const merged = temporary('i32', 'merged');

/** The part of an unaligned word that one instruction moves, a byte at a time. */
interface Part {
  readonly lastCount: Operand;
  readonly address: Expression<'i32'>;
  readonly shift: Operand;
}

// The remainder is signed, as in MARS, which therefore goes astray from 0x80000000 up.
const misalignment = rem(effectiveAddress, 4);
const LEFT: Part = {
  lastCount: misalignment,
  address: sub(effectiveAddress, count),
  shift: shl(sub(3, count), 3),
};
const RIGHT: Part = {
  lastCount: sub(3, misalignment),
  address: add(effectiveAddress, count),
  shift: shl(count, 3),
};

function eachByte({ lastCount }: Part, effect: Effect): Effect[] {
  return [set(count, 0), repeatWhile(le(count, lastCount), effect, set(count, add(count, 1)))];
}

function loadPart(part: Part): Effect[] {
  const kept = and(merged, not(shl(0xff, part.shift)));
  const merge = set(merged, or(kept, shl(load(1, part.address), part.shift)));
  return [set(merged, rt), ...eachByte(part, merge), set(rt, merged)];
}

function storePart(part: Part): Effect[] {
  return eachByte(part, store(1, part.address, shrU(rt, part.shift)));
}

function loadSigned(size: 1 | 2): Expression<'i32'> {
  return apply('i32', `i32.extend${8 * size}_s`, load(size, effectiveAddress));
}

// biome-ignore format: a table reads best with a row to a line or two
export const TRANSFER_FORMS: readonly MipsForm[] = [
  form('lw rt, offset(base)', opcode(0x23), 'Loads a word. Its address must be a multiple of 4.',
    set(rt, load(4, effectiveAddress))),
  form('lh rt, offset(base)', opcode(0x21), 'Loads 16 bits from an even address, as signed.',
    set(rt, loadSigned(2))),
  form('lhu rt, offset(base)', opcode(0x25), 'Loads 16 bits from an even address, as unsigned.',
    set(rt, load(2, effectiveAddress))),
  form('lb rt, offset(base)', opcode(0x20), 'Loads a byte, as -128 to 127.',
    set(rt, loadSigned(1))),
  form('lbu rt, offset(base)', opcode(0x24), 'Loads a byte, as 0 to 255.',
    set(rt, load(1, effectiveAddress))),
  form('sw rt, offset(base)', opcode(0x2b), 'Stores rt. The address must be a multiple of 4.',
    store(4, effectiveAddress, rt)),
  form('sh rt, offset(base)', opcode(0x29), 'Stores the low 16 bits of rt at an even address.',
    store(2, effectiveAddress, rt)),
  form('sb rt, offset(base)', opcode(0x28), 'Stores the low byte of rt.',
    store(1, effectiveAddress, rt)),

  form('ll rt, offset(base)', opcode(0x30), 'Loads a word to begin an atomic update, just as lw.',
    set(rt, load(4, effectiveAddress))),
  form('sc rt, offset(base)', opcode(0x38),
    'Stores rt to end an atomic update. That always succeeds, so rt becomes 1.',
    store(4, effectiveAddress, rt), set(rt, 1)),

  form('lwl rt, offset(base)', opcode(0x22),
    'Fills rt from the top with the bytes from the address down to the start of its word.',
    ...loadPart(LEFT)),
  form('lwr rt, offset(base)', opcode(0x26),
    'Fills rt from the bottom with the bytes from the address up to the end of its word.',
    ...loadPart(RIGHT)),
  form('swl rt, offset(base)', opcode(0x2a),
    'Stores the top bytes of rt, from the address down to the start of its word.',
    ...storePart(LEFT)),
  form('swr rt, offset(base)', opcode(0x2e),
    'Stores the bottom bytes of rt, from the address up to the end of its word.',
    ...storePart(RIGHT)),
];
