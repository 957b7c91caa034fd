/**
 * The instruction language, in which a CPU's table says what each instruction does.
 *
 * An `Expression` is a typed tree whose operators are WebAssembly's own. An `Effect` is a
 * statement. An instruction's effects happen in order, and a jump or a raise ends them.
 */

export type IntegerType = 'i32' | 'i64';
export type Type = IntegerType | 'f32' | 'f64' | 'v128';

export const BYTES: Readonly<Record<Type, Size>> = { i32: 4, f32: 4, i64: 8, f64: 8, v128: 16 };

/** The bytes that a load or store moves. */
export type Size = 1 | 2 | 4 | 8 | 16;

/** A row of registers of one size. See `registerFile`. */
export interface Bank {
  /** Where the bank starts in the register file, in bytes. */
  readonly offset: number;
  readonly count: number;
  readonly size: 4 | 8 | 16;
  /** The index of a register that reads as zero and ignores writes. */
  readonly zero?: number;
}

/** A view of a register. One that is wider than its bank's size goes on into the next. */
export interface Register<T extends Type = Type> {
  readonly kind: 'register';
  readonly type: T;
  readonly bank: Bank;
  readonly index: Expression;
  /** Which part of a wider register this is, counted in its own size from the low end. */
  readonly lane: Expression;
}

/** A variable that lasts for one instruction. It must be set before it is read. */
export interface Temporary<T extends Type = Type> {
  readonly kind: 'temporary';
  readonly type: T;
  readonly name: string;
}

export type Variable<T extends Type = Type> = Register<T> | Temporary<T>;

/** A run of bits in the instruction's word. */
export interface BitField {
  readonly shift: number;
  readonly bits: number;
  readonly signed: boolean;
}

export type Compute = (word: number, address: number) => number | bigint;
// biome-ignore lint/suspicious/noExplicitAny: the operands' types decide between number and bigint
export type HostFunction = (...operands: any[]) => unknown;

export type Expression<T extends Type = Type> =
  | Variable<T>
  | ({ readonly type: T } & ( // An integer constant is an unsigned bigint, and a float is a number.
      | { readonly kind: 'constant'; readonly value: bigint | number }
      | ({ readonly kind: 'field' } & BitField)
      | { readonly kind: 'computed'; readonly compute: Compute }
      | { readonly kind: 'pc' }
      | { readonly kind: 'returnAddress' }
      | { readonly kind: 'load'; readonly size: Size; readonly address: Expression }
      | {
          readonly kind: 'apply';
          readonly operator: string;
          readonly operands: readonly Expression[];
        }
      | {
          readonly kind: 'helper';
          readonly run: HostFunction;
          readonly operands: readonly Expression[];
        }
    ));

export type Effect =
  | { readonly kind: 'set'; readonly target: Variable; readonly value: Expression }
  | {
      readonly kind: 'store';
      readonly size: Size;
      readonly address: Expression;
      readonly value: Expression;
    }
  | {
      readonly kind: 'when' | 'while';
      readonly test: Expression;
      readonly body: readonly Effect[];
      readonly otherwise: readonly Effect[];
    }
  | { readonly kind: 'jump' | 'resume'; readonly address: Expression }
  | {
      readonly kind: 'call' | 'raise';
      readonly name: string;
      readonly operands: readonly Expression[];
      readonly result?: Variable;
    };

/** A plain number stands for a constant: of the other operand's type, or else of 32 bits. */
export type Operand<T extends Type = 'i32'> = Expression<T> | number | bigint;

export const isInteger = (type: Type): type is IntegerType => type === 'i32' || type === 'i64';

export function constant<T extends Type>(type: T, value: number | bigint): Expression<T> {
  if (type === 'f32' || type === 'f64') return { kind: 'constant', type, value: Number(value) };
  return { kind: 'constant', type, value: BigInt.asUintN(8 * BYTES[type], BigInt(value)) };
}

export function lift(operand: Operand<Type>, type: Type = 'i32'): Expression {
  return typeof operand === 'object' ? operand : constant(type, operand);
}

const lifted = (operands: Operand<Type>[]): Expression[] => operands.map((each) => lift(each));

