/** Logic, constants, shifts, bit fields, reversals and checksums. */
import {
  add,
  and,
  choose,
  computed,
  constant,
  type Effect,
  type IntegerType,
  joinFields,
  not,
  or,
  pc,
  repeatWhile,
  rotr,
  set,
  shl,
  shr,
  shrU,
  signExtend,
  sub,
  temporary,
  type Variable,
  xor,
} from '../../../../engine/index.ts';
import { encoding, hex, line, type Numbers } from '../encoding.ts';
import { test } from '../flags.ts';
import { type Integer, operate, orSp, W, WIDTHS, X, x, ZERO } from '../registers.ts';
import { SHIFTS, shiftFits, shiftText } from './arithmetic.ts';

const LOGIC = [and, or, xor, and];
const ANDS = 3;

/** Fills `bits` bits with copies of an element. */
export const replicate = (element: bigint, size: number, bits: number): bigint =>
  element * (((1n << BigInt(bits)) - 1n) / ((1n << BigInt(size)) - 1n));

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

function bitfieldText({ sf, opc, immr, imms, Rn, Rd }: Numbers): string {
  const { bits, name } = WIDTHS[sf];
  const [d, n, inserts, sign] = [name(Rd), name(Rn), imms < immr, opc ? 'u' : 's'];
  const place = inserts ? `#${bits - immr}, #${imms + 1}` : `#${immr}, #${imms - immr + 1}`;
  if (opc === 1) {
    return inserts && Rn === ZERO
      ? line('bfc', d, place)
      : line(inserts ? 'bfi' : 'bfxil', d, n, place);
  }
  if (imms === bits - 1) return line(opc ? 'lsr' : 'asr', d, n, `#${immr}`);
  if (opc && imms + 1 === immr) return line('lsl', d, n, `#${bits - immr}`);
  const extend = immr === 0 && !(opc && sf) && { 7: 'b', 15: 'h', 31: 'w' }[imms];
  if (extend) return line(`${sign}xt${extend}`, d, W.name(Rn));
  return line(sign + (inserts ? 'bfiz' : 'bfx'), d, n, place);
}

/** Swaps neighbouring groups of bits, of each size from `from` up to half of `to`. */
export function reverse(value: Variable<IntegerType>, from: number, to: number): Effect[] {
  const bits = value.type === 'i64' ? 64 : 32;
  if (from >= to) return [];
  const mask = replicate((1n << BigInt(from)) - 1n, 2 * from, bits);
  const swapped = or(and(shrU(value, from), mask), shl(and(value, mask), from));
  return [
    set(value, 2 * from === bits ? rotr(value, from) : swapped),
    ...reverse(value, 2 * from, to),
  ];
}

export const countSignBits = (value: Integer): Integer =>
  sub(operate('clz', xor(value, shr(value, 1))), 1);

/** In bit-reversed order: CRC-32, then CRC-32C. */
const POLYNOMIALS = [0xedb8_8320, 0x82f6_3b78];

export const BITS = [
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
    const result = LOGIC[opc](r.read(Rn), computed(r.type, bitmaskOf));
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
    const result = LOGIC[opc](r.read(f.Rn), N ? not(right) : right);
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

  encoding('sf opc:2 100110 N #immr:6 #imms:6 Rn Rd', ({ sf, opc, N }, { immr, imms, Rn, Rd }) => {
    if (opc === 3 || N !== sf) return undefined;
    const r = WIDTHS[sf];
    // Every case shifts the field's top bit to the top, and then down to its place.
    const up = sub(r.bits - 1, imms);
    const down = and(add(up, immr), r.bits - 1);
    const move = (value: Integer): Integer =>
      (opc ? shrU : shr)(shl(value, r.from(up)), r.from(down));
    const [moved, kept] = [move(r.read(Rn)), and(r.read(Rd), not(move(constant(r.type, -1))))];
    return {
      accepts: (word) => sf === 1 || (word & 0x20_8000) === 0,
      text: bitfieldText,
      effects: [r.write(Rd, opc === 1 ? or(kept, moved) : moved)],
    };
  }),

  encoding('sf 00100111 N 0 Rm #imms:6 Rn Rd', ({ sf, N }, { Rm, imms, Rn, Rd }) => {
    if (N !== sf) return undefined;
    const r = WIDTHS[sf];
    const joined = or(shrU(r.read(Rm), r.from(imms)), shl(r.read(Rn), r.from(sub(r.bits, imms))));
    return {
      accepts: shiftFits,
      text: (o) =>
        o.Rn === o.Rm
          ? line('ror', r.name(o.Rd), r.name(o.Rn), `#${o.imms}`)
          : line('extr', ...[o.Rd, o.Rn, o.Rm].map(r.name), `#${o.imms}`),
      effects: [r.write(Rd, choose(imms, joined, r.read(Rm)))],
    };
  }),

  encoding('sf 0011010110 Rm 0010 shift:2 Rn Rd', ({ sf, shift }, { Rm, Rn, Rd }) => {
    const [r, { name, apply }] = [WIDTHS[sf], SHIFTS[shift]];
    return {
      text: (o) => line(name, ...[o.Rd, o.Rn, o.Rm].map(r.name)),
      effects: [r.write(Rd, apply(r.read(Rn), r.read(Rm)))],
    };
  }),

  encoding('sf 101101011000000000 opcode:3 Rn Rd', ({ sf, opcode }, { Rn, Rd }) => {
    const name = ['rbit', 'rev16', sf ? 'rev32' : 'rev', sf && 'rev', 'clz', 'cls'][opcode];
    if (!name) return undefined;
    const r = WIDTHS[sf];
    const value = r.temporary('value');
    const steps = {
      clz: [set(value, operate('clz', value))],
      cls: [set(value, countSignBits(value))],
      rbit: reverse(value, 1, r.bits),
    }[name];
    return {
      text: (o) => line(name, r.name(o.Rd), r.name(o.Rn)),
      effects: [
        set(value, r.read(Rn)),
        ...(steps ?? reverse(value, 8, 8 << opcode)),
        r.write(Rd, value),
      ],
    };
  }),

  encoding('sf 0011010110 Rm 010 C size:2 Rn Rd', ({ sf, C, size }, { Rm, Rn, Rd }) => {
    if (sf !== Number(size === 3)) return undefined;
    const [crc, left] = [temporary('i64', 'crc'), temporary('i32', 'left')];
    const data = and(x(Rm), (1n << BigInt(8 << size)) - 1n);
    const divisor = and(sub(0n, and(crc, 1)), POLYNOMIALS[C]);
    return {
      text: (o) =>
        line(
          `crc32${C ? 'c' : ''}${'bhwx'[size]}`,
          W.name(o.Rd),
          W.name(o.Rn),
          WIDTHS[sf].name(o.Rm),
        ),
      effects: [
        set(crc, xor(and(x(Rn), 0xffff_ffff), data)),
        set(left, 8 << size),
        repeatWhile(left, set(crc, xor(shrU(crc, 1), divisor)), set(left, sub(left, 1))),
        set(x(Rd), crc),
      ],
    };
  }),
];
