import type { DataSegment, Place } from '../image.ts';
import { hex, type Layout, within } from '../layout.ts';
import { LIMITS } from './limits.ts';
import type { AssemblyLog } from './report.ts';
import type { Token } from './tokens.ts';

interface Run {
  readonly address: number;
  bytes: Uint8Array;
  length: number;
}

/** What a program's data directives have written. */
export class DataMemory {
  readonly #layout: Layout;
  readonly #report: AssemblyLog;
  readonly #runs: Run[] = [];
  #written = 0;

  constructor(layout: Layout, report: AssemblyLog) {
    this.#layout = layout;
    this.#report = report;
  }

  /** How many bytes there are from an address to the end of its segment. */
  roomAt(address: number): number {
    const { data, stack, kernelData, devices } = this.#layout;
    const range = [data, stack, kernelData, devices].find((each) => within(each, address));
    return range ? range.end - address : 0;
  }

  /** Writes `count` copies of the bytes. */
  write(place: Place, token: Token, address: number, bytes: Uint8Array, count = 1): void {
    const size = bytes.length * count;
    if (size === 0) return;
    const room = this.roomAt(address);
    if (size > room) {
      const { staticBase } = this.#layout;
      this.#report.abandon(place, token, {
        message: room
          ? `This takes ${size} bytes, past the limit of its segment, which has ${room} left.`
          : `This would go at ${hex(address)}, past the limit of the memory that holds data.`,
        remedy: `.data holds ${this.roomAt(staticBase)} bytes, from ${hex(staticBase)}. Check the sizes and addresses up to here.`,
      });
    }
    this.#written += size;
    if (this.#written > LIMITS.dataBytes) {
      const message = `The data is larger than the limit of ${LIMITS.dataBytes / 2 ** 20} MiB.`;
      this.#report.abandon(place, token, { message });
    }
    const run = this.#runFor(address, size);
    const start = address - run.address;
    run.bytes.set(bytes, start);
    for (let done = bytes.length; done < size; done *= 2) {
      run.bytes.copyWithin(start + done, start, start + Math.min(done, size - done));
    }
  }

  segments(): DataSegment[] {
    return this.#runs.map(({ address, bytes, length }) => ({
      address,
      bytes: bytes.slice(0, length),
    }));
  }

  #runFor(address: number, size: number): Run {
    let run = this.#runs.at(-1);
    if (!run || run.address + run.length !== address) {
      run = { address, bytes: new Uint8Array(size), length: 0 };
      this.#runs.push(run);
    }
    run.length += size;
    if (run.length > run.bytes.length) {
      const grown = new Uint8Array(2 * run.length);
      grown.set(run.bytes);
      run.bytes = grown;
    }
    return run;
  }
}
