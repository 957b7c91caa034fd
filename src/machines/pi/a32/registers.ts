/** The registers that instructions reach without calling the core. */
import {
  add,
  and,
  choose,
  type Effect,
  type Expression,
  either,
  eq,
  jump,
  type Operand,
  pc,
  type Register,
  raise,
  register,
  registerFile,
  set,
  temporary,
  when,
} from '../../../engine/index.ts';

export const [SP, LINK, PC] = [13, 14, 15];

export const BANKS = registerFile({
  /** Those of the current mode. The last is not the pc: unpredictable instructions may scribble on it. */
  r: { count: 16, size: 4 },
  /** See flags.ts. */
  flags: { count: 3, size: 4 },
  /** The CPSR, but for N, Z, C and V. */
  status: { count: 1, size: 4 },
  /** The complement of the address that a load-exclusive has marked, or zero. */
  monitor: { count: 1, size: 4 },
  /** The bits of an address that an ARM1176 leaves out of an access: 3 as it starts up, or else 0. */
  ignoredBits: { count: 1, size: 4 },
});

export const STATUS = register('i32', BANKS.status, 0);
export const MONITOR = register('i32', BANKS.monitor, 0);
export const IGNORED_BITS = register('i32', BANKS.ignoredBits, 0);

/** Parts of a status register. */
export const PSR = {
  mode: 0x1f,
  thumb: 0x20,
  fiqMask: 0x40,
  irqMask: 0x80,
  abortMask: 0x100,
  bigEndian: 0x200,
  greaterOrEqual: 0xf_0000,
  saturated: 0x800_0000,
} as const;
export const GE_SHIFT = 16;

export type Word = Expression<'i32'>;

export const NAMES = Array.from({ length: 16 }, (_, i) => ['sp', 'lr', 'pc'][i - SP] ?? `r${i}`);

/** For an operand that may not be the pc. */
export const r = (index: Operand): Register<'i32'> => register('i32', BANKS.r, index);

/** The pc reads as two instructions ahead. */
export const read = (index: Operand): Word => choose(eq(index, PC), add(pc('i32'), 8), r(index));

export const TARGET = temporary('i32', 'target');

/** Jumps to `TARGET`, which is Thumb code if it is odd. */
export const exchange = (): Effect[] => [when(and(TARGET, 1), raise('thumb')), jump(TARGET)];

/** Writes a word that has been loaded, which for the pc is a jump. */
export function writeLoaded(index: Operand, value: Word): Effect {
  return either(eq(index, PC), [set(TARGET, value), ...exchange()], [set(r(index), value)]);
}
