/** Vector instructions that move lanes about, or fill them with a constant. */
import { add, and, computed, type Expression, set } from '../../../../engine/index.ts';
import { replicate } from '../../arm/bits.ts';
import { encoding, hex, line } from '../../arm/encoding.ts';
import { v, W, WIDTHS, X, x } from '../registers.ts';
import { both, either, filled, selected } from './lane-operations.ts';
import { laneName, laneOf, listName, range, splat, type Vector, withLane } from './lanes.ts';
import { floatImmediate, floatImmediateText } from './scalar-float.ts';
import { Shape, shapeIn } from './shape.ts';

/** So many registers after this one. The list wraps round after v31. */
export const following = (first: Expression<'i32'>, count: number): Expression<'i32'> =>
  and(add(first, count), 31);

/** The lowest one of an `imm5` field gives the size, and the bits above it the lane. */
function elementIn(imm5: number): [size: number, lane: number] {
  const size = imm5 ? 31 - Math.clz32(imm5 & -imm5) : 4;
  return [size, imm5 >> (size + 1)];
}

/** How `cmode` and `op` make an element of eight bits. */
function immediateKind(
  cmode: number,
  op: number,
): { size: number; element(imm: number): bigint; text(imm: number): string } {
  if (cmode === 15)
    return {
      size: 2 + op,
      element: (imm) => floatImmediate(imm, 2 + op),
      text: floatImmediateText,
    };
  if (cmode === 14 && op) {
    const element = (imm: number): bigint =>
      range(8).reduce((bytes, i) => bytes | (BigInt(255 * ((imm >> i) & 1)) << BigInt(8 * i)), 0n);
    return { size: 3, element, text: (imm) => hex(element(imm)) };
  }
  const ones = cmode >> 1 === 6;
  const size = cmode === 14 ? 0 : cmode < 8 || ones ? 2 : 1;
  const shift = 8 * (ones ? 1 + (cmode & 1) : (cmode >> 1) % 2 ** size);
  return {
    size,
    element: (imm) => BigInt(imm * 2 ** shift + (ones ? 2 ** shift - 1 : 0)),
    text: (imm) => hex(imm) + (shift ? `, ${ones ? 'msl' : 'lsl'} #${shift}` : ''),
  };
}

/** Which lane of two vectors goes to lane `i`, in the first or second of each pair of instructions. */
const PERMUTATIONS: Readonly<Record<string, (i: number, count: number, second: number) => number>> =
  {
    uzp: (i, _, second) => 2 * i + second,
    trn: (i, count, second) => (i & 1) * count + (i & ~1) + second,
    zip: (i, count, second) => (i & 1) * count + (i >> 1) + (second * count) / 2,
  };

