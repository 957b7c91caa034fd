import { hasStopped } from '../../../core/machine.ts';
import type { MipsImage } from '../../../machines/mips/image.ts';
import { MipsMachine } from '../../../machines/mips/machine.ts';
import { FLAT_OUT_HZ } from '../../../machines/mips/options.ts';
import type { MarsArguments } from './arguments.ts';
import { MarsBlocks } from './dump.ts';
import type { ReadableFiles } from './readable-files.ts';
import { type Streams, sleep } from './streams.ts';

/** Instructions between two flushes of output and files: a few milliseconds. */
const SLICE = 2 ** 20;
const FILE_CHANGING_CALLS = [13, 15];
export const OUTPUT_LIMIT = 64 * 2 ** 20;

/** A machine that is joined to the real console, clock and disk. */
export class Simulation {
  readonly machine: MipsMachine;
  readonly blocks: MarsBlocks;
  readonly #readable: ReadableFiles;
  readonly #streams: Streams;
  readonly #saved = new Map<string, Uint8Array>();
  #filesChanged = false;
  #printed = 0;

  constructor(image: MipsImage, request: MarsArguments, readable: ReadableFiles, streams: Streams) {
    this.#readable = readable;
    this.#streams = streams;
    this.blocks = new MarsBlocks(image);
    this.machine = new MipsMachine(image, {
      seed: request.seed,
      clock: FLAT_OUT_HZ,
      folder: readable,
      arguments: request.programArguments,
      selfModifying: request.switches.has('smc'),
      stepLimit: request.stepLimit,
      outside: {
        write: (stream, data) => {
          this.#printed += data.length;
          if (!this.flooded) streams.write(stream, data);
        },
        time: () => Date.now(),
        create: (path) => readable.create(path),
        sleep: (ms) => {
          this.#flush();
          sleep(ms);
        },
      },
    });
    this.machine.watch({
      ranges: request.dumps.length > 0 ? undefined : [],
      store: (address, size) => this.blocks.add(address, size),
      syscall: (service) => {
        this.#filesChanged ||= FILE_CHANGING_CALLS.includes(service);
        return this.flooded;
      },
    });
  }

  get flooded(): boolean {
    return this.#printed > OUTPUT_LIMIT;
  }

  run(): void {
    const { machine } = this;
    while (!hasStopped(machine) && !this.flooded) {
      if (machine.status === 'waiting') {
        const text = this.#streams.readLines();
        machine.input(text === null ? { type: 'eof' } : { type: 'text', text });
      }
      machine.run(machine.now + SLICE);
      this.#flush();
    }
  }

  /** Files reach the disk as the program goes, so that stopping it loses nothing. */
  #flush(): void {
    if (this.#filesChanged) this.#save();
    this.#streams.flush();
  }

  #save(): void {
    this.#filesChanged = false;
    for (const [path, bytes] of this.machine.written()) {
      const saved = this.#saved.get(path);
      if (!saved || Buffer.compare(saved, bytes) !== 0) this.#readable.working.write(path, bytes);
      this.#saved.set(path, bytes);
    }
  }
}
