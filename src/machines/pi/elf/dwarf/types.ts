/** C's types, as the debugger shows them (DWARF 5, section 5). */
import type { ValueFormat } from '../../../../debug/api.ts';
import type { DataType } from '../../../../debug/target.ts';
import { ByteReader } from '../reader.ts';
import { AT, TAG } from './constants.ts';
import type { DebugEntry } from './entries.ts';

const VOID: DataType = { name: 'void', size: 0 };
const MAX_DEPTH = 60;
const MAX_NAME_LENGTH = 200;
const [ATE_BOOLEAN, ATE_FLOAT, ATE_SIGNED, ATE_SIGNED_CHAR] = [2, 4, 5, 6];
const OP_PLUS_UCONST = 0x23;
const KEYWORDS: Readonly<Record<number, string>> = {
  [TAG.structureType]: 'struct',
  [TAG.unionType]: 'union',
  [TAG.classType]: 'class',
  [TAG.enumerationType]: 'enum',
};
const BOOLEANS = new Map([
  [0n, 'false'],
  [1n, 'true'],
]);

const TYPES = new WeakMap<DebugEntry, DataType>();

/** The type of a variable, a member, or anything else that has one. */
export function typeOf(typed: DebugEntry, depth = 0): DataType {
  const entry = typed.reference(AT.type);
  if (!entry || depth > MAX_DEPTH) return VOID;
  let type = TYPES.get(entry);
  if (!type) {
    // Only in a damaged file does a type contain itself.
    TYPES.set(entry, VOID);
    type = describe(entry, depth + 1);
    TYPES.set(entry, type);
  }
  return type;
}

function describe(entry: DebugEntry, depth: number): DataType {
  const size = entry.number(AT.byteSize) ?? 0;
  const name = nameOf(entry);
  switch (entry.tag) {
    case TAG.baseType: {
      const encoding = entry.number(AT.encoding);
      const names = encoding === ATE_BOOLEAN ? BOOLEANS : undefined;
      return { name, size, format: formatOf(encoding, size), names, isCharacter: name === 'char' };
    }
    case TAG.pointerType:
    case TAG.referenceType:
    case TAG.rvalueReferenceType:
      return { name, size: entry.unit.addressSize, format: 'hex', pointee: () => typeOf(entry) };
    case TAG.enumerationType: {
      const names = new Map<bigint, string>();
      for (const each of entry.children.toReversed()) {
        const constant = each.get(AT.constValue);
        if (constant?.kind !== 'constant' || size > 8) continue;
        names.set(BigInt.asUintN(8 * size, BigInt(constant.value)), each.name ?? '');
      }
      return { name, size, format: typeOf(entry, depth).format ?? 'signed', names };
    }
    case TAG.structureType:
    case TAG.unionType:
    case TAG.classType:
      return { name, size, members: entry.children.flatMap((each) => membersOf(each, depth)) };
    case TAG.arrayType:
      return { ...lengthsOf(entry).reduceRight(arrayOf, typeOf(entry, depth)), name };
    case TAG.subroutineType:
      return { name, size: 0 };
    default:
      // A typedef, or a qualifier such as `const`.
      return { ...typeOf(entry, depth), name };
  }
}

function formatOf(encoding: number | undefined, size: number): ValueFormat {
  if (encoding === ATE_FLOAT) return size === 4 || size === 8 ? 'float' : 'hex';
  return encoding === ATE_SIGNED || encoding === ATE_SIGNED_CHAR ? 'signed' : 'unsigned';
}

/** It follows references without reading members, so a structure may point to itself. */
function nameOf(entry: DebugEntry | undefined, depth = 0): string {
  if (!entry || depth > MAX_DEPTH) return VOID.name;
  if (entry.tag in KEYWORDS) return `${KEYWORDS[entry.tag]} ${entry.name ?? '{…}'}`;
  if (entry.name) return entry.name;
  const inner = nameOf(entry.reference(AT.type), depth + 1).slice(0, MAX_NAME_LENGTH);
  if (entry.tag === TAG.pointerType) return inner.endsWith('*') ? `${inner}*` : `${inner} *`;
  if (entry.tag === TAG.referenceType) return `${inner} &`;
  if (entry.tag === TAG.subroutineType) return `${inner} ()`;
  const lengths = entry.tag === TAG.arrayType ? lengthsOf(entry) : [];
  return inner + lengths.map((length) => `[${length || ''}]`).join('');
}

/** A length that is missing, or known only as the program runs, is 0. */
function lengthsOf(array: DebugEntry): number[] {
  return array.children
    .filter(({ tag }) => tag === TAG.subrangeType)
    .slice(0, MAX_DEPTH)
    .map((each) => Math.max(0, each.number(AT.count) ?? (each.number(AT.upperBound) ?? -1) + 1));
}

function arrayOf(element: DataType, length: number): DataType {
  const [name, size] = [`${element.name}[${length}]`, element.size * length];
  return { name, size, element, format: element.isCharacter ? 'text' : undefined };
}

function membersOf(entry: DebugEntry, depth: number): NonNullable<DataType['members']> {
  const isMember = entry.tag === TAG.member || entry.tag === TAG.inheritance;
  if (!isMember || entry.own.has(AT.declaration)) return [];
  const [name, type, offset] = [entry.name, typeOf(entry, depth), offsetOf(entry)];
  // The members of an anonymous structure or of a base class are used as the outer one's.
  if (!name) return type.members ? [{ name: '', offset, type }] : [];
  const bits = entry.number(AT.bitSize);
  if (!bits || bits > 64) return [{ name, offset, type }];
  // Before DWARF 4, a bit field is placed from the top of its storage.
  const storage = 8 * (offset + (entry.number(AT.byteSize) ?? type.size));
  const low = entry.number(AT.dataBitOffset) ?? storage - (entry.number(AT.bitOffset) ?? 0) - bits;
  const field = {
    ...type,
    size: Math.ceil(((low & 7) + bits) / 8),
    bits: [low & 7, bits] as const,
  };
  return [{ name, offset: Math.floor(low / 8), type: field }];
}

function offsetOf(member: DebugEntry): number {
  const place = member.get(AT.dataMemberLocation);
  if (place?.kind !== 'block') return member.number(AT.dataMemberLocation) ?? 0;
  return place.value[0] === OP_PLUS_UCONST ? new ByteReader(place.value, 'a member', 1).uleb() : 0;
}