export const VECTOR_MOVES = [
  encoding(
    '0 Q 0 scalar 1110000 imm5:5 0000 general 1 Rn Rd',
    ({ Q, scalar, imm5, general }, { Rn, Rd }) => {
      const [size, lane] = elementIn(imm5);
      const t = shapeIn(general ? 'bhsd' : 'bhsd/bhsd', size, Q, scalar);
      if (!t) return undefined;
      const source = (n: number): string =>
        general ? (size === 3 ? X : W).name(n) : laneName(n, size, lane);
      return {
        text: (o) => line(scalar ? 'mov' : 'dup', t.name(o.Rd), source(o.Rn)),
        effects: [t.write(Rd, splat(size, general ? x(Rn) : laneOf(v(Rn), size, lane)))],
      };
    },
  ),

  encoding('0 Q 001110000 imm5:5 001 U 11 Rn Rd', ({ Q, imm5, U }, { Rn, Rd }) => {
    const [[size, lane], r] = [elementIn(imm5), WIDTHS[Q]];
    if (size > 3 || (U ? Q !== Number(size === 3) : size >= 2 + Q)) return undefined;
    const value = laneOf(v(Rn), size, lane, !U);
    return {
      text: (o) =>
        line(U ? (size < 2 ? 'umov' : 'mov') : 'smov', r.name(o.Rd), laneName(o.Rn, size, lane)),
      effects: [set(x(Rd), Q || U ? value : and(value, 0xffff_ffff))],
    };
  }),

  encoding('01001110000 imm5:5 000111 Rn Rd', ({ imm5 }, { Rn, Rd }) => {
    const [size, lane] = elementIn(imm5);
    if (size > 3) return undefined;
    return {
      text: (o) => line('mov', laneName(o.Rd, size, lane), (size === 3 ? X : W).name(o.Rn)),
      effects: [set(v(Rd), withLane(v(Rd), size, lane, x(Rn)))],
    };
  }),

  encoding('01101110000 imm5:5 0 imm4:4 1 Rn Rd', ({ imm5, imm4 }, { Rn, Rd }) => {
    const [size, lane] = elementIn(imm5);
    if (size > 3) return undefined;
    const [t, from] = [new Shape(size, 1), imm4 >> size];
    const indexes = range(t.count).map((i) => (i === lane ? t.count + from : i));
    return {
      text: (o) => line('mov', laneName(o.Rd, size, lane), laneName(o.Rn, size, from)),
      effects: [t.write(Rd, t.pick(indexes, v(Rd), v(Rn)))],
    };
  }),

  encoding('0 Q op 0111100000 #high:3 cmode:4 01 #low:5 Rd', ({ Q, op, cmode }, { Rd }) => {
    if (cmode === 15 && op && !Q) return undefined;
    const { size, element, text } = immediateKind(cmode, op);
    const [t, inverts, merges] = [
      new Shape(size, Q, Number(size === 3 && !Q)),
      op === 1 && cmode < 14,
      cmode < 12 && cmode & 1,
    ];
    const name = cmode === 15 ? 'fmov' : merges ? ['orr', 'bic'][op] : inverts ? 'mvni' : 'movi';
    const bitsOf = (word: number): bigint => {
      const bits = replicate(element(((word >> 11) & 0xe0) | ((word >> 5) & 31)), t.bits, 64);
      return inverts ? ~bits : bits;
    };
    const value = splat(3, computed('i64', bitsOf));
    return {
      text: (o) => line(name, t.name(o.Rd), text(32 * o.high + o.low)),
      effects: [t.write(Rd, merges ? (op ? both : either)(v(Rd), value) : value)],
    };
  }),

  encoding(
    '0 Q 001110 size:2 0 Rm 0 second opcode:2 10 Rn Rd',
    ({ Q, size, second, opcode }, { Rm, Rn, Rd }) => {
      const [name, t] = [[undefined, 'uzp', 'trn', 'zip'][opcode], shapeIn('bhsd', size, Q, 0)];
      if (!name || !t) return undefined;
      const indexes = range(t.count).map((i) => PERMUTATIONS[name](i, t.count, second));
      return {
        text: (o) => line(name + (1 + second), ...[o.Rd, o.Rn, o.Rm].map(t.name)),
        effects: [t.write(Rd, t.pick(indexes, v(Rn), v(Rm)))],
      };
    },
  ),

  encoding('0 Q 101110000 Rm 0 imm4:4 0 Rn Rd', ({ Q, imm4 }, { Rm, Rn, Rd }) => {
    const t = new Shape(0, Q);
    if (imm4 >= t.count) return undefined;
    return {
      text: (o) => line('ext', ...[o.Rd, o.Rn, o.Rm].map(t.name), `#${imm4}`),
      effects: [
        t.write(
          Rd,
          t.pick(
            range(t.count).map((i) => imm4 + i),
            v(Rn),
            v(Rm),
          ),
        ),
      ],
    };
  }),

  encoding('0 Q 001110000 Rm 0 len:2 keeps 00 Rn Rd', ({ Q, len, keeps }, { Rm, Rn, Rd }) => {
    const t = new Shape(0, Q);
    const lookUp = (i: number): Vector =>
      t.apply('swizzle', v(following(Rn, i)), t.apply('sub', v(Rm), filled(0, 16 * i)));
    const found = range(len + 1)
      .map(lookUp)
      .reduce(either);
    const inTable = t.apply('lt_u', v(Rm), filled(0, 16 * (len + 1)));
    return {
      text: (o) =>
        line(keeps ? 'tbx' : 'tbl', t.name(o.Rd), listName(o.Rn, len + 1, '16b'), t.name(o.Rm)),
      effects: [t.write(Rd, keeps ? selected(inTable, found, v(Rd)) : found)],
    };
  }),
];
