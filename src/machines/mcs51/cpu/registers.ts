import type { Peripherals } from '../peripherals/peripherals.ts';
import type { ChipBus } from './bus.ts';
import type { CpuState } from './interpreter.ts';
import type { Mcs51Model } from './models.ts';
import type { ProblemReporter } from './problems.ts';
import * as reg from './sfr.ts';

/** The kinds of register that are more than a byte of storage. */
const PORT = 1;
const STATUS = 2;
const PERIPHERAL = 3;
const POINTER_SELECT = 4;

// biome-ignore format: a table reads best in rows
const PERIPHERAL_REGISTERS = [
  reg.PCON, reg.TCON, reg.TMOD, reg.TL0, reg.TL1, reg.TH0, reg.TH1, reg.AUXR, reg.SCON, reg.SBUF,
  reg.IE, reg.IP, reg.T2CON, reg.T2MOD, reg.RCAP2L, reg.RCAP2H, reg.TL2, reg.TH2,
];

export interface RegisterWiring {
  readonly sfr: Uint8Array;
  readonly bus: ChipBus;
  readonly progress: CpuState;
  readonly peripherals: Peripherals;
  readonly problems: ProblemReporter;
}

/** What it means to read or write a special function register. Unknown ones are plain storage. */
export class Registers {
  /** The data pointer that is not selected. */
  private readonly otherPointer = new Uint8Array(2);
  readonly #kinds = new Uint8Array(256);
  readonly #wiring: RegisterWiring;

  constructor(model: Mcs51Model, wiring: RegisterWiring) {
    this.#wiring = wiring;
    for (const address of reg.PORTS) this.#kinds[address] = PORT;
    for (const address of PERIPHERAL_REGISTERS) this.#kinds[address] = PERIPHERAL;
    this.#kinds[reg.PSW] = STATUS;
    if (model.twoDataPointers) this.#kinds[reg.AUXR1] = POINTER_SELECT;
    if (model.port4 !== null) wiring.sfr[model.port4] = 0xff;
    wiring.sfr[reg.SP] = 7;
  }

  get special(): Uint8Array {
    return this.#kinds;
  }

  read(address: number, mask: number): number {
    if (this.#kinds[address] !== PORT) return this.readLatch(address);
    return this.#wiring.peripherals.ports.read(portAt(address), mask);
  }

  readLatch(address: number): number {
    const { sfr, peripherals, progress } = this.#wiring;
    if (this.#kinds[address] === STATUS) this.updateParity();
    else if (this.#kinds[address] === PERIPHERAL) peripherals.catchUp(progress.cycles);
    return sfr[address];
  }

  write(address: number, bits: number, mask: number): void {
    const { sfr, peripherals, progress } = this.#wiring;
    const byte = (this.readLatch(address) & ~mask) | bits;
    switch (this.#kinds[address]) {
      case PORT:
        // The board may answer on other pins, as a key in a matrix does.
        if (!peripherals.ports.write(portAt(address), byte)) return;
        if (peripherals.samplePins(progress.cycles)) progress.endBurst();
        return;
      case PERIPHERAL:
        this.#writePeripheral(address, byte);
        peripherals.reconfigure();
        progress.endBurst();
        return;
      case POINTER_SELECT:
        if ((sfr[address] ^ byte) & 1) this.#swapPointers();
        // Bit 2 is stuck at 0, so that INC AUXR1 toggles the pointer and nothing above it.
        sfr[address] = byte & ~0x04;
        return;
      default:
        sfr[address] = byte;
    }
  }

  /** The parity flag follows A at all times, but is worked out only when someone looks. */
  updateParity(): void {
    const { sfr } = this.#wiring;
    const folded = (sfr[reg.ACC] ^ (sfr[reg.ACC] >> 4)) & 15;
    sfr[reg.PSW] = (sfr[reg.PSW] & ~1) | ((0x6996 >> folded) & 1);
  }

  #writePeripheral(address: number, byte: number): void {
    const { sfr, bus, peripherals, progress, problems } = this.#wiring;
    if (address === reg.SBUF) {
      if (!peripherals.hasBaudRate) problems.noBaudRate(progress.at);
      if (peripherals.uart.mode !== 0) bus.transmit(byte);
      peripherals.uart.send();
    } else if (address >= reg.TL0 && address <= reg.TH1) peripherals.timers.write(address, byte);
    else sfr[address] = byte;
    if (address === reg.IE || address === reg.IP) peripherals.interrupts.hold(progress.cycles);
  }

  #swapPointers(): void {
    const { sfr } = this.#wiring;
    const [low, high] = this.otherPointer;
    this.otherPointer[0] = sfr[reg.DPL];
    this.otherPointer[1] = sfr[reg.DPH];
    sfr[reg.DPL] = low;
    sfr[reg.DPH] = high;
  }
}

function portAt(address: number): number {
  return (address - reg.P0) >> 4;
}
