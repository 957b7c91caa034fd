/** Integer vector instructions with two sources, and their scalar twins. */
import { add, type Expression } from '../../../../engine/index.ts';
import { encoding, type Fields, line, type Meaning, type Numbers } from '../../arm/encoding.ts';
import { v } from '../registers.ts';
import { filled, LANE_OPERATIONS, LONG_OPERATIONS } from './lane-operations.ts';
import { laneName, laneOf, splat, type Vector } from './lanes.ts';
import { entryOf, Shape, shapeIn } from './shape.ts';

const SAME = [
  '?hadd bhs',
  '?qadd bhsd/bhsd',
  '?rhadd bhs',
  undefined,
  '?hsub bhs',
  '?qsub bhsd/bhsd',
  'cmgt cmhi bhsd/d',
  'cmge cmhs bhsd/d',
  '?shl bhsd/d',
  '?qshl bhsd/bhsd',
  '?rshl bhsd/d',
  '?qrshl bhsd/bhsd',
  '?max bhs',
  '?min bhs',
  '?abd bhs',
  '?aba bhs',
  'add sub bhsd/d',
  'cmtst cmeq bhsd/d',
  'mla mls bhs',
  'mul pmul bhs',
  '?maxp bhs',
  '?minp bhs',
  'sqdmulh sqrdmulh hs/hs',
  'addp - bhsd',
];
const LOGIC = 'and bic orr orn eor bsl bit bif'.split(' ');

const DIFFERENT = [
  '?addl bhs',
  '?addw bhs',
  '?subl bhs',
  '?subw bhs',
  'addhn raddhn bhs',
  '?abal bhs',
  'subhn rsubhn bhs',
  '?abdl bhs',
  '?mlal bhs',
  'sqdmlal - hs/hs',
  '?mlsl bhs',
  'sqdmlsl - hs/hs',
  '?mull bhs',
  'sqdmull - hs/hs',
  'pmull - b',
];

const BY_ELEMENT = [
  '- mla hs',
  undefined,
  '?mlal hs',
  'sqdmlal - hs/hs',
  '- mls hs',
  undefined,
  '?mlsl hs',
  'sqdmlsl - hs/hs',
  'mul - hs',
  undefined,
  '?mull hs',
  'sqdmull - hs/hs',
  'sqdmulh - hs/hs',
  'sqrdmulh - hs/hs',
];

export interface Selected {
  readonly name: string;
  readonly stem: string;
  readonly t: Shape;
}

export function select(
  row: string | undefined,
  { Q, U, scalar, size }: Numbers,
): Selected | undefined {
  const entry = entryOf(row, U);
  const t = entry && shapeIn(entry.sizes, size, Q, scalar, !U);
  return t && { ...entry, t };
}

/** `b` is the second source, and `nameOfB` writes it. */
function twoSources(
  { name, stem, t }: Selected,
  { Rn, Rd }: Fields,
  b: Vector,
  nameOfB: (o: Numbers) => string,
): Meaning {
  const [a, d] = [v(Rn), v(Rd)];
  if (stem in LONG_OPERATIONS) {
    const first = name.endsWith('w') ? t.wide : t;
    return {
      text: (o) => line(name + t.half, t.wide.name(o.Rd), first.name(o.Rn), nameOfB(o)),
      effects: [t.wide.write(Rd, LONG_OPERATIONS[stem](t, a, b, d))],
    };
  }
  const result = name.endsWith('p')
    ? LANE_OPERATIONS[stem.slice(0, -1)](t, t.alternate(0, a, b), t.alternate(1, a, b), d)
    : LANE_OPERATIONS[stem](t, a, b, d);
  return {
    text: (o) => line(name, t.name(o.Rd), t.name(o.Rn), nameOfB(o)),
    effects: [t.write(Rd, result)],
  };
}

/** The upper halves of a sum or a difference. */
function highHalves({ name, t }: Selected, { Rm, Rn, Rd }: Fields): Meaning {
  const { wide } = t;
  const whole = wide.apply(name.slice(-5, -2), v(Rn), v(Rm));
  const rounded = t.signed ? whole : wide.apply('add', whole, filled(wide.size, 2 ** (t.bits - 1)));
  return {
    text: (o) => line(name + t.half, t.name(o.Rd), wide.name(o.Rn), wide.name(o.Rm)),
    effects: [t.writeHalf(Rd, t.narrow(wide.apply('shr_u', rounded, t.bits)))],
  };
}

/** The register and the lane that an instruction by element reads. A half leaves `M` for its lane. */
export function elementOf(
  { size, H, L, M }: Numbers,
  low: Expression<'i32'>,
): { vector: Vector; lane: number; name(o: Numbers): string } {
  const [lane, high] = [(4 * H + 2 * L + M) >> (size - 1), size === 1 ? 0 : 16 * M];
  return { vector: v(add(low, high)), lane, name: (o) => laneName(o.low + high, size, lane) };
}

export const VECTOR_INTEGER = [
  encoding('0 Q U 01110 opc:2 1 Rm 000111 Rn Rd', ({ Q, U, opc }, f) => {
    const [name, t] = [LOGIC[4 * U + opc], new Shape(0, Q)];
    const { text, effects } = twoSources({ name, stem: name, t }, f, v(f.Rm), (o) => t.name(o.Rm));
    return {
      text: (o, nameOf) =>
        name === 'orr' && o.Rn === o.Rm ? line('mov', t.name(o.Rd), t.name(o.Rn)) : text(o, nameOf),
      effects,
    };
  }),

  encoding('0 Q U scalar 1110 size:2 1 Rm opcode:5 1 Rn Rd', (selectors, f) => {
    const selected = select(SAME[selectors.opcode], selectors);
    if (!selected || (selected.name === 'pmul' && selectors.size > 0)) return undefined;
    return twoSources(selected, f, v(f.Rm), (o) => selected.t.name(o.Rm));
  }),

  encoding('0 Q U scalar 1110 size:2 1 Rm opcode:4 00 Rn Rd', (selectors, f) => {
    const selected = select(DIFFERENT[selectors.opcode], selectors);
    if (!selected) return undefined;
    if (selected.name.endsWith('hn')) return highHalves(selected, f);
    const t = selected.name === 'pmull' ? selected.t.withSign(false) : selected.t;
    return twoSources({ ...selected, t }, f, v(f.Rm), (o) => t.name(o.Rm));
  }),

  encoding('0 Q U scalar 1111 size:2 L M #low:4 opcode:4 H 0 Rn Rd', (selectors, f) => {
    const selected = select(BY_ELEMENT[selectors.opcode], selectors);
    if (!selected) return undefined;
    const [{ vector, lane, name }, { size }] = [elementOf(selectors, f.low), selectors];
    return twoSources(selected, f, splat(size, laneOf(vector, size, lane)), name);
  }),
];
