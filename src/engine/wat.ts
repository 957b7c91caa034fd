/** Pieces of WebAssembly text, as the nested arrays that watr assembles. */
import { PAGE_BYTES } from '../core/pages.ts';
import { INSTRUCTION_BYTES } from './architecture.ts';
import { BYTES, type IntegerType, type Size, type Type } from './language.ts';
import {
  type Access,
  ALIGNMENT,
  RAM,
  RECORD,
  RECORD_DIRECTORY,
  TLB_ENTRY,
  TLB_SLOTS,
  tlbOf,
  WASM_PAGE_BYTES,
} from './layout.ts';

export type Wat = readonly (string | number | Wat)[];

export const i32 = (value: number): Wat => ['i32.const', value | 0];
export const i64 = (value: number | bigint): Wat => [
  'i64.const',
  String(BigInt.asIntN(64, BigInt(value))),
];
export const local = (name: string): Wat => ['local.get', name];
export const assign = (name: string, value: Wat): Wat => ['local.set', name, value];
/** The word at an offset in the arena. */
export const cell = (offset: number, base = i32(0)): Wat => ['i32.load', `offset=${offset}`, base];
export const setCell = (offset: number, value: Wat, base = i32(0)): Wat => [
  'i32.store',
  `offset=${offset}`,
  base,
  value,
];
export const op = (name: string, a: Wat, b: Wat | number): Wat => [
  `i32.${name}`,
  a,
  typeof b === 'number' ? i32(b) : b,
];
export const declare = (kind: 'param' | 'local', names: string): Wat[] =>
  names.split(' ').map((name) => [kind, name, 'i32']);
export const imported = (name: string, what: Wat): Wat => ['import', '"host"', `"${name}"`, what];

/** The import of the arena. Declaring its full size lets V8 drop the bounds checks on fixed offsets. */
export const memoryOf = (leastBytes: number): Wat =>
  imported('memory', ['memory', leastBytes / WASM_PAGE_BYTES]);
export const MEMORY = memoryOf(RAM);

export const lowHalf = (type: IntegerType, value: Wat): Wat =>
  type === 'i64' ? ['i32.wrap_i64', value] : value;
export const highHalf = (type: IntegerType, value: Wat): Wat =>
  type === 'i64' ? ['i32.wrap_i64', ['i64.shr_u', value, i64(32)]] : i32(0);
export const widen = (type: Type, value: Wat): Wat =>
  type === 'i64' ? ['i64.extend_i32_u', value] : value;

export const loadOf = (type: Type, size: Size): string =>
  size === BYTES[type] ? `${type}.load` : `${type}.load${8 * size}_u`;
export const storeOf = (type: Type, size: Size): string =>
  size === BYTES[type] ? `${type}.store` : `${type}.store${8 * size}`;

/** How far the record of an aligned address lies from `EMPTY_RECORDS`. */
export function recordOf(address: Wat): Wat {
  const page = cell(RECORD_DIRECTORY, op('shl', op('shr_u', address, Math.log2(PAGE_BYTES)), 2));
  const scale = Math.log2(RECORD.bytes / INSTRUCTION_BYTES);
  return op('add', page, op('shl', op('and', address, PAGE_BYTES - 1), scale));
}

export const tlbLocals = (type: IntegerType): Wat[] => [
  ['local', '$address', type],
  ...declare('local', '$slot $inside'),
];

export interface TlbLookup {
  /** Must run first. It leaves the address in `$address`. */
  readonly find: Wat[];
  readonly hit: Wat;
  /** After a hit: where the address lies in the arena, and the range of the entry. */
  readonly offset: Wat;
  readonly start: Wat;
  readonly length: Wat;
}

export function lookUpTlb(access: Access, size: Size, type: IntegerType, address: Wat): TlbLookup {
  const entry = (part: number): Wat => cell(tlbOf(access) + part, local('$slot'));
  const [low, inside] = [lowHalf(type, local('$address')), local('$inside')];
  const [start, length] = [entry(TLB_ENTRY.start), entry(TLB_ENTRY.length)];
  const hash = op('xor', op('shr_u', low, 12), op('shr_u', low, 20));
  const find = [
    assign('$address', address),
    assign('$slot', op('mul', op('and', hash, TLB_SLOTS - 1), TLB_ENTRY.bytes)),
    assign('$inside', op('sub', low, start)),
  ];
  let hit: Wat = ['i64.le_u', ['i64.add', widen('i64', inside), i64(size)], widen('i64', length)];
  if (size > 1)
    hit = op('and', hit, ['i32.eqz', op('and', op('and', low, size - 1), cell(ALIGNMENT))]);
  if (type === 'i64') hit = op('and', hit, ['i32.eqz', highHalf(type, local('$address'))]);
  return { find, hit, offset: op('add', inside, entry(TLB_ENTRY.offset)), start, length };
}
