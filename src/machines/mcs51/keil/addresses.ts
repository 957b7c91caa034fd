/** Gives SDCC the address of everything that has a fixed one: `sfr`, `sbit`, `bdata` and `_at_`. */
import { hex } from '../cpu/sfr.ts';
import { type Declared, sizeOf } from './c-types.ts';
import { REGISTERS_MARK } from './library.ts';
import { operandAt } from './operands.ts';
import { isFamily, type NamedRegister, registersOf } from './registers.ts';
import type { TokenRange } from './tokens.ts';
import type { Translation } from './translation.ts';
import type { CUnit } from './unit.ts';

const BIT_RAM = { start: 0x20, end: 0x30 };
const DECLARATIONS = {
  sfr: 'static __sfr',
  bit: 'static __sbit',
  xdata: 'static volatile __xdata unsigned char',
};
/** Keil leaves these alone between statements, so drivers shift bits through them. SDCC does not. */
const SCRATCH_REGISTERS = ['ACC', 'B'];

/** The bit-addressable RAM of a whole program. It is given out from the top: SDCC starts below. */
export class BitRam {
  /** The address of each `sbit` in it, for other files that declare that `extern bit`. */
  readonly bits = new Map<string, number>();
  readonly #bytes = new Map<string, number>();
  #next = BIT_RAM.end;

  place(name: string, size: number): number {
    if (!this.#bytes.has(name)) {
      this.#next -= size;
      this.#bytes.set(name, this.#next);
    }
    return this.#bytes.get(name) as number;
  }

  /** SDCC's linker keeps clear of a variable with a fixed address only if it has a value. */
  reservation(): string {
    const size = BIT_RAM.end - this.#next;
    return size > 0 ? `__data __at(${this.#next}) char __bdata[${size}] = {0};` : '';
  }
}

/** The registers that a stand-in header offers, and that the file uses without declaring them. */
export function standInRegisters(
  unit: CUnit,
): { at: number; used: Map<string, NamedRegister> } | undefined {
  const mark = unit.declared.find(({ name }) => name.startsWith(REGISTERS_MARK));
  const family = mark?.name.slice(REGISTERS_MARK.length) ?? '';
  if (!mark || !isFamily(family)) return undefined;
  const used = [...registersOf(family)].filter(
    ([name]) => unit.uses.has(name) && !unit.declares(name),
  );
  return { at: mark.specifiers[0], used: new Map(used) };
}

export function declareRegister(name: string, { kind, address }: NamedRegister): string {
  const storage =
    kind === 'sfr' && address < 0x80 ? 'static volatile __data unsigned char' : DECLARATIONS[kind];
  return `${storage} __at(${hex(address, 2)}) ${name};`;
}

/** Finds every address, and gives the function that writes them once all files have been seen. */
export function placeNames(translation: Translation, ram: BitRam): () => void {
  const { unit, edits, registers, redeclared, qualified } = translation;
  const { tokens } = unit;
  const standIn = standInRegisters(unit);
  for (const [name, register] of standIn?.used ?? []) registers.set(name, register);
  const addressOf = (name: string): number => registers.get(name)?.address ?? Number.NaN;

  for (const declared of unit.declared) {
    const { name, words, initialiser, type, attributes, specifiers } = declared;
    const fixed = attributes.get('_at_');
    if (words.has('__sfr')) {
      const at = tokens.find(['__at'], ...specifiers) + 1;
      registers.set(name, { kind: 'sfr', address: tokens.value([at, tokens.skip(at)]) });
    } else if (words.has('sfr') && initialiser) {
      registers.set(name, { kind: 'sfr', address: tokens.value(initialiser, addressOf) });
    } else if (fixed) {
      qualified.set(declared, `__at(${tokens.join(fixed)})`);
      edits.replace([fixed[0] - 1, fixed[1]], '');
    } else if (words.has('bdata') && type.kind !== 'bit' && type.kind !== 'pointer') {
      const address = ram.place(
        words.has('static') ? `${unit.tokens.list[declared.at].file} ${name}` : name,
        sizeOf(type),
      );
      if (!(address >= BIT_RAM.start))
        translation.refuse(declared.at, `${name} does not fit in the 16 bytes of bdata.`);
      qualified.set(declared, `__at(${address})`);
      translation.bitAddressable.set(name, address);
    }
  }
  for (const declared of unit.declared)
    if (declared.words.has('sbit')) placeBit(translation, declared, ram);
  if (!unit.uses.has('P')) for (const name of SCRATCH_REGISTERS) moveToRam(translation, name, ram);

  return () => {
    const written = new Set<string>();
    const declare = (name: string, register = registers.get(name)): string => {
      const isNeeded = register && unit.uses.has(name) && !written.has(name);
      written.add(name);
      return isNeeded ? declareRegister(name, register) : '';
    };
    if (standIn)
      edits.insert(standIn.at, [...standIn.used.keys()].map((name) => declare(name)).join(' '));
    for (const declared of unit.declared) {
      const { name, words, initialiser } = declared;
      const shared =
        words.has('extern') && declared.type.kind === 'bit' ? ram.bits.get(name) : undefined;
      if (words.has('sfr') || words.has('sbit')) redeclared.set(declared, declare(name));
      else if (shared !== undefined)
        redeclared.set(declared, declare(name, { kind: 'bit', address: shared }));
      else if (words.has('sfr16') && initialiser) {
        const low = tokens.value(initialiser);
        redeclared.set(declared, `static __sfr16 __at(${(low + 1) * 256 + low}) ${name};`);
      }
    }
  };
}

