/** The registers that instructions reach without calling the core. */
import {
  add,
  apply,
  type Effect,
  type Expression,
  eq,
  type IntegerType,
  lowWord,
  type Operand,
  type Register,
  register,
  registerFile,
  set,
  signExtend,
  temporary,
  zeroExtend,
} from '../../../engine/index.ts';

export const LINK = 30;
export const ZERO = 31;
/** Some operands mean the stack pointer by 31. It is kept after the zero register. */
export const SP = 32;

export const BANKS = registerFile({
  x: { count: 33, size: 8, zero: ZERO },
  v: { count: 32, size: 16 },
  /** See flags.ts. */
  flagOperands: { count: 2, size: 8 },
  flagSource: { count: 1, size: 4 },
  fpcr: { count: 1, size: 4 },
  /** The complement of the address that a load-exclusive has marked, or zero. */
  monitor: { count: 1, size: 8 },
});

export const FPCR = register('i32', BANKS.fpcr, 0);
export const MONITOR = register('i64', BANKS.monitor, 0);

export type Integer = Expression<IntegerType>;

export const x = (index: Operand): Register<'i64'> => register('i64', BANKS.x, index);
export const v = (index: Operand): Register<'v128'> => register('v128', BANKS.v, index);
export const orSp = (index: Expression<'i32'>): Expression<'i32'> => add(index, eq(index, ZERO));

/** The general registers at one width. */
export interface Width {
  readonly type: IntegerType;
  readonly bits: number;
  read(index: Operand): Integer;
  /** A 32-bit write clears the upper half. */
  write(index: Operand, value: Integer): Effect;
  /** Extends an unsigned 32-bit value to this width. */
  from(value: Expression<'i32'>): Integer;
  temporary(name: string): ReturnType<typeof temporary<IntegerType>>;
  name(index: number): string;
  nameOrSp(index: number): string;
}

function width(type: IntegerType, prefix: string, sp: string): Width {
  const wide = type === 'i64';
  return {
    type,
    bits: wide ? 64 : 32,
    read: (index) => (wide ? x(index) : lowWord(x(index))),
    write: (index, value) => set(x(index), unsigned64(value)),
    from: (value) => (wide ? zeroExtend(value) : value),
    temporary: (name) => temporary(type, name),
    name: (index) => prefix + (index === ZERO ? 'zr' : index),
    nameOrSp: (index) => (index === ZERO ? sp : prefix + index),
  };
}

export const W = width('i32', 'w', 'wsp');
export const X = width('i64', 'x', 'sp');
/** By the `sf` bit. */
export const WIDTHS = [W, X];

export const unsigned64 = (value: Integer): Expression<'i64'> =>
  value.type === 'i64' ? (value as Expression<'i64'>) : zeroExtend(value as Expression<'i32'>);
export const signed64 = (value: Integer): Expression<'i64'> =>
  value.type === 'i64' ? (value as Expression<'i64'>) : signExtend(value as Expression<'i32'>);

/** A WebAssembly operator of the operands' own type, by its short name. */
export function operate<T extends Expression['type']>(
  name: string,
  ...operands: Expression<T>[]
): Expression<T> {
  return apply(operands[0].type as T, `${operands[0].type}.${name}`, ...operands);
}

/** Sign-extends the low bits of a value to the whole of it. */
export function extendSign<T extends IntegerType>(
  value: Expression<T>,
  bits: number,
): Expression<T> {
  return bits >= (value.type === 'i64' ? 64 : 32) ? value : operate(`extend${bits}_s`, value);
}
