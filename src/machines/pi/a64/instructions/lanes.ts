/** Parts of the vector registers. A `size` is the logarithm of an element's bytes, as in the manual. */
import {
  apply,
  constant,
  type Effect,
  type Expression,
  lowWord,
  type Operand,
  set,
  signExtend,
  type Type,
  zeroExtend,
} from '../../../../engine/index.ts';
import { v } from '../registers.ts';

export type Vector = Expression<'v128'>;
export type Lane = Expression<'i64'>;

export const SHAPES = ['i8x16', 'i16x8', 'i32x4', 'i64x2'];
export const LETTERS = 'bhsdq';
export const ZEROS = constant('v128', 0);
const SHAPE_OF = { i32: 'i32x4', i64: 'i64x2', f32: 'f32x4', f64: 'f64x2', v128: '' };

export const simd = (operator: string, ...operands: Operand<Type>[]): Vector =>
  apply('v128', operator, ...operands);

/** A lane that has the size of a WebAssembly type. */
export const extract = <T extends Type>(type: T, vector: Vector, index = 0): Expression<T> =>
  apply(type, `${SHAPE_OF[type]}.extract_lane ${index}`, vector);

export const insert = (vector: Vector, index: number, lane: Expression): Vector =>
  simd(`${SHAPE_OF[lane.type]}.replace_lane ${index}`, vector, lane);

/** A lane of any size, extended to 64 bits. */
export function laneOf(vector: Vector, size: number, index: number, signed = false): Lane {
  if (size === 3) return extract('i64', vector, index);
  const suffix = size === 2 ? '' : signed ? '_s' : '_u';
  const lane = apply('i32', `${SHAPES[size]}.extract_lane${suffix} ${index}`, vector);
  return (signed ? signExtend : zeroExtend)(lane);
}

const fitted = (size: number, lane: Lane): Expression => (size === 3 ? lane : lowWord(lane));

export const withLane = (vector: Vector, size: number, index: number, lane: Lane): Vector =>
  simd(`${SHAPES[size]}.replace_lane ${index}`, vector, fitted(size, lane));

export const splat = (size: number, lane: Lane): Vector =>
  simd(`${SHAPES[size]}.splat`, fitted(size, lane));

/** A vector of these lanes, with zeros above them. */
export const fromLanes = (size: number, lanes: readonly Lane[]): Vector =>
  lanes.reduce<Vector>((vector, lane, i) => withLane(vector, size, i, lane), ZEROS);

export const range = (count: number): number[] => Array.from({ length: count }, (_, i) => i);

/** Picks lanes by their indexes, which go on from the first vector into the second. */
export function shuffle(size: number, indexes: readonly number[], a: Vector, b = ZEROS): Vector {
  const bytes = range(16).map((i) => ((indexes[i >> size] ?? 0) << size) + (i % (1 << size)));
  return simd(`i8x16.shuffle ${bytes.join(' ')}`, a, b);
}

/** Writing a scalar clears the rest of its register. */
export function setScalar(index: Operand, value: Expression): Effect {
  if (value.type === 'v128') return set(v(index), value as Vector);
  return set(v(index), insert(ZEROS, 0, value));
}

/** Writes a whole register if `Q` is set, or else its low half with zeros above. */
export const setVector = (index: Operand, Q: number, value: Vector): Effect =>
  set(v(index), Q ? value : simd('i64x2.replace_lane 1', value, constant('i64', 0)));

export const laneCount = (size: number, Q: number): number => (8 << Q) >> size;
export const arrangement = (size: number, Q: number): string => laneCount(size, Q) + LETTERS[size];
export const vectorName = (index: number, size: number, Q: number): string =>
  `v${index}.${arrangement(size, Q)}`;
export const laneName = (index: number, size: number, lane: number): string =>
  `v${index}.${LETTERS[size]}[${lane}]`;

/** Consecutive registers, which wrap round after v31. */
export function listName(first: number, count: number, suffix: string): string {
  const names = range(count).map((i) => `v${(first + i) % 32}.${suffix}`);
  return `{${count > 2 && first + count <= 32 ? `${names[0]}-${names.at(-1)}` : names.join(', ')}}`;
}
