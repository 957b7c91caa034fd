import { toByteString } from '../../core/byte-string.ts';
import type { DiagnosticLog } from '../../core/diagnostic-log.ts';
import { SerialTerminal } from '../parts/serial-terminal.ts';

/** The terminal that both UARTs are joined to. Bytes pass at once, whatever the baud rate. */
export class SerialLine {
  readonly terminal: SerialTerminal;
  /** The name of the key that is held, whose next press is a repeat. */
  heldKey = '';
  /** The bytes that no UART has taken yet, one in each character. */
  private typed = '';

  constructor(log: DiagnosticLog) {
    this.terminal = new SerialTerminal(log);
  }

  /** How many bytes wait for the program. */
  get waiting(): number {
    return this.typed.length;
  }

  type(text: string): void {
    this.typed += toByteString(this.terminal.encode(text, this.waiting));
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
