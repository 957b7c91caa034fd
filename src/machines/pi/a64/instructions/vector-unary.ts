/** Integer vector instructions with one source, lane by lane or across its lanes. */
import { add, type Effect, set, temporary } from '../../../../engine/index.ts';
import { encoding, type Fields, line, type Meaning } from '../../arm/encoding.ts';
import { v } from '../registers.ts';
import { LANE_OPERATIONS, narrowSaturating } from './lane-operations.ts';
import { fromLanes, range, shuffle, ZEROS } from './lanes.ts';
import { Shape } from './shape.ts';
import { type Selected, select } from './vector-integer.ts';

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

export const VECTOR_UNARY = [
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
