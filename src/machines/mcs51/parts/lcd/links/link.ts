import type { Warning } from '../../../board/warnings.ts';
import type { LcdWiring } from '../wiring.ts';

/** A module's side of its bus, a byte at a time. */
export interface LcdPort {
  write(isData: boolean, byte: number): void;
  /** What a read gives now. */
  output(isData: boolean): number;
  /** Ends a read of data. */
  read(): void;
  reset(): void;
}

export interface LcdByte {
  readonly isData: boolean;
  readonly byte: number;
}

export interface LinkContext {
  readonly pullUps: boolean;
  /** Gives a warning about the instruction that is running, once for each `kind`. */
  warn(kind: string, build: (wiring: LcdWiring) => Warning): void;
  /** An I2C transfer has begun with the module's address wrongly shifted. */
  misaddressed(address: number): void;
}

/** The bus between the chip and a module, which turns levels into bytes. Its methods are a `Part`'s. */
export abstract class Link {
  #port: LcdPort;

  constructor(port: LcdPort) {
    this.#port = port;
  }

  get port(): LcdPort {
    return this.#port;
  }

  /** Sends the bytes elsewhere, such as through something that records them. */
  connect(port: LcdPort): void {
    this.#port = port;
  }

  change(_before: number, _levels: number): void {}

  pulled(_reading: number, _levels: number): number {
    return 0;
  }

  readExternal(_address: number, _levels: number): number {
    return -1;
  }

  writeExternal(_address: number, _byte: number, _levels: number): boolean {
    return false;
  }
}

/** Keeps what is written, and passes everything on to a module if there is one. */
export function recordingPort(bytes: LcdByte[], module?: LcdPort): LcdPort {
  return {
    write(isData, byte) {
      bytes.push({ isData, byte });
      module?.write(isData, byte);
    },
    output: (isData) => module?.output(isData) ?? 0,
    read: () => module?.read(),
    reset: () => module?.reset(),
  };
}

/** Those of the pins that are low when they carry this number. */
export function lowPins(pins: readonly number[], value: number): number {
  let low = 0;
  for (let i = 0; i < pins.length; i++) low |= ((~value >> i) & 1) << pins[i];
  return low;
}
