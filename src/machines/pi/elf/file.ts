/** The container: little-endian ELF32 and ELF64, as the System V ABI defines them. */
import { unzlibSync } from 'fflate';
import { ByteReader, damaged, ElfError } from './reader.ts';

export interface ElfSegment {
  /** Where its bytes are loaded, which is where `objcopy` puts them in an image. */
  readonly address: number;
  readonly bytes: Uint8Array;
  /** With the zeros that follow the bytes. */
  readonly size: number;
}

export interface Section {
  readonly name: string;
  /** Where the running program sees it. */
  readonly address: number;
  readonly loadAddress: number;
  readonly size: number;
  /** Empty for a section of zeros, such as `.bss`. */
  readonly bytes: Uint8Array;
  /** It is part of the program, and not information about it. */
  readonly allocated: boolean;
  readonly executable: boolean;
  readonly writable: boolean;
  readonly compressed: boolean;
}

export interface ElfSymbol {
  readonly name: string;
  readonly address: number;
  readonly size: number;
  /** A `mapping` symbol says what follows it: `$x` and `$a` mark code, and `$d` data. */
  readonly kind: 'function' | 'object' | 'label' | 'mapping';
  readonly global: boolean;
  /** None for a constant, such as one from `.equ`. */
  readonly section?: Section;
}

export interface ElfFile {
  readonly pointerBytes: 4 | 8;
  /** `aarch64`, `arm`, or words for a message, such as `x86-64`. */
  readonly machine: string;
  /** An `object` file has not been linked. */
  readonly type: 'object' | 'executable' | 'shared' | 'other';
  readonly entry: number;
  /** The dynamic loader named by `PT_INTERP`, which only a program for Linux has. */
  readonly interpreter?: string;
  readonly segments: readonly ElfSegment[];
  readonly sections: readonly Section[];
  /** In order of address. */
  readonly symbols: readonly ElfSymbol[];
}

const MACHINES: Readonly<Record<number, string>> = {
  3: 'x86',
  8: 'MIPS',
  40: 'arm',
  62: 'x86-64',
  83: 'AVR',
  183: 'aarch64',
  243: 'RISC-V',
};
const TYPES = ['other', 'object', 'executable', 'shared'] as const;
const SYMBOL_KINDS = ['label', 'object', 'function'] as const;
const [PT_LOAD, PT_INTERP] = [1, 3];
const [SHT_SYMTAB, SHT_NOBITS] = [2, 8];
const [SHF_WRITE, SHF_ALLOC, SHF_EXECINSTR, SHF_COMPRESSED] = [1, 2, 4, 0x800];
const MAX_INFLATED_BYTES = 64 << 20;

export function isElf(bytes: Uint8Array): boolean {
  return [0x7f, 0x45, 0x4c, 0x46].every((byte, i) => bytes[i] === byte);
}

