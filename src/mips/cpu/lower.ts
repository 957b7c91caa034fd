/** Turns an instruction's effects into WebAssembly, as the nested arrays that watr assembles. */
import type { FieldName } from '../instructions/fields.ts';
import type { Effect, Raised, Register, Size, Value } from '../instructions/semantics.ts';
import { type Access, FIXED_PAGES, WINDOW_BYTES, WINDOW_SLOTS, windowTable } from './arena.ts';

export type Wat = readonly (string | number | Wat)[];

/** What a code generator makes of the guest's side of an instruction. */
export interface Guest {
  field(name: FieldName): Wat;
  readonly destination: Wat;
  readonly returnAddress: Wat;
  get(register: Register): Wat;
  set(register: Register, value: Wat): Wat[];
  load(size: Size, address: Wat): Wat;
  store(size: Size, address: Wat, value: Wat): Wat[];
  jump(address: Wat): Wat[];
  resume(address: Wat): Wat[];
  raise(raised: Raised, detail: Wat): Wat[];
  syscall(): Wat[];
}

/** The locals that a function of lowered code must declare. */
export const LOWERED_LOCALS: readonly Wat[] = [
  ['local', '$scratch0', 'i32'],
  ['local', '$scratch1', 'i32'],
  ['local', '$f32', 'f32'],
  ['local', '$f64', 'f64'],
];

export const i32 = (value: number): Wat => ['i32.const', value | 0];
export const local = (name: string): Wat => ['local.get', name];
export const assign = (name: string, value: Wat): Wat => ['local.set', name, value];
export const cell = (offset: number, base = i32(0)): Wat => ['i32.load', `offset=${offset}`, base];
export const setCell = (offset: number, value: Wat): Wat => ['i32.store', i32(offset), value];
export const op = (name: string, a: Wat, b: Wat | number): Wat => [
  `i32.${name}`,
  a,
  typeof b === 'number' ? i32(b) : b,
];
export const declare = (kind: 'param' | 'local', names: string): Wat[] =>
  names.split(' ').map((name) => [kind, name, 'i32']);
export const imported = (name: string, what: Wat): Wat => ['import', '"host"', `"${name}"`, what];
export const MEMORY = imported('memory', ['memory', FIXED_PAGES]);

export const loadOf = (size: Size): string => (size === 4 ? 'i32.load' : `i32.load${8 * size}_u`);
export const storeOf = (size: Size): string => (size === 4 ? 'i32.store' : `i32.store${8 * size}`);

/** The locals that `lookUp` uses. */
export const LOOK_UP_LOCALS = declare('local', '$address $slot $inside');

/** Looks an address up: `hit` is true if it is aligned and in its slot's window, at `offset`. */
export function lookUp(
  access: Access,
  size: Size,
  address: Wat,
): { find: Wat[]; hit: Wat; offset: Wat; start: Wat; limit: Wat } {
  const entry = (part: number): Wat => cell(windowTable(access) + 4 * part, local('$slot'));
  const [whole, inside] = [local('$address'), local('$inside')];
  const mixed = op('xor', op('shr_u', whole, 12), op('shr_u', whole, 20));
  const find = [
    assign('$address', address),
    assign('$slot', op('mul', op('and', mixed, WINDOW_SLOTS - 1), WINDOW_BYTES)),
    assign('$inside', op('sub', whole, entry(0))),
  ];
  // Turning the low bits round to the top makes an unaligned address too big for any window.
  const turn = Math.log2(size);
  const limit = op('shr_u', entry(1), turn);
  const hit = op('lt_u', op('rotr', inside, turn), limit);
  return { find, hit, offset: op('add', inside, entry(2)), start: entry(0), limit };
}

export function lower(effects: readonly Effect[], guest: Guest): Wat[] {
  const value = (each: Value): Wat => lowerValue(each, guest);
  return effects.flatMap((effect): Wat[] => {
    switch (effect.kind) {
      case 'set':
        if (effect.register.bank !== 'scratch') {
          return guest.set(effect.register, value(effect.value));
        }
        return [['local.set', `$scratch${effect.register.index}`, value(effect.value)]];
      case 'store':
        return guest.store(effect.size, value(effect.address), value(effect.value));
      case 'when':
        return [['if', value(effect.test), ['then', ...lower(effect.body, guest)]]];
      case 'while': {
        const body = ['then', ...lower(effect.body, guest), ['br', '$while']];
        return [['loop', '$while', ['if', value(effect.test), body]]];
      }
      case 'raise':
        return guest.raise(effect.raised, value(effect.detail));
      case 'syscall':
        return guest.syscall();
      default:
        return guest[effect.kind](value(effect.address));
    }
  });
}

function lowerValue(value: Value, guest: Guest): Wat {
  switch (value.kind) {
    case 'constant':
      return [`${value.type}.const`, value.value];
    case 'field':
      return guest.field(value.field);
    case 'register':
      return value.bank === 'scratch' ? local(`$scratch${value.index}`) : guest.get(value);
    case 'load':
      return guest.load(value.size, lowerValue(value.address, guest));
    case 'canonical': {
      const name = `$${value.type}`;
      const result = ['local.tee', name, lowerValue(value.operand, guest)];
      const isNumber = [`${value.type}.eq`, local(name), local(name)];
      return ['select', result, [`${value.type}.const`, 'nan'], isNumber];
    }
    case 'apply':
      return [value.operator, ...value.operands.map((each) => lowerValue(each, guest))];
    default:
      return guest[value.kind];
  }
}
