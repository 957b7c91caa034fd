import type { DiagnosticLog } from '../../core/diagnostic-log.ts';
import { decodeText } from '../../core/files.ts';
import { BoundedOutput } from '../../core/output.ts';

const FULL = 'The UART has sent a million characters. The rest are not kept.';
const MOST_TYPED_AHEAD = 65_536;
const OVERRUN = 'At most 64 kB may be typed ahead of the program. The rest is dropped.';

/** A terminal on a UART. It turns the bytes that it receives into text, and typed text into bytes. */
export class SerialTerminal {
  private readonly output = new BoundedOutput({ total: 1_000_000 });
  /** The start of a UTF-8 character. */
  private readonly pending = new Uint8Array(4);
  private length = 0;
  readonly #log: DiagnosticLog;

  constructor(log: DiagnosticLog) {
    this.#log = log;
  }

  get text(): string {
    return this.output.text;
  }

  receive(byte: number): void {
    if ((byte & 0xc0) !== 0x80) this.#flush();
    this.pending[this.length++] = byte;
    // A lead byte has as many high ones as its character has bytes.
    if (this.length >= Math.min(4, Math.clz32(~this.pending[0] << 24))) this.#flush();
  }

  /** The bytes to send for typed text, as far as they fit behind the `queued` ones. */
  encode(text: string, queued: number): Uint8Array {
    const bytes = new TextEncoder().encode(text);
    const room = MOST_TYPED_AHEAD - queued;
    if (bytes.length > room) {
      this.#log.addOnce('typed ahead', () => ({ severity: 'warning', message: OVERRUN }));
    }
    return bytes.subarray(0, room);
  }

  #flush(): void {
    if (this.length === 0) return;
    const limit = this.output.add(decodeText(this.pending.subarray(0, this.length)));
    this.length = 0;
    if (limit !== null) this.#log.addOnce('output', () => ({ severity: 'warning', message: FULL }));
  }
}
