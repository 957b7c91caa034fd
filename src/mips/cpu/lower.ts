/** Turns an instruction's effects into WebAssembly, as the nested arrays that watr assembles. */
import type { FieldName } from '../instructions/fields.ts';
import type { Effect, Raised, Register, Size, Value } from '../instructions/semantics.ts';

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
