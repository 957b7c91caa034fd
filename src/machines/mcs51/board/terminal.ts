import { decodeText } from '../../../core/files.ts';
import type { DiagnosticLog } from './diagnostic-log.ts';

const LIMIT = 1_000_000;

/** What the UART has sent, as text. */
export class Terminal {
  text = '';
  /** The start of a UTF-8 character. */
  private readonly pending = new Uint8Array(4);
  private length = 0;
  readonly #log: DiagnosticLog;

  constructor(log: DiagnosticLog) {
    this.#log = log;
  }

  print(byte: number): void {
    if (this.text.length >= LIMIT) {
      const message = 'The UART has sent a million characters. The rest are not kept.';
      this.#log.note('output', () => ({ severity: 'warning', message }));
      return;
    }
    if ((byte & 0xc0) !== 0x80) this.#flush();
    this.pending[this.length++] = byte;
    // A lead byte has as many high ones as its character has bytes.
    if (this.length >= Math.min(4, Math.clz32(~this.pending[0] << 24))) this.#flush();
  }

  #flush(): void {
    if (this.length > 0) this.text += decodeText(this.pending.subarray(0, this.length));
    this.length = 0;
  }
}
