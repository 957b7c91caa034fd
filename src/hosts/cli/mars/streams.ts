import { readSync, writeSync } from 'node:fs';
import { isatty } from 'node:tty';
import { decodeText } from '../../../core/files.ts';
import { plainText } from '../exit.ts';

const CHUNK = 64 * 1024;
const LONGEST_LINE = 16 * 2 ** 20;
const NEVER_SIGNALLED = new Int32Array(new SharedArrayBuffer(4));

export function sleep(ms: number): void {
  Atomics.wait(NEVER_SIGNALLED, 0, 0, ms);
}

/** Blocks, even where the stream was handed over in non-blocking mode. */
function retryWhileBusy(transfer: () => number): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === 'EOF') return 0;
      // A reader such as `head` has closed the pipe.
      if (code === 'EPIPE') process.exit();
      if (code !== 'EAGAIN') throw error;
      sleep(1);
    }
  }
}

/** The standard streams, which block as a Java program's do. Output keeps its order across both. */
export class Streams {
  readonly #decoder = new TextDecoder();
  #stream: 1 | 2 = 1;
  #unsent = '';
  #partLine = '';

  write(stream: 1 | 2, data: string | Uint8Array): void {
    if (stream !== this.#stream || typeof data !== 'string') this.flush();
    this.#stream = stream;
    if (typeof data === 'string') this.#unsent += data;
    else this.#send(data);
    if (this.#unsent.length >= CHUNK) this.flush();
  }

  flush(): void {
    if (this.#unsent !== '') this.#send(Buffer.from(this.#unsent));
    this.#unsent = '';
  }

  /** Waits for whole lines, or for the last of the input. After that it gives null. */
  readLines(): string | null {
    const chunk = Buffer.allocUnsafe(CHUNK);
    while (this.#partLine.length <= LONGEST_LINE) {
      const length = retryWhileBusy(() => readSync(0, chunk));
      const text = this.#decoder.decode(chunk.subarray(0, length), { stream: length > 0 });
      const end = length === 0 ? text.length : text.lastIndexOf('\n') + 1;
      if (end === 0 && length > 0) {
        this.#partLine += text;
        continue;
      }
      const lines = this.#partLine + text.slice(0, end);
      this.#partLine = text.slice(end);
      return lines || null;
    }
    throw new Error(`A line of input is longer than the limit of ${LONGEST_LINE / 2 ** 20} MiB.`);
  }

  #send(data: Uint8Array): void {
    // A Windows console would read plain bytes in its own code page. Node's streams give it text.
    if (isatty(this.#stream)) {
      process[this.#stream === 1 ? 'stdout' : 'stderr'].write(plainText(decodeText(data)));
      return;
    }
    for (let sent = 0; sent < data.length; ) {
      sent += retryWhileBusy(() => writeSync(this.#stream, data, sent));
    }
  }
}
