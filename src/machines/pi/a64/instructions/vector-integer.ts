/** Integer vector instructions on whole registers or on one element, and their scalar twins. */
import { add, type Effect, set, temporary, type Value } from '../../../../engine/index.ts';
import { encoding, type Fields, line, type Meaning, type Numbers } from '../encoding.ts';
import { v } from '../registers.ts';
import { filled, LANE_OPERATIONS, LONG_OPERATIONS, narrowSaturating } from './lane-operations.ts';
import { fromLanes, laneName, laneOf, range, shuffle, splat, type Vector, ZEROS } from './lanes.ts';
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

const ONE_SOURCE: Readonly<Record<number, string>> = {
  0: 'rev64 rev32 bhs',
  1: 'rev16 - b',
  2: '?addlp bhs',
  3: 'suqadd usqadd bhsd/bhsd',
  4: 'cls clz bhs',
  5: 'cnt - b',
  6: '?adalp bhs',
  7: 'sqabs sqneg bhsd/bhsd',
  8: 'cmgt cmge bhsd/d',
  9: 'cmeq cmle bhsd/d',
  10: 'cmlt - bhsd/d',
  11: 'abs neg bhsd/d',
  18: 'xtn sqxtun bhs/bhs',
  19: '- shll bhs',
  20: '?qxtn bhs/bhs',
};

const ACROSS: Readonly<Record<number, string>> = {
  3: '?addlv bhs',
  10: '?maxv bhs',
  26: '?minv bhs',
  27: 'addv - bhs/d',
};

interface Selected {
  readonly name: string;
  readonly stem: string;
  readonly t: Shape;
}

function select(row: string | undefined, { Q, U, scalar, size }: Numbers): Selected | undefined {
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

function oneSource({ name, stem, t }: Selected, { Rn, Rd }: Fields): Meaning | undefined {
  const [a, d] = [v(Rn), v(Rd)];
  if (name.includes('xt')) {
    if (name === 'xtn' && t.scalar) return undefined;
    const narrowed =
      name === 'xtn' ? t.narrow(a) : narrowSaturating(t, t.wide.withSign(name[0] === 's'), a);
    return {
      text: (o) => line(name + t.half, t.name(o.Rd), t.wide.name(o.Rn)),
      effects: [t.writeHalf(Rd, narrowed)],
    };
  }
  if (name === 'shll') {
    return {
      text: (o) => line(name + t.half, t.wide.name(o.Rd), t.name(o.Rn), `#${t.bits}`),
      effects: [t.wide.write(Rd, t.wide.apply('shl', t.widen(a), t.bits))],
    };
  }
  if (name.endsWith('lp')) {
    const pairs = new Shape(t.size + 1, t.Q, 0, t.signed);
    const halves = [pairs.apply('shl', a, t.bits), a].map((each) =>
      pairs.apply('shr_', each, t.bits),
    );
    const sum = pairs.apply('add', ...halves);
    return {
      text: (o) => line(name, pairs.name(o.Rd), t.name(o.Rn)),
      effects: [pairs.write(Rd, stem === '?adalp' ? pairs.apply('add', d, sum) : sum)],
    };
  }
  if (name === 'rev32' && t.size === 2) return undefined;
  return {
    text: (o) => line(name, t.name(o.Rd), t.name(o.Rn), name.startsWith('cm') && '#0'),
    effects: [t.write(Rd, LANE_OPERATIONS[stem](t, a, ZEROS, d))],
  };
}

/** The register and the lane that an instruction by element reads. A half leaves `M` for its lane. */
export function elementOf(
  { size, H, L, M }: Numbers,
  low: Value<'i32'>,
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

  encoding('0 Q U scalar 1110 size:2 10000 opcode:5 10 Rn Rd', (selectors, f) => {
    const selected = select(ONE_SOURCE[selectors.opcode], selectors);
    return selected && oneSource(selected, f);
  }),

  encoding('0 Q 1011100 op 100000010110 Rn Rd', ({ Q, op }, f) => {
    const name = op ? 'rbit' : 'mvn';
    return oneSource({ name, stem: name, t: new Shape(0, Q) }, f);
  }),

  encoding('0 Q U scalar 1110 size:2 11000 opcode:5 10 Rn Rd', (selectors, { Rn, Rd }) => {
    const [selected, { Q, scalar, size }] = [
      select(ACROSS[selectors.opcode], selectors),
      selectors,
    ];
    if (!selected || (size === 2 && !Q)) return undefined;
    const [name, t] = [scalar ? 'addp' : selected.name, new Shape(size, Q, 0, selected.t.signed)];
    const sum = new Shape(size + Number(name.endsWith('lv')), 0, 1);
    const operation = LANE_OPERATIONS[name.includes('add') ? 'add' : selected.stem.slice(0, -1)];
    const total = temporary('v128', 'total');
    // Each step folds the upper half of the lanes that are left onto the lower.
    const fold = (count: number): Effect[] => {
      const upper = shuffle(
        size,
        range(count).map((i) => count + i),
        total,
      );
      return count < 1 ? [] : [set(total, operation(t, total, upper, total)), ...fold(count / 2)];
    };
    const effects =
      sum.size > size
        ? [set(v(Rd), fromLanes(sum.size, [t.lanes(v(Rn)).reduce((a, b) => add(a, b))]))]
        : [set(total, v(Rn)), ...fold(t.count / 2), sum.write(Rd, total)];
    return { text: (o) => line(name, sum.name(o.Rd), t.name(o.Rn)), effects };
  }),
];