/** Throws an `ElfError` if the file cannot be read. */
export function readElf(bytes: Uint8Array): ElfFile {
  if (!isElf(bytes)) throw new ElfError('is not an ELF file.');
  if (bytes[5] === 2) throw new ElfError('is for a big-endian processor, which a Pi is not.');
  const file = new ByteReader(bytes, 'the file', 16);
  const word = bytes[4] === 2 ? 8 : 4;
  const [type, machine, , entry, programsAt, sectionsAt, , , ...counts] = [
    ...[2, 2, 4, word, word, word, 4, 2],
    ...[2, 2, 2, 2, 2],
  ].map((size) => file.uint(size));
  const [programSize, programCount, sectionSize, sectionCount, namesIndex] = counts;
  const table = (start: number, size: number, count: number, fields: number[]): number[][] =>
    Array.from({ length: count }, (_, i) => {
      const row = file.at(start + i * size).part(size);
      return fields.map((field) => row.uint(field));
    });

  const programFields = word === 8 ? [4, 4, 8, 8, 8, 8, 8] : [4, 4, 4, 4, 4, 4];
  const programs = table(programsAt, programSize, programCount, programFields).map((row) => {
    const [offset, virtual, address, length, size] = row.slice(-5);
    return { type: row[0], virtual, address, size, bytes: file.at(offset).take(length) };
  });
  const loaded = programs.filter(({ type, size }) => type === PT_LOAD && size > 0);
  const interpreter = programs.find(({ type }) => type === PT_INTERP);

  const headers = table(sectionsAt, sectionSize, sectionCount, [4, 4, word, word, word, word, 4]);
  const contents = headers.map(([, type, , , offset, size]) =>
    type && type !== SHT_NOBITS ? file.at(offset).take(size) : new Uint8Array(),
  );
  const stringAt = (index: number, offset: number): string =>
    offset ? new ByteReader(contents[index] ?? new Uint8Array(), 'a name', offset).string() : '';
  const sections = headers.map(([name, , flags, address, , size], i): Section => {
    const home = loaded.find(
      (each) => address - each.virtual < each.size && address >= each.virtual,
    );
    return {
      name: stringAt(namesIndex, name),
      address,
      loadAddress: home ? address - home.virtual + home.address : address,
      size,
      bytes: contents[i],
      allocated: (flags & SHF_ALLOC) !== 0,
      executable: (flags & SHF_EXECINSTR) !== 0,
      writable: (flags & SHF_WRITE) !== 0,
      compressed: (flags & SHF_COMPRESSED) !== 0,
    };
  });
  const symbolsIndex = headers.findIndex(([, type]) => type === SHT_SYMTAB);
  const symbols = new ByteReader(contents[symbolsIndex] ?? new Uint8Array(), 'the symbol table');

  return {
    pointerBytes: word,
    machine: MACHINES[machine] ?? `processor type ${machine}`,
    type: TYPES[type] ?? 'other',
    entry,
    interpreter: interpreter && new ByteReader(interpreter.bytes, 'the loader’s name').string(),
    segments: loaded.map(({ address, bytes, size }) => ({ address, bytes, size })),
    sections,
    symbols: readSymbols(symbols, word, sections, (at) => stringAt(headers[symbolsIndex][6], at)),
  };
}

function readSymbols(
  table: ByteReader,
  word: 4 | 8,
  sections: readonly Section[],
  stringAt: (offset: number) => string,
): ElfSymbol[] {
  const symbols: ElfSymbol[] = [];
  while (!table.done) {
    const name = stringAt(table.uint(4));
    const early = word === 4 && [table.uint(4), table.uint(4)];
    const [info, , index] = [table.u8(), table.u8(), table.uint(2)];
    const [address, size] = early || [table.uint(8), table.uint(8)];
    const kind = /^\$[adtx](\.|$)/.test(name) ? 'mapping' : SYMBOL_KINDS[info & 15];
    if (!name || !kind || index === 0) continue;
    symbols.push({ name, address, size, kind, global: info >> 4 !== 0, section: sections[index] });
  }
  return symbols.sort((a, b) => a.address - b.address);
}

/** A section's contents, inflated if need be. A missing section is empty. */
export function sectionReader(elf: ElfFile, name: string): ByteReader {
  const section = elf.sections.find((each) => each.name === name);
  const reader = new ByteReader(section?.bytes ?? new Uint8Array(), `its ${name} section`);
  if (!section?.compressed) return reader;
  const [method, size] = [0, 1, 2].map(() => reader.uint(elf.pointerBytes));
  if (method !== 1 || size > MAX_INFLATED_BYTES) {
    throw new ElfError('has debug information that cannot be unpacked. Build it without -gz.');
  }
  try {
    const out = new Uint8Array(size);
    return new ByteReader(unzlibSync(section.bytes.subarray(reader.offset), { out }), reader.name);
  } catch {
    throw damaged(`${reader.name} does not unpack`);
  }
}

/** The parts of the program that an image holds. Segments would also take in the ELF header. */
export function imageParts(elf: ElfFile): { address: number; bytes: Uint8Array }[] {
  const sections = elf.sections.filter(({ allocated, bytes }) => allocated && bytes.length > 0);
  const parts = sections.map(({ loadAddress, bytes }) => ({ address: loadAddress, bytes }));
  return (parts.length > 0 ? parts : elf.segments.filter(({ bytes }) => bytes.length > 0)).sort(
    (a, b) => a.address - b.address,
  );
}

/** Whether `objcopy -O binary` makes this image from the ELF file. The image may be padded. */
export function matchesImage(elf: ElfFile, image: Uint8Array): boolean {
  const parts = imageParts(elf);
  const start = parts[0]?.address;
  const end = parts.reduce((most, { address, bytes }) => Math.max(most, address + bytes.length), 0);
  return (
    parts.length > 0 &&
    parts.every(({ address, bytes }) =>
      bytes.every((byte, i) => image[address - start + i] === byte),
    ) &&
    image.subarray(end - start).every((byte) => byte === 0 || byte === 0xff)
  );
}
