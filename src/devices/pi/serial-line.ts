import { toByteString } from '../../core/byte-string.ts';
import type { DiagnosticLog } from '../../core/diagnostic-log.ts';
import { SerialTerminal } from '../parts/serial-terminal.ts';

const MOST_TYPED_AHEAD = 65_536;
const FULL = 'At most 64 kB may be typed ahead of the program. The rest is dropped.';

/** The terminal that both UARTs are joined to. Bytes pass at once, whatever the baud rate. */
export class SerialLine {
  readonly terminal: SerialTerminal;
  /** The name of the key that is held, whose next press is a repeat. */
  heldKey = '';
  /** The bytes that no UART has taken yet, one in each character. */
  private typed = '';
  readonly #log: DiagnosticLog;

  constructor(log: DiagnosticLog) {
    this.terminal = new SerialTerminal(log);
    this.#log = log;
  }

  /** How many bytes wait for the program. */
  get waiting(): number {
    return this.typed.length;
  }

  type(text: string): void {
    const bytes = new TextEncoder().encode(text);
    const room = MOST_TYPED_AHEAD - this.waiting;
    this.typed += toByteString(bytes.subarray(0, room));
    if (bytes.length <= room) return;
    this.#log.addOnce('typed ahead', () => ({ severity: 'warning', message: FULL }));
  }

  /** The oldest byte that waits, or 0. */
  take(): number {
    const byte = this.typed.charCodeAt(0) || 0;
    this.typed = this.typed.slice(1);
    return byte;
  }

  clear(): void {
    this.typed = '';
  }

  send(value: number): void {
    this.terminal.receive(value & 0xff);
  }
}
