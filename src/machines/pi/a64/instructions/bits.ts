/** Bit fields, shifts, reversals and checksums. */
import {
  add,
  and,
  choose,
  constant,
  not,
  or,
  repeatWhile,
  set,
  shl,
  shr,
  shrU,
  sub,
  temporary,
  xor,
} from '../../../../engine/index.ts';
import { reverse } from '../../arm/bits.ts';
import { encoding, line, type Numbers } from '../../arm/encoding.ts';
import { type Integer, operate, W, WIDTHS, x, ZERO } from '../registers.ts';
import { SHIFTS, shiftFits } from './arithmetic.ts';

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

export const countSignBits = (value: Integer): Integer =>
  sub(operate('clz', xor(value, shr(value, 1))), 1);

/** In bit-reversed order: CRC-32, then CRC-32C. */
const POLYNOMIALS = [0xedb8_8320, 0x82f6_3b78];

export const BITS = [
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
