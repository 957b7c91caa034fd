/** The lanes that a vector instruction works on, and ways to make a result from them. */
import { type Effect, helper, type Operand, set, type Type } from '../../../../engine/index.ts';
import { v } from '../registers.ts';
import {
  fromLanes,
  type Lane,
  LETTERS,
  laneCount,
  laneOf,
  range,
  SHAPES,
  setVector,
  shuffle,
  simd,
  type Vector,
  vectorName,
} from './lanes.ts';

export class Shape {
  readonly size: number;
  readonly bits: number;
  readonly count: number;
  /** Whether it fills its register. */
  readonly Q: number;
  /** It is one lane, named as `d0` is. Most vector encodings have such a twin, with bit 28 set. */
  readonly scalar: number;
  readonly signed: boolean;

  constructor(size: number, Q: number, scalar = 0, signed = false) {
    this.size = size;
    this.bits = 8 << size;
    this.count = scalar ? 1 : laneCount(size, Q);
    this.Q = scalar ? 0 : Q;
    this.scalar = scalar;
    this.signed = signed;
  }

  /** As many lanes as half a register has of these, each twice as wide. */
  get wide(): Shape {
    return new Shape(this.size + 1, 1, this.scalar, this.signed);
  }

  withSign(signed: boolean): Shape {
    return new Shape(this.size, this.Q, this.scalar, signed);
  }

  readonly name = (index: number): string =>
    this.scalar ? LETTERS[this.size] + index : vectorName(index, this.size, this.Q);

  /** A WebAssembly operator on these lanes. A name that ends in `_` is given its signedness. */
  apply(name: string, ...operands: Operand<Type>[]): Vector {
    const sign = name.endsWith('_') ? (this.signed ? 's' : 'u') : '';
    return simd(`${SHAPES[this.size]}.${name}${sign}`, ...operands);
  }

  lanes(vector: Vector): Lane[] {
    return range(this.count).map((i) => laneOf(vector, this.size, i, this.signed));
  }

  /** Works out each lane apart, on 64 bits. */
  map(compute: (...lanes: Lane[]) => Lane, ...vectors: Vector[]): Vector {
    const lanes = vectors.map((vector) => this.lanes(vector));
    return fromLanes(
      this.size,
      range(this.count).map((i) => compute(...lanes.map((each) => each[i]))),
    );
  }

  /** Works out each lane in JavaScript, where nothing overflows. It is for what compilers seldom emit. */
  mapExactly(compute: (...lanes: bigint[]) => bigint, ...vectors: Vector[]): Vector {
    const run = (...lanes: bigint[]): bigint =>
      compute(...lanes.map((lane) => (this.signed ? lane : BigInt.asUintN(64, lane))));
    return this.map((...lanes) => helper('i64', run, ...lanes), ...vectors);
  }

  get least(): bigint {
    return this.signed ? -(1n << BigInt(this.bits - 1)) : 0n;
  }

  get most(): bigint {
    return this.least + (1n << BigInt(this.bits)) - 1n;
  }

  saturate(value: bigint): bigint {
    return value < this.least ? this.least : value > this.most ? this.most : value;
  }

  /** Extends the lanes of the upper half if the shape is full, or else of the lower. */
  widen(vector: Vector): Vector {
    return this.wide.apply(`extend_${this.Q ? 'high' : 'low'}_${SHAPES[this.size]}_`, vector);
  }

  /** Every other lane of two vectors, from the first or from the second on. */
  alternate(from: number, a: Vector, b: Vector): Vector {
    return this.pick(
      range(this.count).map((i) => 2 * i + from),
      a,
      b,
    );
  }

  /** Lanes by their indexes, which go on from one vector of this shape into the next, up to four. */
  pick(indexes: readonly number[], ...vectors: Vector[]): Vector {
    const [{ size, count }, full] = [this, laneCount(this.size, 1)];
    const places = indexes.map((i) => (Math.floor(i / count) % 2) * full + (i % count));
    const [a, b, c, d] = vectors;
    if (!c) return shuffle(size, places, a, b);
    const pairs = indexes.map((index, i) => (index < 2 * count ? i : full + i));
    return shuffle(size, pairs, shuffle(size, places, a, b), shuffle(size, places, c, d));
  }

  write(index: Operand, value: Vector): Effect {
    const alone = this.scalar && this.size < 3;
    return alone
      ? set(
          v(index),
          this.map((lane) => lane, value),
        )
      : setVector(index, this.Q, value);
  }

  /** Writes half a register of lanes: above what is there if the shape is full, or else alone. */
  writeHalf(index: Operand, value: Vector): Effect {
    return this.Q ? set(v(index), shuffle(3, [0, 2], v(index), value)) : this.write(index, value);
  }

  /** The low halves of the lanes of a wide vector. */
  narrow(wide: Vector): Vector {
    return shuffle(
      this.size,
      range(laneCount(this.size, 0)).map((i) => 2 * i),
      wide,
    );
  }

  /** Ends the mnemonic of an instruction that widens from, or narrows to, the upper half. */
  get half(): string {
    return this.Q ? '2' : '';
  }
}

/**
 * Reads an entry such as `bhsd/d`: the sizes that an instruction has as a vector, and as a scalar.
 * Returns undefined for any other, and for a vector of one doubleword.
 */
export function shapeIn(
  sizes: string,
  size: number,
  Q: number,
  scalar: number,
  signed = false,
): Shape | undefined {
  const allowed = sizes.split('/')[scalar]?.includes(LETTERS[size]);
  return allowed && (Q || (!scalar && size < 3)) ? new Shape(size, Q, scalar, signed) : undefined;
}

/**
 * Reads a row of an opcode table: the mnemonics for `U` clear and set, and the sizes. A single
 * mnemonic that starts with `?` stands for both, with `s` and `u`. A dash stands for none.
 */
export function entryOf(
  row: string | undefined,
  U: number,
): { name: string; stem: string; sizes: string } | undefined {
  const words = row?.split(' ') ?? [];
  const stem = words.length === 2 ? words[0] : words[U];
  if (!stem || stem === '-') return undefined;
  return { name: stem.replace('?', 'su'[U]), stem, sizes: words[words.length - 1] };
}
