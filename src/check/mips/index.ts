/**
 * The grading that only MIPS has: the driver's `mips` object, which is this file, the cases that call
 * a function (`calls.ts`), and the rules on which instructions a program may use (`instructions.ts`).
 */
import { quote, UsageError } from '../../core/diagnostic.ts';
import type { Machine } from '../../core/machine.ts';
import type { TimedFinding } from '../../debug/checks.ts';
import { watchConvention } from '../../machines/mips/convention/index.ts';
import { hex } from '../../machines/mips/layout.ts';
import type { MipsMachine } from '../../machines/mips/machine.ts';
import { A0, REGISTER_NAMES, SP, V0 } from '../../machines/mips/registers.ts';
import { addressOfLabel } from '../labels.ts';
import { ProgramError } from '../verdict.ts';
import { type DriverAccess, type InvokeOptions, invoke } from './invoke.ts';
import { stringAt, stringToBytes } from './strings.ts';

/** An address, or the label of one. */
export type Location = number | string;

export function isMips(machine: Machine): machine is MipsMachine {
  return 'image' in machine && 'fetches' in machine;
}

/** The registers, memory and functions of a MIPS machine. Every change is an input, so a replay makes it too. */
export class Mips {
  readonly machine: MipsMachine;
  readonly #driver: DriverAccess;

  constructor(driver: DriverAccess) {
    if (!isMips(driver.machine)) throw new ProgramError('This is not a MIPS program.');
    this.machine = driver.machine;
    this.#driver = driver;
  }

  /** The signed value of `$v0`, `v0` or register 2. */
  register(name: string | number): number {
    return this.machine.cpu.registers[registerNumber(name)];
  }

  setRegister(name: string | number, value: number): this {
    return this.#set('registers', registerNumber(name), 4, value);
  }

  /** Sets `$f` registers, from this number on, to these bits. */
  setFloatBits(number: number, words: readonly number[]): this {
    for (const [i, word] of words.entries()) this.#set('floats', number + i, 4, word);
    return this;
  }

  /** Throws a ProgramError if the program has no such label. */
  address(at: Location): number {
    return typeof at === 'number' ? at >>> 0 : addressOfLabel(this.machine.image.symbols, at);
  }

  bytes(at: Location, count: number): number[] {
    const bytes = this.machine.memory.view(this.address(at), count);
    if (bytes.length < count) {
      throw new ProgramError(`There is no data memory at ${hex(this.address(at) + bytes.length)}.`);
    }
    return [...bytes];
  }

  /** Signed words. */
  words(at: Location, count: number): number[] {
    const data = new DataView(Uint8Array.from(this.bytes(at, 4 * count)).buffer);
    return Array.from({ length: count }, (_, i) => data.getInt32(4 * i, true));
  }

  word(at: Location): number {
    return this.words(at, 1)[0];
  }

  /** The characters before the first zero byte. */
  string(at: Location): string {
    this.bytes(at, 1);
    return stringAt(this.machine, this.address(at));
  }

  /** Stores words, or a string and its zero byte. */
  write(at: Location, data: string | readonly number[]): this {
    const [values, size] = this.#unitsOf(data);
    const address = this.address(at);
    this.bytes(address, values.length * size);
    for (const [i, value] of values.entries()) this.#set('memory', address + i * size, size, value);
    return this;
  }

  writeBytes(at: Location, bytes: Uint8Array): this {
    const address = this.address(at);
    const data = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.bytes(address, bytes.length);
    for (let i = 0; i < bytes.length; ) {
      const size = (address + i) % 4 === 0 && i + 4 <= bytes.length ? 4 : 1;
      this.#set('memory', address + i, size, size === 4 ? data.getInt32(i, true) : bytes[i]);
      i += size;
    }
    return this;
  }

  /** Pushes words or a string onto the stack, out of a function's way, and gives their address. */
  place(data: string | readonly number[]): number {
    const [values, size] = this.#unitsOf(data);
    const address = ((this.register(SP) - values.length * size) & ~7) >>> 0;
    // Some conventions let a function keep its arguments in the four words above `$sp`.
    this.setRegister(SP, address - 16).write(address, data);
    return address;
  }

  /**
   * Calls a function with up to four arguments, and gives `$v0`. Registers that it may not rely on
   * hold junk. The program counter is then as it was, with the registers that the function left.
   * Throws a ProgramError if it does not return.
   */
  call(label: Location, ...args: Location[]): number {
    if (args.length > 4) throw new UsageError('A call takes four arguments at most, $a0 to $a3.');
    for (const [i, arg] of args.entries()) {
      this.setRegister(A0 + i, typeof arg === 'number' ? arg : this.address(arg));
    }
    this.invoke(label);
    return this.register(V0);
  }

  /** Calls a function whose arguments have been set already, as `call` does. */
  invoke(label: Location, options: InvokeOptions = {}): void {
    const name = typeof label === 'number' ? hex(label) : label;
    invoke(this.machine, this.#driver, { name, address: this.address(label) }, options);
  }

  /** The numbers of the system calls that the program makes during `play`. */
  syscalls(play: () => unknown): Set<number> {
    const services = new Set<number>();
    const unwatch = this.machine.watch({ syscall: (service) => void services.add(service) });
    try {
      play();
    } finally {
      unwatch();
    }
    return services;
  }

  /** Watches `play` for breaches of the calling convention, and for who calls whom. */
  convention(
    play: () => unknown,
    exempt: readonly string[] = [],
  ): { findings: readonly TimedFinding[]; callGraph: string } {
    const watch = watchConvention(this.machine, exempt);
    try {
      play();
    } finally {
      watch.stop();
    }
    return { findings: watch.findings, callGraph: watch.callGraph() };
  }

  #unitsOf(data: string | readonly number[]): [values: readonly number[], size: number] {
    return typeof data === 'string' ? [[...stringToBytes(this.machine, data)], 1] : [data, 4];
  }

  #set(space: string, address: number, size: number, value: number): this {
    if (!Number.isInteger(value)) throw new UsageError(`${quote(value)} is not a whole number.`);
    this.#driver.edit({ type: 'edit', space, address, size, value: value | 0 });
    return this;
  }
}

export function registerNumber(register: string | number): number {
  const name = String(register).replace('$', '').toLowerCase();
  const number = /^\d+$/.test(name) ? Number(name) : REGISTER_NAMES.indexOf(name);
  if (number in REGISTER_NAMES) return number;
  throw new UsageError(`There is no register ${quote(register)}. Use a name such as $v0.`);
}