/** Lays out banks of registers, one after another. */
export function registerFile<Name extends string>(
  shapes: Record<Name, Omit<Bank, 'offset'>>,
): Record<Name, Bank> {
  const banks = {} as Record<Name, Bank>;
  let offset = 0;
  for (const name of Object.keys(shapes) as Name[]) {
    banks[name] = { ...shapes[name], offset };
    offset += Math.ceil((shapes[name].count * shapes[name].size) / 16) * 16;
  }
  return banks;
}

/** The JIT compiles an instruction only if `index` and `lane` follow from its word alone. */
export function register<T extends Type>(
  type: T,
  bank: Bank,
  index: Operand,
  lane: Operand = 0,
): Register<T> {
  return { kind: 'register', type, bank, index: lift(index), lane: lift(lane) };
}

export function temporary<T extends Type>(type: T, name: string): Temporary<T> {
  return { kind: 'temporary', type, name };
}

/** The `bits` bits of the instruction's word from bit `shift` up. */
export function field(shift: number, bits: number, signed = false): Expression<'i32'> {
  return { kind: 'field', type: 'i32', shift, bits, signed };
}

export function readField({ shift, bits, signed }: BitField, word: number): number {
  const top = word << (32 - shift - bits);
  return signed ? top >> (32 - bits) : top >>> (32 - bits);
}

/** An immediate that JavaScript works out once, as the instruction is decoded. */
export function computed<T extends IntegerType>(type: T, compute: Compute): Expression<T> {
  return { kind: 'computed', type, compute };
}

/** The address of the instruction itself. */
export function pc<T extends IntegerType>(type: T): Expression<T> {
  return { kind: 'pc', type };
}

/** The address after the instruction and its delay slot. A jump that saves this is a call. */
export function returnAddress<T extends IntegerType>(type: T): Expression<T> {
  return { kind: 'returnAddress', type };
}

/** Reads `size` bytes, with zeros above them. Only an integer may be wider than its bytes. */
export function load<T extends Type>(
  type: T,
  size: Size,
  address: Expression<IntegerType>,
): Expression<T> {
  return { kind: 'load', type, size, address };
}

/** Any WebAssembly operator that cannot trap here, with its immediates: `i32x4.extract_lane 1`. */
export function apply<T extends Type>(
  type: T,
  operator: string,
  ...operands: Operand<Type>[]
): Expression<T> {
  return { kind: 'apply', type, operator, operands: lifted(operands) };
}

/** The result of a pure JavaScript function of scalars, for what WebAssembly lacks. */
export function helper<T extends Type>(
  type: T,
  run: HostFunction,
  ...operands: Operand<Type>[]
): Expression<T> {
  return { kind: 'helper', type, run, operands: lifted(operands) };
}

export function set<T extends Type>(target: Variable<T>, value: NoInfer<Operand<T>>): Effect {
  return { kind: 'set', target, value: lift(value, target.type) };
}

/** Writes the low `size` bytes of a value. */
export function store(size: Size, address: Expression<IntegerType>, value: Operand<Type>): Effect {
  return { kind: 'store', size, address, value: lift(value, size === 8 ? 'i64' : 'i32') };
}

export function when(test: Operand, ...body: Effect[]): Effect {
  return either(test, body, []);
}

export function either(test: Operand, body: Effect[], otherwise: Effect[]): Effect {
  return { kind: 'when', test: lift(test), body, otherwise };
}

export function repeatWhile(test: Operand, ...body: Effect[]): Effect {
  return { kind: 'while', test: lift(test), body, otherwise: [] };
}

export function jump(address: Expression<IntegerType>): Effect {
  return { kind: 'jump', address };
}

/** A return from an exception: a jump that never has a delay slot, and is never compiled. */
export function resume(address: Expression<IntegerType>): Effect {
  return { kind: 'resume', address };
}

/** Calls the machine's function of this name, which may change any register but the pc. */
export function call(name: string, operands: Operand<Type>[] = [], result?: Variable): Effect {
  return { kind: 'call', name, operands: lifted(operands), result };
}

/** Calls the machine's function of this name, which must throw a `Trap`. */
export function raise(name: string, ...operands: Operand<Type>[]): Effect {
  return { kind: 'raise', name, operands: lifted(operands) };
}
