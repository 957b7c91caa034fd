/** Puts a function case's values into a MIPS machine, and reads the results back. */
import { UsageError } from '../../core/diagnostic.ts';
import { hex, type Range } from '../../machines/mips/layout.ts';
import { A0, SP } from '../../machines/mips/registers.ts';
import { bytesToNumbers, isReal, numbersToBytes, type Typed, typed } from '../cases/values.ts';
import { ProgramError } from '../verdict.ts';
import type { Mips } from './index.ts';
import { bytesToString, stringAt, stringToBytes } from './strings.ts';

/** Padding between one argument and the next, so that a read past the end finds no helpful zero. */
const GUARD = new Uint8Array(16).fill(0xa5);
const FLOAT_ARGUMENTS = [12, 14];

/** The number of the argument, from 0, that a name such as `arg2` means. */
export function argumentNamed(name: string): number | undefined {
  return /^arg[1-9]\d*$/i.test(name) ? Number(name.slice(3)) - 1 : undefined;
}

export function floatRegisterNamed(name: string): number | undefined {
  return /^\$f([12]?\d|3[01])$/i.test(name) ? Number(name.slice(2)) : undefined;
}

export function isRealScalar(value: Typed): boolean {
  return value.kind === 'numbers' && value.isScalar && isReal(value.type);
}

export function isInMemory(value: Typed): boolean {
  return value.kind !== 'address' && !(value.kind === 'numbers' && value.isScalar);
}

/** A whole number in `$f2` means a float. */
export function typedFor(name: string, value: Typed): Typed {
  const register = floatRegisterNamed(name);
  if (register === undefined) return value;
  if (value.kind !== 'numbers' || !value.isScalar) throw new UsageError(`${name} holds a number.`);
  if (value.type === 'doubles' && register % 2 === 1) {
    throw new UsageError(`A double goes in an even register, and ${name} is odd.`);
  }
  return isReal(value.type) ? value : { ...value, type: 'floats' };
}

export class CallFrame {
  /** Where each argument that is passed by its address lies. */
  readonly arguments: (Range | undefined)[] = [];
  /** Where the arguments on the stack end. A function may change them. */
  stackEnd = 0;
  /** The lowest address of the values that have been placed in the data segment. */
  dataStart: number;
  readonly #mips: Mips;

  constructor(mips: Mips) {
    this.#mips = mips;
    this.dataStart = mips.machine.image.layout.data.end;
  }

  /** Integers and addresses go in `$a0` to `$a3`, reals in `$f12` and `$f14`, and the rest on the stack. */
  pass(args: readonly Typed[], stackOffset: number): void {
    const mips = this.#mips;
    const stacked: { offset: number; bytes: Uint8Array }[] = [];
    let [integers, reals, offset] = [0, 0, stackOffset];
    for (const [i, value] of args.entries()) {
      const bytes = this.#passed(value);
      const [word] = bytesToNumbers('words', bytes);
      const start = word >>> 0;
      this.arguments[i] = isInMemory(value)
        ? { start, end: start + this.sizeOf(value) }
        : undefined;
      if (isRealScalar(value) && reals < FLOAT_ARGUMENTS.length) {
        mips.setFloatBits(FLOAT_ARGUMENTS[reals++], bytesToNumbers('words', bytes));
      } else if (!isRealScalar(value) && integers < 4) mips.setRegister(A0 + integers++, word);
      else {
        offset = Math.ceil(offset / bytes.length) * bytes.length;
        stacked.push({ offset, bytes });
        offset += bytes.length;
      }
    }
    const sp = ((mips.register(SP) - offset) & ~7) >>> 0;
    mips.setRegister(SP, sp);
    for (const each of stacked) mips.writeBytes(sp + each.offset, each.bytes);
    this.stackEnd = sp + offset;
  }

