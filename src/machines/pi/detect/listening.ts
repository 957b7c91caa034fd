/**
 * Tells when a program begins to listen to a UART. One status register serves both sending and
 * receiving, so a read of it settles nothing. That stretch is run again with a character on offer.
 */
import { hasStopped } from '../../../core/machine.ts';
import type { Snapshot } from '../../../core/state.ts';
import {
  MU_CNTL,
  MU_IER,
  MU_IO,
  MU_LCR,
  RECEIVE_INTERRUPT,
} from '../../../devices/pi/mini-uart.ts';
import { CR, DR, IMSC, LCRH, RECEIVED } from '../../../devices/pi/pl011.ts';
import { OFFSETS } from '../board/memory-map.ts';
import type { PiMachine } from '../machine.ts';

const { miniUart, pl011 } = OFFSETS;
const DATA_REGISTERS = [miniUart + MU_IO, pl011 + DR];
const SET_UP_REGISTERS = [miniUart + MU_LCR, miniUart + MU_CNTL, pl011 + LCRH, pl011 + CR];
/** The bits that enable a receive interrupt, by register. */
const RECEIVE_ENABLES = new Map([
  [miniUart + MU_IER, RECEIVE_INTERRUPT],
  [pl011 + IMSC, RECEIVED],
]);
/** The addresses from a UART's start that hold its registers. */
const UART_BYTES = 0x80;

export class ListeningDetector {
  readonly #machine: PiMachine;
  readonly #unwatch: () => void;
  /** The latest saved state. The machine has had no input since. */
  #saved: Snapshot;
  /** The tick of the last check, at which the stretch under way began. */
  #checkedAt: number;
  /** The instructions that have read a UART in this stretch, and in those that were tried. */
  readonly #readers = new Set<number>();
  readonly #triedReaders = new Set<number>();
  /** The registers in which a receive interrupt is enabled. */
  readonly #interrupts = new Set<number>();
  #readsSinceSend = 0;
  /** Two reads have come with no send between them. Further ones may be skipped. */
  #hasReadTwice = false;
  #wasSetUp = false;
  #hasPassedSetUp = false;

  constructor(machine: PiMachine) {
    const base = machine.wiring.model.peripheralBase;
    this.#machine = machine;
    this.#saved = machine.save();
    this.#checkedAt = machine.now;
    this.#unwatch = machine.watch({
      ranges: [miniUart, pl011].map((at) => ({ start: base + at, end: base + at + UART_BYTES })),
      load: () => this.#loaded(),
      store: (address, _size, value) => this.#stored(address - base, value),
      hasNoEffect: () => this.#hasReadTwice,
    });
  }

  /** See `Machine.detectListening`. */
  check(): boolean {
    const start = this.#checkedAt;
    this.#checkedAt = this.#machine.now;
    const mayDrain = this.#mayHaveDrained(start);
    const listens =
      (this.#needsTrial && this.#noticesCharacter(start, mayDrain)) ||
      (!mayDrain && this.#interrupts.size > 0);
    this.#wasSetUp = false;
    this.#readers.clear();
    this.#readsSinceSend = 0;
    this.#hasReadTwice = false;
    if (listens) this.#unwatch();
    return listens;
  }

  /** A program that prints needs no more trials, while each read is a known one before a send. */
  get #needsTrial(): boolean {
    const isNew = (address: number): boolean => !this.#triedReaders.has(address);
    return this.#hasReadTwice || this.#readsSinceSend > 0 || [...this.#readers].some(isNew);
  }

  /** A driver empties the queue as it starts. One that sets the UART up over and over is not waited for. */
  #mayHaveDrained(start: number): boolean {
    const isSetUp = this.#wasSetUp && !this.#hasPassedSetUp;
    this.#hasPassedSetUp ||= isSetUp && start > 0;
    return isSetUp || start === 0;
  }

  /**
   * Leaves the machine at `start` if a character typed then is taken, or changes its course. A drain
   * does both, so where there may be one, the character must make the program print something else.
   */
  #noticesCharacter(start: number, mayDrain: boolean): boolean {
    const machine = this.#machine;
    const { serial } = machine.board;
    const course = (): string => `${machine.now} ${machine.cpu.engine.pc} ${machine.output.length}`;
    const [plainCourse, plainOutput, after] = [course(), machine.output, machine.save()];
    const until = machine.now + (hasStopped(machine) ? 1 : 0);
    if (!mayDrain) for (const address of this.#readers) this.#triedReaders.add(address);
    machine.restore(this.#saved);
    machine.run(start);
    const before = machine.save();
    serial.type(machine.wiring.enter);
    machine.run(until);
    const isNoticed = mayDrain
      ? !plainOutput.startsWith(machine.output)
      : serial.waiting === 0 || course() !== plainCourse;
    this.#saved = isNoticed ? before : after;
    machine.restore(this.#saved);
    return isNoticed;
  }

  #loaded(): void {
    this.#readers.add(this.#machine.cpu.engine.pc);
    if (++this.#readsSinceSend > 1) this.#hasReadTwice = true;
  }

  #stored(offset: number, value: number): void {
    if (DATA_REGISTERS.includes(offset)) this.#readsSinceSend = 0;
    else if (SET_UP_REGISTERS.includes(offset)) this.#wasSetUp = true;
    else if (value & (RECEIVE_ENABLES.get(offset) ?? 0)) this.#interrupts.add(offset);
    else this.#interrupts.delete(offset);
  }
}
