/** Logic, and the instructions that make constants and addresses. */
import {
  add,
  and,
  computed,
  constant,
  joinFields,
  not,
  or,
  pc,
  set,
  shl,
  signExtend,
  xor,
} from '../../../../engine/index.ts';
import { replicate } from '../../arm/bits.ts';
import { encoding, hex, line } from '../../arm/encoding.ts';
import { test } from '../flags.ts';
import { orSp, WIDTHS, X, x, ZERO } from '../registers.ts';
import { SHIFTS, shiftFits, shiftText } from './arithmetic.ts';

const OPERATORS = [and, or, xor, and];
const ANDS = 3;

/** A logical immediate is a rotated run of ones, repeated. Returns 0 if the word has none. */
function bitmaskOf(word: number): bigint {
  const [immr, imms] = [(word >> 16) & 63, (word >> 10) & 63];
  const size = 2 ** (31 - Math.clz32(((word >> 16) & 64) | (imms ^ 63)));
  const [ones, rotation, bits] = [(imms % size) + 1, BigInt(immr % size), word >>> 31 ? 64 : 32];
  if (size < 2 || size > bits || ones === size) return 0n;
  const run = (1n << BigInt(ones)) - 1n;
  const element = BigInt.asUintN(size, (run >> rotation) | (run << (BigInt(size) - rotation)));
  return replicate(element, size, bits);
}

/** Whether `movz` or `movn` could make this value. */
function isWideImmediate(value: bigint, bits: number): boolean {
  const halves = (each: bigint): number =>
    [0n, 16n, 32n, 48n].filter((shift) => (BigInt.asUintN(bits, each) >> shift) & 0xffffn).length;
  return halves(value) <= 1 || halves(~value) <= 1;
}

export const LOGIC = [
  encoding('page #low:2 10000 #simm:19 Rd', ({ page }, { simm, low, Rd }) => {
    const offset = signExtend(joinFields(simm, low));
    const from = page ? and(pc('i64'), -4096) : pc('i64');
    return {
      text(o, nameOf) {
        const unit = page ? 4096 : 1;
        const target = (Math.floor(o.pc / unit) + 4 * o.simm + o.low) * unit;
        return line(page ? 'adrp' : 'adr', X.name(o.Rd), nameOf(target));
      },
      effects: [set(x(Rd), add(from, shl(offset, 12 * page)))],
    };
  }),

  encoding('sf opc:2 100100 #imm:13 Rn Rd', ({ sf, opc }, { Rn, Rd }) => {
    const r = WIDTHS[sf];
    const result = OPERATORS[opc](r.read(Rn), computed(r.type, bitmaskOf));
    return {
      accepts: (word) => bitmaskOf(word) !== 0n,
      text(o) {
        const [mask, n] = [bitmaskOf((sf << 31) | (o.imm << 10)), r.name(o.Rn)];
        if (opc === ANDS && o.Rd === ZERO) return line('tst', n, hex(mask));
        const moves =
          opc === 1 && o.Rn === ZERO && (o.Rd === ZERO || !isWideImmediate(mask, r.bits));
        if (moves) return line('mov', r.nameOrSp(o.Rd), hex(mask));
        return line(['and', 'orr', 'eor', 'ands'][opc], r.nameOrSp(o.Rd), n, hex(mask));
      },
      effects: opc === ANDS ? [...test(result), r.write(Rd, result)] : [r.write(orSp(Rd), result)],
    };
  }),

  encoding('sf opc:2 01010 shift:2 N Rm #imm:6 Rn Rd', ({ sf, opc, shift, N }, f) => {
    const r = WIDTHS[sf];
    const name = (N ? ['bic', 'orn', 'eon', 'bics'] : ['and', 'orr', 'eor', 'ands'])[opc];
    const right = SHIFTS[shift].apply(r.read(f.Rm), r.from(f.imm));
    const result = OPERATORS[opc](r.read(f.Rn), N ? not(right) : right);
    return {
      accepts: shiftFits,
      text(o) {
        const [[d, n, m], shifted] = [[o.Rd, o.Rn, o.Rm].map(r.name), shiftText(shift, o.imm)];
        if (name === 'ands' && o.Rd === ZERO) return line('tst', n, m, shifted);
        if (name === 'orn' && o.Rn === ZERO) return line('mvn', d, m, shifted);
        if (name === 'orr' && o.Rn === ZERO && !shifted) return line('mov', d, m);
        return line(name, d, n, m, shifted);
      },
      effects: [...(opc === ANDS ? test(result) : []), r.write(f.Rd, result)],
    };
  }),

  encoding('sf opc:2 100101 #hw:2 #imm:16 Rd', ({ sf, opc }, { hw, imm, Rd }) => {
    const [r, name] = [WIDTHS[sf], ['movn', undefined, 'movz', 'movk'][opc]];
    if (!name) return undefined;
    const shift = r.from(shl(hw, 4));
    const placed = shl(r.from(imm), shift);
    const kept = and(r.read(Rd), not(shl(constant(r.type, 0xffff), shift)));
    return {
      accepts: (word) => sf === 1 || (word & 0x40_0000) === 0,
      text(o) {
        const value = BigInt(o.imm) << BigInt(16 * o.hw);
        const plain = name === 'movk' || (!o.imm && o.hw) || (!opc && !sf && o.imm === 0xffff);
        if (plain) return line(name, r.name(o.Rd), hex(o.imm), shiftText(0, 16 * o.hw));
        return line('mov', r.name(o.Rd), hex(BigInt.asUintN(r.bits, opc ? value : ~value)));
      },
      effects: [r.write(Rd, name === 'movk' ? or(kept, placed) : opc ? placed : not(placed))],
    };
  }),
];
