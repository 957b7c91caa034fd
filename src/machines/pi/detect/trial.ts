/** Runs an image for a moment with nothing attached, and notes how it uses the peripherals. */
import { BUS_ADDRESS_MASK, isMessage } from '../../../devices/pi/firmware.ts';
import { isMailboxWrite } from '../../../devices/pi/mailbox.ts';
import { MAX_MESSAGE_BYTES } from '../../../devices/pi/property-list.ts';
import { OFFSETS } from '../board/memory-map.ts';
import { MODELS, modelsFor } from '../board/models.ts';
import type { PiMachine } from '../machine.ts';
import { type Budget, PIN_REGISTERS, runWithin, UART_REGISTERS } from './answered-inputs.ts';
import { PadListener } from './pad-listener.ts';

/** The trial's clock is fast, so that a delay of any kind passes in little emulated time. */
export const TRIAL_SPEED = 100;
/** One course game runs 85 million instructions before it reads its pad. */
const BUDGET: Budget = { seconds: 20, instructions: 120_000_000 };
/** The trial is over once an input has been polled this often. */
const ENOUGH_POLLS = 40;
/** Accesses to peripherals, other than the timer, are slow. A program may repeat one for ever. */
const MOST_ACCESSES = 20_000;

/** The first mailbox request. */
interface Request {
  readonly address: number;
  /** The offset of the register that it was written to. */
  readonly register: number;
  readonly channel: number;
  readonly isUnderstood: boolean;
}

export class PiTrial {
  readonly machine: PiMachine;
  readonly pad = new PadListener();
  /** The first address in the peripherals that the program used. */
  firstAccess: number | undefined;
  /** An address of a Pi 1's peripherals that it used before that. A later board has RAM there. */
  foreignAccess: number | undefined;
  request: Request | undefined;
  readsTimer = false;
  /** How often it has read the pins, and a UART's status for other than sending. */
  pinReads = 0;
  uartPolls = 0;
  #accesses = 0;

  constructor(machine: PiMachine, isBoardKnown: boolean) {
    this.machine = machine;
    const { window, peripheralBase } = machine.wiring.model;
    const unwatch = machine.watch({
      ranges: [window],
      load: (address) => this.#loaded(address, address - peripheralBase),
      store: (address, _size, value) => this.#stored(address, address - peripheralBase, value),
      hasNoEffect: (address) => (address & ~0xf) >>> 0 === peripheralBase + OFFSETS.systemTimer,
    });
    const used = (address: number): boolean => {
      if (this.firstAccess === undefined) this.foreignAccess ??= address;
      return this.#isOver;
    };
    const mayBePi1 = !isBoardKnown && modelsFor(machine.image.cpu).includes('pi1');
    const unwatchPi1 = machine.watch({
      ranges: mayBePi1 ? [MODELS.pi1.window] : [],
      load: used,
      store: used,
    });
    runWithin(machine, BUDGET, () => this.#isOver);
    unwatch();
    unwatchPi1();
  }

  get pollsUart(): boolean {
    return this.uartPolls > 1;
  }

  /** That course's start-up code writes its request past the usual register, and runs on QEMU. */
  get isCordobaTemplate(): boolean {
    const { image, wiring } = this.machine;
    const isLikeIt = image.cpu.name === 'A64' && wiring.loadAddress > 0;
    return isLikeIt && this.request?.register === OFFSETS.mailbox + 0x28;
  }

  get #isOver(): boolean {
    return (
      this.machine.execution.faults.first?.kind === 'unmapped' ||
      this.foreignAccess !== undefined ||
      this.pad.lines !== undefined ||
      Math.max(this.pinReads, this.uartPolls) >= ENOUGH_POLLS ||
      this.#accesses >= MOST_ACCESSES
    );
  }

  #loaded(address: number, offset: number): boolean {
    this.firstAccess ??= address;
    const register = offset & ~3;
    if ((register & ~0xf) === OFFSETS.systemTimer) this.readsTimer = true;
    else this.#accesses++;
    if (UART_REGISTERS.includes(register)) this.uartPolls++;
    else if (PIN_REGISTERS.includes(register)) {
      this.pinReads++;
      this.pad.read();
    }
    return this.#isOver;
  }

  #requestOf(register: number, word: number): Request {
    const [address, channel] = [word & BUS_ADDRESS_MASK, word & 0xf];
    const bytes = this.machine.cpu.engine.ram.view(address, MAX_MESSAGE_BYTES);
    return { address, register, channel, isUnderstood: isMessage(channel, bytes) };
  }

  #stored(address: number, offset: number, value: number): boolean {
    this.firstAccess ??= address;
    this.#accesses++;
    const block = offset & ~0xfff;
    if (block === OFFSETS.gpio) this.pad.follow(this.machine.board.header.gpio.latch);
    else if (block === OFFSETS.pl011 || block === OFFSETS.miniUart) {
      // Sending a byte takes a poll or two of its own.
      this.uartPolls = Math.max(0, this.uartPolls - 2);
    } else if (isMailboxWrite(offset - OFFSETS.mailbox)) {
      this.request ??= this.#requestOf(offset, value);
    }
    return this.#isOver;
  }
}
