import { quote, UsageError } from '../core/diagnostic.ts';
import type { Edit } from '../core/input.ts';
import type { Machine } from '../core/machine.ts';
import type { TimedInput } from '../core/timeline.ts';
import { type ConventionFinding, watchConvention } from '../machines/mips/convention/index.ts';
import { hex } from '../machines/mips/layout.ts';
import type { MipsMachine } from '../machines/mips/machine.ts';
import { A0, RA, REGISTER_NAMES, SP, V0 } from '../machines/mips/registers.ts';
import { JunkRegisters } from './junk-registers.ts';
import { ProgramError } from './verdict.ts';

/** An address, or the label of one. */
export type Location = number | string;

/** What `Mips` needs of its driver. */
interface DriverAccess {
  readonly machine: Machine;
  readonly seed: number;
  inputs(): readonly TimedInput[];
  /** Records which unset registers a function's latest call used, to explain a failed check. */
  noteCall(name: string, sentences: string): void;
  trouble(): string | undefined;
  edit(edit: Edit): void;
  /** Runs until `done`, a stop, a wait for typing or a limit. */
  runUntil(done: () => boolean): void;
}

const LONGEST_STRING = 65_536;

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
    return this.machine.cpu.registers[numberOf(name)];
  }

  setRegister(name: string | number, value: number): this {
    return this.#set('registers', numberOf(name), 4, value);
  }

  /** Throws a ProgramError if the program has no such label. */
  address(at: Location): number {
    if (typeof at === 'number') return at >>> 0;
    const named = this.machine.image.symbols.filter(({ name }) => name === at);
    const symbol = named.find(({ global }) => global) ?? named[0];
    if (!symbol) throw new ProgramError(`The program has no label ${quote(at)}.`);
    return symbol.address;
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
    const bytes = this.machine.memory.view(this.address(at), LONGEST_STRING);
    const end = bytes.indexOf(0);
    return String.fromCharCode(...bytes.subarray(0, end < 0 ? undefined : end));
  }

  /** Stores words, or a string and its zero byte. */
  write(at: Location, data: string | readonly number[]): this {
    const [values, size] = unitsOf(data);
    const address = this.address(at);
    this.bytes(address, values.length * size);
    for (const [i, value] of values.entries()) this.#set('memory', address + i * size, size, value);
    return this;
  }

  /** Pushes words or a string onto the stack, out of a function's way, and gives their address. */
  place(data: string | readonly number[]): number {
    const [values, size] = unitsOf(data);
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
    const { machine } = this;
    const { cpu, memory, image } = machine;
    if (args.length > 4) throw new UsageError('A call takes four arguments at most, $a0 to $a3.');
    const name = typeof label === 'number' ? hex(label) : label;
    const [target, from, link] = [this.address(label), cpu.pc, this.register(RA)];
    if (!memory.instructionAt(target)) throw new ProgramError(`There is no code at ${name}.`);
    if (machine.status !== 'running') {
      throw new ProgramError(`${name} cannot be called, as the status is ${machine.status}.`);
    }
    // No instruction is there, so nothing but a return goes there.
    const back = image.layout.text.end - 4;
    const [{ seed }, inputs] = [this.#driver, this.#driver.inputs()];
    const junk = new JunkRegisters(machine, { seed, argumentCount: args.length, inputs });
    for (const edit of junk.fill()) this.#driver.edit(edit);
    for (const [i, arg] of args.entries()) {
      this.setRegister(A0 + i, typeof arg === 'number' ? arg : this.address(arg));
    }
    this.setRegister(RA, back).#set('pc', 0, 4, target);
    const unwatch = machine.watch({ stops: new Set([back]), before: () => true });
    const unfollow = junk.follow();
    this.#driver.runUntil(() => cpu.pc === back);
    unfollow();
    unwatch();
    const trouble = this.#driver.trouble();
    if (trouble || cpu.pc !== back) {
      const why: Record<string, string> = {
        ended: 'The program ended.',
        waiting: 'It is waiting for input.',
      };
      const reason =
        trouble ?? why[machine.status] ?? `It is still running. ${machine.explainLimit().message}`;
      throw new ProgramError(
        `${name} did not return. ${reason} ${junk.explain(name, false)}`.trim(),
      );
    }
    this.#driver.noteCall(name, junk.explain(name, true));
    for (const edit of junk.clear()) this.#driver.edit(edit);
    this.setRegister(RA, link).#set('pc', 0, 4, from);
    return this.register(V0);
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
  ): { findings: readonly ConventionFinding[]; callGraph: string } {
    const watch = watchConvention(this.machine, { exempt });
    try {
      play();
    } finally {
      watch.stop();
    }
    return { findings: watch.findings, callGraph: watch.callGraph() };
  }

  #set(space: string, address: number, size: number, value: number): this {
    if (!Number.isInteger(value)) throw new UsageError(`${quote(value)} is not a whole number.`);
    this.#driver.edit({ type: 'edit', space, address, size, value: value | 0 });
    return this;
  }
}

function numberOf(register: string | number): number {
  const name = String(register).replace('$', '').toLowerCase();
  const number = /^\d+$/.test(name) ? Number(name) : REGISTER_NAMES.indexOf(name);
  if (number in REGISTER_NAMES) return number;
  throw new UsageError(`There is no register ${quote(register)}. Use a name such as $v0.`);
}

function unitsOf(data: string | readonly number[]): [values: readonly number[], size: number] {
  if (typeof data !== 'string') return [data, 4];
  return [[...data, '\0'].map((character) => character.charCodeAt(0) & 0xff), 1];
}