function placeBit(translation: Translation, declared: Declared, ram: BitRam): void {
  const { name, at } = declared;
  const address = bitAddress(translation, declared);
  const earlier = translation.registers.get(name);
  if (Number.isNaN(address)) {
    const remedy =
      'Write a register at a multiple of 8 or a bdata variable, ^ and one of its bits, as in sbit LED = P1^0;';
    translation.refuse(at, `The address of ${name} is not known.`, remedy);
  } else if (earlier && earlier.address !== address) {
    translation.refuse(at, `${name} already has another address.`);
  }
  translation.registers.set(name, { kind: 'bit', address });
  if (address < 0x80) ram.bits.set(name, address);
}

/** `P1^0`, `0x90^0`, `0x90`, `flags^3` or `flags[1]^3`. */
function bitAddress(translation: Translation, { initialiser }: Declared): number {
  const { unit, registers, bitAddressable } = translation;
  const { tokens } = unit;
  let [from, to] = initialiser ?? [0, 0];
  while (tokens.text(from) === '(' && tokens.skip(from) === to) [from, to] = [from + 1, to - 1];
  const base = bitAddressable.get(tokens.text(from));
  if (base === undefined) {
    const evaluate = (range: TokenRange): number =>
      tokens.value(range, (name) => registers.get(name)?.address ?? Number.NaN);
    const caret = tokens.find(['^'], from, to);
    if (caret === to) return evaluate([from, to]);
    const [byte, bit] = [evaluate([from, caret]), evaluate([caret + 1, to])];
    return byte % 8 === 0 && bit < 8 ? byte + bit : Number.NaN;
  }
  const operand = operandAt(translation, from);
  if (!operand.type || tokens.text(from + 1) === '.') return Number.NaN;
  const size = sizeOf(operand.type);
  const index = tokens.text(from + 1) === '[' ? tokens.value([from + 2, operand.end - 1]) : 0;
  const bit = tokens.value([operand.end + 1, to]);
  if (bit >= size * 8) return Number.NaN;
  // Keil counts bits from the first byte, which is its highest and SDCC's lowest.
  const byte = base + index * size + size - 1 - (bit >> 3);
  return (byte - BIT_RAM.start) * 8 + (bit % 8);
}

/** Makes a register whose bits the file uses into a variable, which the compiler does not disturb. */
function moveToRam({ unit, registers }: Translation, name: string, ram: BitRam): void {
  const register = registers.get(name);
  const bits = [...registers].filter(
    ([bit, { kind, address }]) =>
      kind === 'bit' && (address & ~7) === register?.address && unit.uses.has(bit),
  );
  if (
    bits.length === 0 ||
    unit.declared.some((each) => each.name === name && each.words.has('__sfr'))
  )
    return;
  const byte = ram.place(name, 1);
  registers.set(name, { kind: 'sfr', address: byte });
  for (const [bit, { address }] of bits) {
    registers.set(bit, { kind: 'bit', address: (byte - BIT_RAM.start) * 8 + (address & 7) });
  }
}
