/**
 * The language in which the table says what an instruction does: typed expression trees.
 *
 * The operators are WebAssembly's own, so a tree needs no translation. Only its leaves and effects
 * know of the guest, and a code generator chooses what they become. Effects happen in order.
 */
import type { FieldName } from './fields.ts';

export type Type = 'i32' | 'i64' | 'f32' | 'f64';

/** `hiLo` holds LO then HI. `scratch` lasts for one instruction. */
export type Bank = 'integer' | 'float' | 'control' | 'flag' | 'hiLo' | 'scratch';

/** A 64-bit register is the word at its index and the one after it. */
export interface Register<T extends Type = Type> {
  readonly kind: 'register';
  readonly type: T;
  readonly bank: Bank;
  readonly index: FieldName | number;
}

export type Size = 1 | 2 | 4;

export type Value<T extends Type = Type> =
  | Register<T>
  | ({ readonly type: T } & (
      | { readonly kind: 'constant'; readonly value: number }
      | { readonly kind: 'field'; readonly field: FieldName }
      /** The address that the instruction's label names, and the one that a call returns to. */
      | { readonly kind: 'destination' | 'returnAddress' }
      /** With zeros above its `size` bytes. */
      | { readonly kind: 'load'; readonly size: Size; readonly address: Value }
      /** The operand, but with every NaN as the one that Java gives. */
      | { readonly kind: 'canonical'; readonly operand: Value }
      | { readonly kind: 'apply'; readonly operator: string; readonly operands: readonly Value[] }
    ));

/** What an instruction can raise by itself. Memory and system calls raise the rest. */
export const RAISED = [
  'overflow',
  'trap',
  'break',
  'oddRegister',
  'unalignedDoubleLoad',
  'unalignedDoubleStore',
] as const;

export type Raised = (typeof RAISED)[number];

export type Effect =
  | { readonly kind: 'set'; readonly register: Register; readonly value: Value }
  | { readonly kind: 'store'; readonly size: Size; readonly address: Value; readonly value: Value }
  | { readonly kind: 'when' | 'while'; readonly test: Value; readonly body: readonly Effect[] }
  /** A `jump` has a delay slot, where those are on. A `resume` never has. */
  | { readonly kind: 'jump' | 'resume'; readonly address: Value }
  | { readonly kind: 'raise'; readonly raised: Raised; readonly detail: Value }
  | { readonly kind: 'syscall' };

/** A plain number stands for a 32-bit constant. */
export type Int = Value<'i32'> | number;

export function constant<T extends Type>(type: T, value: number): Value<T> {
  return { kind: 'constant', type, value };
}

function lift(value: Value | number): Value {
  return typeof value === 'number' ? constant('i32', value) : value;
}

export function apply<T extends Type>(
  type: T,
  operator: string,
  ...operands: (Value | number)[]
): Value<T> {
  return { kind: 'apply', type, operator, operands: operands.map(lift) };
}

export function register<T extends Type>(
  type: T,
  bank: Bank,
  index: FieldName | number,
): Register<T> {
  return { kind: 'register', type, bank, index };
}

export function field(name: FieldName): Value<'i32'> {
  return { kind: 'field', type: 'i32', field: name };
}

export function load(size: Size, address: Int): Value<'i32'> {
  return { kind: 'load', type: 'i32', size, address: lift(address) };
}

export function canonical<T extends 'f32' | 'f64'>(operand: Value<T>): Value<T> {
  return { kind: 'canonical', type: operand.type, operand };
}

/** Both sides are worked out. */
export function choose(test: Int, yes: Int, no: Int): Value<'i32'> {
  return apply('i32', 'select', yes, no, test);
}

export type Operator = (left: Int, right: Int) => Value<'i32'>;

function operator(name: string): Operator {
  return (left, right) => apply('i32', `i32.${name}`, left, right);
}

export const add = operator('add');
export const sub = operator('sub');
export const and = operator('and');
export const or = operator('or');
export const xor = operator('xor');
export const shl = operator('shl');
export const shr = operator('shr_s');
export const shrU = operator('shr_u');
export const rem = operator('rem_s');
export const eq = operator('eq');
export const ne = operator('ne');
export const lt = operator('lt_s');
export const ltU = operator('lt_u');
export const le = operator('le_s');
export const gt = operator('gt_s');
export const ge = operator('ge_s');
export const geU = operator('ge_u');

export function not(value: Int): Value<'i32'> {
  return xor(value, -1);
}

export function set<T extends Type>(
  target: Register<T>,
  value: NoInfer<Value<T> | (T extends 'i32' ? number : never)>,
): Effect {
  return { kind: 'set', register: target, value: lift(value) };
}

export function store(size: Size, address: Int, value: Int): Effect {
  return { kind: 'store', size, address: lift(address), value: lift(value) };
}

export function when(test: Int, ...body: Effect[]): Effect {
  return { kind: 'when', test: lift(test), body };
}

export function repeatWhile(test: Int, ...body: Effect[]): Effect {
  return { kind: 'while', test: lift(test), body };
}

export function jump(address: Value<'i32'>): Effect {
  return { kind: 'jump', address };
}

/** Abandons the instruction. */
export function raise(raised: Raised, detail: Int = 0): Effect {
  return { kind: 'raise', raised, detail: lift(detail) };
}

export const rs = register('i32', 'integer', 'rs');
export const rt = register('i32', 'integer', 'rt');
export const rd = register('i32', 'integer', 'rd');
export const imm = field('imm');
export const testedFlag = register('i32', 'flag', 'cc');
export const effectiveAddress = add(register('i32', 'integer', 'base'), field('offset'));
