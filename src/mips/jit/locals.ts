import { BANKS } from '../cpu/arena.ts';
import type { Instruction } from '../cpu/code.ts';
import { assign, i32, local, type Wat } from '../cpu/lower.ts';
import { FIELDS, readField } from '../instructions/fields.ts';
import type { Form } from '../instructions/index.ts';
import type { Register, Type } from '../instructions/semantics.ts';

const isWide = (type: Type): boolean => type.endsWith('64');
const i64 = (value: number): Wat => ['i64.const', value];

const WIDE_REGISTERS = new Map<Form, Register[]>();

function wideRegisters(part: unknown): Register[] {
  if (typeof part !== 'object' || part === null) return [];
  const register = part as Register;
  if (register.kind === 'register') return isWide(register.type) ? [register] : [];
  return Object.values(part).flatMap(wideRegisters);
}

/** Its offset in the arena. An odd double raises an exception first, so any pair will do for it. */
export function offsetOf({ bank, index, type }: Register, word: number): number {
  const number = typeof index === 'number' ? index : readField(FIELDS[index], word);
  return BANKS[bank as keyof typeof BANKS] + 4 * (isWide(type) ? number & ~1 : number);
}

/** The same bits, as another type of the same width. */
function recast(value: Wat, from: Type, to: Type): Wat {
  if (from === to) return value;
  return [`${to}.reinterpret_${from}`, value];
}

export const localName = (offset: number): string => `$r${offset}`;

/**
 * The guest registers that a region uses, as locals. A pair that is ever used whole, be it a double
 * or HI and LO, is one 64-bit local.
 */
export class Locals {
  readonly #pairs = new Set<number>();
  readonly #used = new Set<number>();
  readonly #written = new Set<number>();

  constructor(instructions: readonly Instruction[]) {
    for (const { form, word } of instructions) {
      if (!form) continue;
      const wide = WIDE_REGISTERS.get(form) ?? wideRegisters(form.effects);
      WIDE_REGISTERS.set(form, wide);
      for (const register of wide) this.#pairs.add(offsetOf(register, word));
    }
  }

  get declarations(): Wat[] {
    return [...this.#used].map((home) => ['local', localName(home), this.#typeOf(home)]);
  }

  get loads(): Wat[] {
    return [...this.#used].map((home) =>
      assign(localName(home), [`${this.#typeOf(home)}.load`, i32(home)]),
    );
  }

  get stores(): Wat[] {
    return [...this.#written].map((home) => [
      `${this.#typeOf(home)}.store`,
      i32(home),
      local(localName(home)),
    ]);
  }

  get(offset: number, type: Type): Wat {
    const home = this.#homeOf(offset);
    const [whole, kept] = [local(localName(home)), this.#typeOf(home)];
    if (isWide(kept) === isWide(type)) return recast(whole, kept, type);
    const half = ['i64.shr_u', recast(whole, kept, 'i64'), i64(8 * (offset - home))];
    return recast(['i32.wrap_i64', half], 'i32', type);
  }

  set(offset: number, type: Type, value: Wat): Wat {
    const home = this.#homeOf(offset);
    const kept = this.#typeOf(home);
    this.#written.add(home);
    if (isWide(kept) === isWide(type)) return assign(localName(home), recast(value, type, kept));
    const bits = recast(value, type, 'i32');
    const [low, high] = [home, home + 4].map((half) => [
      'i64.extend_i32_u',
      half === offset ? bits : this.get(half, 'i32'),
    ]);
    return assign(
      localName(home),
      recast(['i64.or', low, ['i64.shl', high, i64(32)]], 'i64', kept),
    );
  }

  #homeOf(offset: number): number {
    const home = this.#pairs.has(offset & ~4) ? offset & ~4 : offset;
    this.#used.add(home);
    return home;
  }

  #typeOf(home: number): Type {
    const float = home >= BANKS.float && home < BANKS.control;
    return `${float ? 'f' : 'i'}${this.#pairs.has(home) ? 64 : 32}`;
  }
}