  /** Sets a register, or the memory at a label. A register gets the address of an array or string. */
  set(name: string, value: Typed): void {
    const mips = this.#mips;
    if (!name.startsWith('$')) {
      mips.writeBytes(this.addressOf(name), this.#stored(value));
      return;
    }
    const [float, words] = [floatRegisterNamed(name), bytesToNumbers('words', this.#passed(value))];
    if (float === undefined) mips.setRegister(name, words[0]);
    else mips.setFloatBits(float, words);
  }

  /** The address that an argument's name, a label or a number stands for. */
  addressOf(name: string): number {
    const start = this.arguments[argumentNamed(name) ?? -1]?.start;
    return start ?? this.#mips.address(/^\d/.test(name) ? Number(name) : name);
  }

  /** The bytes that a value takes where it lies. */
  sizeOf(value: Typed): number {
    if (value.kind === 'strings') return 4 * value.texts.length;
    return value.kind === 'address' ? 4 : this.#stored(value).length;
  }

  /** An address as the word that it is in this program, and text as the program would hold it. */
  resolved(value: Typed): Typed {
    const { machine } = this.#mips;
    const held = (text: string): string => bytesToString(machine, stringToBytes(machine, text));
    if (value.kind === 'string') return { ...value, text: held(value.text) };
    if (value.kind === 'strings') return { ...value, texts: value.texts.map(held) };
    return value.kind === 'address' ? typed(this.addressOf(value.label)) : value;
  }

  /** Reads a value of the same type as `like` from a register, an argument or a label. */
  read(name: string, like: Typed): Typed {
    const mips = this.#mips;
    if (!name.startsWith('$')) return this.#readAt(this.addressOf(name), like);
    const float = floatRegisterNamed(name);
    const { floats } = mips.machine.cpu;
    const words = float === undefined ? [mips.register(name)] : floats.slice(float, float + 2);
    if (like.kind === 'numbers' && like.isScalar) {
      const [value] = bytesToNumbers(like.type, numbersToBytes('words', [words[0], words[1] ?? 0]));
      return { ...like, values: [value] };
    }
    if (this.sizeOf(like) > 0 && mips.machine.memory.view(words[0] >>> 0, 1).length === 0) {
      throw new ProgramError(`${name} should be an address, but it is ${hex(words[0])}.`);
    }
    return this.#readAt(words[0] >>> 0, like);
  }

  #readAt(address: number, like: Typed): Typed {
    const mips = this.#mips;
    const textAt = (at: number): string => stringAt(mips.machine, at);
    if (like.kind === 'string') return { ...like, text: textAt(address) };
    if (like.kind === 'numbers') {
      return { ...like, values: bytesToNumbers(like.type, mips.bytes(address, this.sizeOf(like))) };
    }
    return { kind: 'strings', texts: mips.words(address, this.sizeOf(like) / 4).map(textAt) };
  }

  /** The bytes that go in a register to pass a value: the value itself, or its address. */
  #passed(value: Typed): Uint8Array {
    const bytes = this.#stored(value);
    return isInMemory(value) ? numbersToBytes('words', [this.#place(bytes)]) : bytes;
  }

  #stored(value: Typed): Uint8Array {
    if (value.kind === 'numbers') return numbersToBytes(value.type, value.values);
    if (value.kind === 'string') return stringToBytes(this.#mips.machine, value.text);
    if (value.kind === 'address') return numbersToBytes('words', [this.addressOf(value.label)]);
    return numbersToBytes(
      'words',
      value.texts.map((text) => this.#place(stringToBytes(this.#mips.machine, text))),
    );
  }

  /**
   * Values go at the top of the data segment, far above the heap. The sum of two stack addresses
   * overflows, which would stop a binary search that is right in any real program.
   */
  #place(bytes: Uint8Array): number {
    const mips = this.#mips;
    const room = Math.ceil((bytes.length + GUARD.length) / 8) * 8;
    // In a compact layout, the stack is at the top of the data.
    if (mips.machine.image.layout.compact) this.dataStart = (mips.register(SP) & ~7) >>> 0;
    this.dataStart -= room;
    if (mips.machine.image.layout.compact) mips.setRegister(SP, this.dataStart);
    mips.writeBytes(this.dataStart, bytes).writeBytes(this.dataStart + bytes.length, GUARD);
    return this.dataStart;
  }
}
