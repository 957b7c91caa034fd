/** How DWARF 2 to 5 encode the values of attributes (DWARF 5, section 7.5.6). */
import { type ElfFile, sectionReader } from '../file.ts';
import { type ByteReader, damaged, ElfError } from '../reader.ts';

/** The sizes that a unit's header sets. */
export interface UnitFormat {
  readonly version: number;
  readonly offsetSize: number;
  readonly addressSize: number;
}

/** Gives a new reader of a `.debug_*` section, named without that prefix. */
export type Sections = (name: string, offset?: number) => ByteReader;

/** A `reference` is an offset in `.debug_info`. An index is into one of the unit's tables. */
export type Attribute =
  | { readonly kind: 'string'; readonly value: string }
  | { readonly kind: 'block'; readonly value: Uint8Array }
  | { readonly kind: 'constant'; readonly value: number | bigint }
  | { readonly kind: NumberKind; readonly value: number };

type NumberKind =
  'address' | 'offset' | 'reference' | 'stringIndex' | 'addressIndex' | 'listIndex' | 'unknown';

export const FORM_IMPLICIT_CONST = 0x21;

export function debugSections(elf: ElfFile): Sections {
  const readers = new Map<string, ByteReader>();
  return (name, offset = 0) => {
    const reader = readers.get(name) ?? sectionReader(elf, `.debug_${name}`);
    readers.set(name, reader);
    return reader.at(offset);
  };
}

/** Reads the length that starts each unit or table, and skips what it covers. */
export function readContribution(section: ByteReader): { body: ByteReader; offsetSize: number } {
  const length = section.uint(4);
  if (length !== 0xffffffff) return { body: section.part(length), offsetSize: 4 };
  return { body: section.part(section.uint(8)), offsetSize: 8 };
}

export function readVersion(body: ByteReader): number {
  const version = body.uint(2);
  if (version >= 2 && version <= 5) return version;
  throw new ElfError(`has DWARF version ${version}, and Dotcade reads versions 2 to 5.`);
}

/** `unitStart` is the offset that the unit's references count from. */
export function readForm(
  reader: ByteReader,
  form: number,
  encoding: UnitFormat,
  sections: Sections,
  unitStart = 0,
): Attribute {
  const { version, offsetSize, addressSize } = encoding;
  const size = SIZES[form];
  const number = (): number => (size ? reader.uint(size) : reader.uleb());
  switch (CLASSES[form]) {
    case 'address':
      return { kind: 'address', value: reader.uint(addressSize) };
    case 'block':
      return { kind: 'block', value: reader.take(number()) };
    case 'constant':
      return { kind: 'constant', value: size === 8 ? reader.bigUint(8) : number() };
    case 'signed':
      return { kind: 'constant', value: reader.bigLeb(true) };
    case 'wide':
      return { kind: 'block', value: reader.take(16) };
    case 'present':
      return { kind: 'constant', value: 1 };
    case 'string':
      return { kind: 'string', value: reader.string() };
    case 'str':
    case 'line_str':
      return { kind: 'string', value: sections(CLASSES[form], reader.uint(offsetSize)).string() };
    case 'reference':
      return { kind: 'reference', value: unitStart + number() };
    case 'globalReference':
      return { kind: 'reference', value: reader.uint(version === 2 ? addressSize : offsetSize) };
    case 'offset':
      return { kind: 'offset', value: reader.uint(offsetSize) };
    case 'stringIndex':
    case 'addressIndex':
    case 'listIndex':
    case 'unknown':
      return { kind: CLASSES[form], value: number() };
    case 'supplementary':
      return { kind: 'unknown', value: reader.uint(offsetSize) };
    case 'indirect': {
      const actual = reader.uleb();
      if (actual !== form) return readForm(reader, actual, encoding, sections, unitStart);
    }
  }
  throw damaged(`${reader.name} has a value of unknown form ${form}`);
}

const FORMS = {
  address: [0x01],
  block: [0x03, 0x04, 0x09, 0x0a, 0x18],
  constant: [0x05, 0x06, 0x07, 0x0b, 0x0c, 0x0f],
  signed: [0x0d],
  wide: [0x1e],
  present: [0x19],
  string: [0x08],
  str: [0x0e],
  line_str: [0x1f],
  reference: [0x11, 0x12, 0x13, 0x14, 0x15],
  globalReference: [0x10],
  offset: [0x17],
  stringIndex: [0x1a, 0x25, 0x26, 0x27, 0x28],
  addressIndex: [0x1b, 0x29, 0x2a, 0x2b, 0x2c],
  listIndex: [0x22, 0x23],
  // These lead to type units or to other files.
  unknown: [0x1c, 0x20, 0x24, 0x1f01, 0x1f02],
  supplementary: [0x1d, 0x1f20, 0x1f21],
  indirect: [0x16],
};

/** The forms whose number has a fixed size in bytes. The others use LEB128. */
const FIXED = {
  1: [0x0a, 0x0b, 0x0c, 0x11, 0x25, 0x29],
  2: [0x03, 0x05, 0x12, 0x26, 0x2a],
  3: [0x27, 0x2b],
  4: [0x04, 0x06, 0x13, 0x1c, 0x28, 0x2c],
  8: [0x07, 0x14, 0x20, 0x24],
};

const CLASSES = Object.fromEntries(
  Object.entries(FORMS).flatMap(([name, forms]) => forms.map((form) => [form, name])),
) as Readonly<Record<number, keyof typeof FORMS>>;
const SIZES: Readonly<Record<number, number>> = Object.fromEntries(
  Object.entries(FIXED).flatMap(([size, forms]) => forms.map((form) => [form, Number(size)])),
);
