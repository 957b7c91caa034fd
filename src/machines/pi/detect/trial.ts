/** Runs an image for a moment with nothing attached, and notes how it uses the peripherals. */
import { hasStopped } from '../../../core/machine.ts';
import { BUS_ADDRESS_MASK } from '../../../devices/pi/firmware.ts';
import { GPEDS0, GPLEV0 } from '../../../devices/pi/gpio.ts';
import { isMailboxWrite } from '../../../devices/pi/mailbox.ts';
import { MU_IIR, MU_LSR, MU_STAT } from '../../../devices/pi/mini-uart.ts';
import { FR } from '../../../devices/pi/pl011.ts';
import { CLO } from '../../../devices/pi/system-timer.ts';
import { OFFSETS } from '../board/memory-map.ts';
import type { PiMachine } from '../machine.ts';
import { PadListener } from './pad.ts';

/** The trial's clock is fast, so that a delay of any kind passes in little emulated time. */
export const TRIAL_SPEED = 100;
const MOST_SECONDS = 20;
/** Skipped instructions are free. One course game runs 85 million before it reads its pad. */
const MOST_INSTRUCTIONS = 120_000_000;
/** The trial is over once an input has been polled this often, with no output in between. */
const ENOUGH_POLLS = 40;
const SLICE_TICKS = 2_000_000;

const UART_STATUS = [
  ...[MU_LSR, MU_STAT, MU_IIR].map((offset) => OFFSETS.miniUart + offset),
  OFFSETS.pl011 + FR,
];

export class Trial {
  readonly machine: PiMachine;
  readonly pad = new PadListener();
  /** The first address in the peripherals that the program used. */
  firstAccess: number | undefined;
  /** The first mailbox request: its message's address, and the register that it was written to. */
  request: { readonly address: number; readonly register: number } | undefined;
  usesUart = false;
  readsTimer = false;
  /** How often it has read the pins, and a UART's status since it last sent a byte. */
  pinReads = 0;
  uartPolls = 0;

  constructor(machine: PiMachine) {
    this.machine = machine;
    const { window, peripheralBase } = machine.wiring.model;
    const unwatch = machine.watch({
      ranges: [window],
      load: (address) => this.#loaded(address, address - peripheralBase),
      store: (address, _size, value) => this.#stored(address, address - peripheralBase, value),
      quiet: (address) => address - peripheralBase === OFFSETS.systemTimer + CLO && this.readsTimer,
    });
    const { engine } = machine.cpu;
    const end = MOST_SECONDS * machine.ticksPerSecond;
    while (!hasStopped(machine) && !this.#isOver && machine.now < end) {
      if (machine.instructions - engine.effort.skipped > MOST_INSTRUCTIONS) break;
      machine.run(machine.now + SLICE_TICKS);
    }
    unwatch();
  }

  get pollsUart(): boolean {
    return this.uartPolls > 2;
  }

  get #isOver(): boolean {
    const pinsRead = this.pinReads >= ENOUGH_POLLS && !this.pad.isBusy;
    return this.pad.lines !== undefined || pinsRead || this.uartPolls >= ENOUGH_POLLS;
  }

  #loaded(address: number, offset: number): boolean {
    this.firstAccess ??= address;
    const register = offset & ~3;
    if (register === OFFSETS.systemTimer + CLO) this.readsTimer = true;
    else if (UART_STATUS.includes(register)) this.uartPolls++;
    else if (register === OFFSETS.gpio + GPLEV0 || register === OFFSETS.gpio + GPEDS0) {
      this.pinReads++;
      this.pad.read();
    }
    return this.#isOver;
  }

  #stored(address: number, offset: number, value: number): boolean {
    this.firstAccess ??= address;
    const block = offset & ~0xfff;
    if (block === OFFSETS.gpio) this.pad.follow(this.machine.board.header.gpio.latch);
    else if (block === OFFSETS.pl011 || block === OFFSETS.miniUart) {
      this.usesUart = true;
      this.uartPolls = 0;
    } else if (isMailboxWrite(offset - OFFSETS.mailbox)) {
      this.request ??= { address: value & BUS_ADDRESS_MASK, register: offset };
    }
    return this.#isOver;
  }
}
