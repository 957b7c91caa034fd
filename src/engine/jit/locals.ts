/** The guest registers that a region uses, as WebAssembly locals. */
import { BYTES, isInteger, type Register, type Type } from '../language.ts';
import { REGISTERS } from '../layout.ts';
import { offsetOf } from '../specialize.ts';
import { assign, i32, i64, local, type Wat } from '../wat.ts';

/** One local. It holds the widest view that the region has of some bytes of the register file. */
interface Local {
  readonly offset: number;
  readonly type: Type;
  written: boolean;
}

const LANES = { i32: 'i32x4', f32: 'f32x4', i64: 'i64x2', f64: 'f64x2', v128: '' };

const reinterpret = (value: Wat, from: Type, to: Type): Wat =>
  from === to ? value : [`${to}.reinterpret_${from}`, value];

export class Locals {
  /** By the offset of each word that they hold. */
  readonly #byWord = new Map<number, Local>();
  /** The locals whose new values wait in copies until the instruction can no longer leave. */
  #pending = new Set<Local>();
  readonly #copied = new Set<Local>();

  constructor(registers: readonly Register[]) {
    // Wide views come first, and then floats, which are slower to keep in integer locals.
    const rank = ({ type }: Register): number => 2 * BYTES[type] + (isInteger(type) ? 0 : 1);
    for (const register of registers.toSorted((a, b) => rank(b) - rank(a))) {
      const [offset, { type }] = [offsetOf(register), register];
      if (this.#byWord.has(offset)) continue;
      if (offset % BYTES[type] !== 0) throw new RangeError('A wide register must be aligned.');
      const home = { offset, type, written: false };
      for (let i = 0; i < BYTES[type]; i += 4) this.#byWord.set(offset + i, home);
    }
  }

  get declarations(): Wat[] {
    const copies = [...this.#copied].map((each) => ['local', copyName(each), each.type]);
    return [...this.#all.map((each) => ['local', name(each), each.type]), ...copies];
  }

  get loads(): Wat[] {
    return this.#all.map((each) => assign(name(each), [`${each.type}.load`, place(each)]));
  }

  get stores(): Wat[] {
    const written = this.#all.filter((each) => each.written);
    return written.map((each) => [`${each.type}.store`, place(each), local(name(each))]);
  }

  /** Redirects writes to these registers into copies, until `commit` is emitted. */
  defer(registers: readonly Register[]): Wat[] {
    this.#pending = new Set(registers.map((register) => this.#localOf(register)));
    for (const each of this.#pending) this.#copied.add(each);
    return [...this.#pending].map((each) => assign(copyName(each), local(name(each))));
  }

  commit(): Wat[] {
    return [...this.#pending].map((each) => assign(name(each), local(copyName(each))));
  }

  /** Emits a delay slot, and keeps the deferred writes of the jump that it is in the middle of. */
  inDelaySlot(emit: () => Wat[]): Wat[] {
    const pending = this.#pending;
    const code = emit();
    this.#pending = pending;
    return code;
  }

  get(register: Register): Wat {
    const { type } = register;
    const home = this.#localOf(register);
    const [whole, lane] = [local(this.#nameOf(home)), laneOf(register, home)];
    if (BYTES[type] === BYTES[home.type]) return reinterpret(whole, home.type, type);
    if (home.type === 'v128') return [`${LANES[type]}.extract_lane`, lane, whole];
    const half = ['i64.shr_u', reinterpret(whole, home.type, 'i64'), i64(32 * lane)];
    return reinterpret(['i32.wrap_i64', half], 'i32', type);
  }

  set(register: Register, value: Wat): Wat {
    const { type } = register;
    const home = this.#localOf(register);
    const [target, lane] = [this.#nameOf(home), laneOf(register, home)];
    home.written = true;
    if (BYTES[type] === BYTES[home.type])
      return assign(target, reinterpret(value, type, home.type));
    if (home.type === 'v128') {
      return assign(target, [`${LANES[type]}.replace_lane`, lane, local(target), value]);
    }
    const otherHalf = i64(0xffff_ffffn << BigInt(32 - 32 * lane));
    const kept = ['i64.and', reinterpret(local(target), home.type, 'i64'), otherHalf];
    const half = ['i64.shl', ['i64.extend_i32_u', reinterpret(value, type, 'i32')], i64(32 * lane)];
    return assign(target, reinterpret(['i64.or', kept, half], 'i64', home.type));
  }

  get #all(): Local[] {
    return [...new Set(this.#byWord.values())];
  }

  #localOf(register: Register): Local {
    return this.#byWord.get(offsetOf(register)) as Local;
  }

  #nameOf(home: Local): string {
    return this.#pending.has(home) ? copyName(home) : name(home);
  }
}

const name = ({ offset }: Local): string => `$r${offset}`;
const copyName = ({ offset }: Local): string => `$copy${offset}`;
const place = ({ offset }: Local): Wat => i32(REGISTERS + offset);
const laneOf = (register: Register, { offset }: Local): number =>
  (offsetOf(register) - offset) / BYTES[register.type];
