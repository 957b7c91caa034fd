import type { Machine } from '../../core/machine.ts';
import type { Bus } from './board/board.ts';
import type { MipsExecution } from './execution.ts';
import type { Layout, Range } from './layout.ts';
import { STATUS } from './registers.ts';

type Host = Pick<Machine, 'ticksPerSecond' | 'wantsKey' | 'input'>;

/**
 * A machine as its board and system calls see it. It is a class because every reading of the time
 * comes through here, and getters on an object literal are slow in V8.
 */
export class MachineBus implements Bus {
  readonly layout: Layout;
  readonly ticksPerSecond: number;
  readonly remap: Bus['remap'];
  readonly print: Bus['print'];
  readonly #machine: Host;
  readonly #execution: MipsExecution;

  constructor(
    machine: Host,
    execution: MipsExecution,
    { remap, print }: Pick<Bus, 'remap' | 'print'>,
  ) {
    this.layout = execution.programState.image.layout;
    this.ticksPerSecond = machine.ticksPerSecond;
    this.remap = remap;
    this.print = print;
    this.#machine = machine;
    this.#execution = execution;
  }

  get now(): number {
    return this.#execution.ticks + this.#execution.cpu.elapsed;
  }

  get pc(): number {
    return this.#execution.cpu.pc;
  }

  get status(): number {
    return this.#execution.cpu.control[STATUS];
  }

  view(address: number, length: number): Uint8Array {
    return this.#execution.memory.view(address, length);
  }

  takeWritten(range: Range): Range[] {
    return this.#execution.memory.takeWritten(range);
  }

  interrupt(cause: number): void {
    this.#execution.interrupt(cause);
  }

  waitUntil(tick: number): void {
    this.#execution.waitUntil(tick);
  }

  sleepUntil(tick: number): void {
    this.#execution.sleepUntil(tick);
  }

  offerKey(code: number): boolean {
    if (!this.#machine.wantsKey) return false;
    this.#machine.input({ type: 'text', text: String.fromCharCode(code) });
    return true;
  }

  warn(message: string, remedy?: string): void {
    this.#execution.warn({ message, remedy });
  }
}
