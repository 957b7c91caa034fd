/** Range lists and location lists, in the layouts before DWARF 5 and since (sections 2.6.2, 2.17). */
import type { Range } from '../../../../core/ranges.ts';
import { type ByteReader, damaged } from '../reader.ts';
import { AT } from './constants.ts';
import { type DebugEntry, indexedAddress } from './entries.ts';
import type { Attribute } from './forms.ts';

interface ListEntry extends Range {
  /** In a location list. */
  readonly expression?: Uint8Array;
}

const RANGES = { old: 'ranges', new: 'rnglists', base: AT.rnglistsBase, hasExpressions: false };
const LOCATIONS = { old: 'loc', new: 'loclists', base: AT.loclistsBase, hasExpressions: true };

/** The kinds of entry in DWARF 5, by number. */
const RANGE_KINDS = [
  'end',
  'baseIndex',
  'indexIndex',
  'indexLength',
  'offsets',
  'base',
  'addresses',
  'addressLength',
] as const;
const LOCATION_KINDS = [...RANGE_KINDS.slice(0, 5), 'default', ...RANGE_KINDS.slice(5)] as const;

/** The code that an entry covers. */
export function rangesOf(entry: DebugEntry): Range[] {
  const list = entry.own.get(AT.ranges);
  if (list) return readList(entry, list, RANGES);
  const start = entry.address(AT.lowPc);
  if (start === undefined) return [];
  return [{ start, end: entry.address(AT.highPc) ?? start + (entry.number(AT.highPc) ?? 0) }];
}

/** The expression that an attribute gives for one address, if any. */
export function expressionAt(entry: DebugEntry, name: number, pc: number): Uint8Array | undefined {
  const attribute = entry.own.get(name);
  if (!attribute || attribute.kind === 'block') return attribute?.value;
  return readList(entry, attribute, LOCATIONS).find(({ start, end }) => pc >= start && pc < end)
    ?.expression;
}

function readList(
  entry: DebugEntry,
  attribute: Attribute,
  layout: typeof RANGES | typeof LOCATIONS,
): ListEntry[] {
  const { version, sections, offsetSize, root } = entry.unit;
  const number = Number(attribute.value);
  if (version < 5) return readOldList(entry, sections(layout.old, number), layout.hasExpressions);
  const table = root?.number(layout.base) ?? 0;
  const offset =
    attribute.kind === 'listIndex'
      ? table + sections(layout.new, table + number * offsetSize).uint(offsetSize)
      : number;
  return readNewList(entry, sections(layout.new, offset), layout.hasExpressions);
}

function readOldList({ unit }: DebugEntry, list: ByteReader, hasExpressions: boolean): ListEntry[] {
  const entries: ListEntry[] = [];
  let base = unit.root?.address(AT.lowPc) ?? 0;
  for (;;) {
    const [start, end] = [list.uint(unit.addressSize), list.uint(unit.addressSize)];
    if (start === 0 && end === 0) return entries;
    if (start >= 2 ** (8 * unit.addressSize) - 1) base = end;
    else {
      const expression = hasExpressions ? list.take(list.uint(2)) : undefined;
      entries.push({ start: base + start, end: base + end, expression });
    }
  }
}

function readNewList({ unit }: DebugEntry, list: ByteReader, hasExpressions: boolean): ListEntry[] {
  const entries: ListEntry[] = [];
  let base = unit.root?.address(AT.lowPc) ?? 0;
  const indexed = (): number => indexedAddress(unit, list.uleb());
  const address = (): number => list.uint(unit.addressSize);
  const withLength = (start: number): number[] => [start, start + list.uleb()];
  const bounds = {
    indexIndex: () => [indexed(), indexed()],
    indexLength: () => withLength(indexed()),
    offsets: () => [base + list.uleb(), base + list.uleb()],
    default: () => [0, Number.POSITIVE_INFINITY],
    addresses: () => [address(), address()],
    addressLength: () => withLength(address()),
  };
  for (;;) {
    const kind = (hasExpressions ? LOCATION_KINDS : RANGE_KINDS)[list.u8()];
    if (!kind) throw damaged(`${list.name} is garbled`);
    if (kind === 'end') return entries;
    if (kind === 'base') base = address();
    else if (kind === 'baseIndex') base = indexed();
    else {
      const [start, end] = bounds[kind]();
      entries.push({ start, end, expression: hasExpressions ? list.take(list.uleb()) : undefined });
    }
  }
}
