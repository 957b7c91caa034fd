/** `ld1` to `ld4` and `st1` to `st4`, which move structures of up to four elements. */
import {
  add,
  choose,
  type Effect,
  type Expression,
  eq,
  load,
  type Size,
  set,
  store,
  temporary,
} from '../../../../engine/index.ts';
import { encoding, type Fields, line, type Meaning, type Numbers } from '../../arm/encoding.ts';
import { orSp, v, X, x, ZERO } from '../registers.ts';
import {
  arrangement,
  extract,
  insert,
  LETTERS,
  laneOf,
  listName,
  range,
  splat,
  withLane,
  ZEROS,
} from './lanes.ts';
import { Shape } from './shape.ts';
import { following } from './vector-moves.ts';

/** By opcode: the elements in a structure, and the registers. */
const MULTIPLE: Readonly<Record<number, [number, number]>> = {
  0: [4, 4],
  2: [1, 4],
  4: [3, 3],
  6: [1, 3],
  7: [1, 1],
  8: [2, 2],
  10: [1, 2],
};

interface Access {
  readonly name: string;
  /** That of an element. */
  readonly size: number;
  readonly bytes: number;
  list(first: number): string;
  readonly moves: Effect[];
}

const addressOf = ({ Rn }: Fields, offset: number): Expression<'i64'> => add(x(orSp(Rn)), offset);

/** After the access the base moves on by a register, or with number 31 by what was moved. */
function addressed(
  { post }: Numbers,
  { Rm, Rn }: Fields,
  { name, size, bytes, list, moves }: Access,
): Meaning {
  const base = x(orSp(Rn));
  const step = (m: number): string => (m === ZERO ? `#${bytes}` : X.name(m));
  return {
    accepts: (word) => post === 1 || (word & 0x1f_0000) === 0,
    alignment: 1 << size,
    text: (o) => line(name, list(o.Rt), `[${X.nameOrSp(o.Rn)}]`, post === 1 && step(o.Rm)),
    effects: post ? [...moves, set(base, add(base, choose(eq(Rm, ZERO), bytes, x(Rm))))] : moves,
  };
}

export const STRUCTURES = [
  encoding('0 Q 001100 post L 0 Rm opcode:4 size:2 Rn Rt', (selectors, f) => {
    const { Q, L, opcode, size } = selectors;
    const [elements, count] = MULTIPLE[opcode] ?? [];
    if (!count || (elements > 1 && size === 3 && !Q)) return undefined;
    const [t, bytes] = [new Shape(size, Q), (8 << Q) as Size];
    const registers = range(count).map((i) => v(following(f.Rt, i)));
    const held = range(count).map((i) => temporary('v128', `loaded${i}`));
    const loads = held.map((each, i) => {
      const address = addressOf(f, i * bytes);
      return set(each, Q ? load('v128', 16, address) : insert(ZEROS, 0, load('f64', 8, address)));
    });
    const writes = held.map((each, i) => {
      const indexes = range(t.count).map((lane) => lane * count + i);
      return t.write(following(f.Rt, i), elements > 1 ? t.pick(indexes, ...held) : each);
    });
    const stores = registers.map((each, i) => {
      const places = range(t.count).map((lane) => i * t.count + lane);
      const indexes = places.map((place) => (place % count) * t.count + Math.floor(place / count));
      const value = elements > 1 ? t.pick(indexes, ...registers) : each;
      return store(bytes, addressOf(f, i * bytes), Q ? value : extract('f64', value));
    });
    return addressed(selectors, f, {
      name: (L ? 'ld' : 'st') + elements,
      size,
      bytes: count * bytes,
      list: (first) => listName(first, count, arrangement(size, Q)),
      moves: L ? [...loads, ...writes] : stores,
    });
  }),

  encoding('0 Q 001101 post L R Rm scale:2 many S low:2 Rn Rt', (selectors, f) => {
    const { Q, L, R, scale, many, S, low } = selectors;
    const [count, replicates, doubleword] = [
      1 + 2 * many + R,
      scale === 3,
      Number(scale === 2 && low === 1),
    ];
    const [size, offset] = [
      replicates ? low : scale + doubleword,
      8 * Q + 4 * S + low - doubleword,
    ];
    if (replicates ? !L || S : offset % (1 << size)) return undefined;
    const [t, bytes, lane] = [new Shape(size, Q), (1 << size) as Size, offset >> size];
    const held = range(count).map((i) => temporary('i64', `loaded${i}`));
    const loads = held.map((each, i) => set(each, load('i64', bytes, addressOf(f, i * bytes))));
    const rest = held.map((each, i) => {
      const index = following(f.Rt, i);
      if (!L) return store(bytes, addressOf(f, i * bytes), laneOf(v(index), size, lane));
      return replicates
        ? t.write(index, splat(size, each))
        : set(v(index), withLane(v(index), size, lane, each));
    });
    return addressed(selectors, f, {
      name: (L ? 'ld' : 'st') + count + (replicates ? 'r' : ''),
      size,
      bytes: count * bytes,
      list: (first) =>
        replicates
          ? listName(first, count, arrangement(size, Q))
          : `${listName(first, count, LETTERS[size])}[${lane}]`,
      moves: L ? [...loads, ...rest] : rest,
    });
  }),
];
