import { fromByteString, toByteString } from '../../../core/byte-string.ts';
import { decodeText } from '../../../core/files.ts';
import { Abandon } from '../cpu/exception.ts';

/**
 * The text typed into the console. A read that finds too little abandons its instruction, which is
 * tried again after the next input. At the end of input, reads give null.
 */
export class ConsoleInput {
  /** UTF-8, a byte to a character. */
  private unread = '';
  private closed = false;
  /** A line ended in CR, and its LF may be yet to come. */
  private afterReturn = false;
  readonly #plainNewlines: boolean;

  /** With `plainNewlines`, every line ending is read as one LF. */
  constructor(plainNewlines: boolean) {
    this.#plainNewlines = plainNewlines;
  }

  add(text: string): void {
    if (this.closed || text === '') return;
    const fresh = this.afterReturn ? text.replace(/^\n/, '') : text;
    this.afterReturn = this.#plainNewlines && fresh.endsWith('\r');
    const added = this.#plainNewlines ? fresh.replace(/\r\n?/g, '\n') : fresh;
    this.unread += toByteString(new TextEncoder().encode(added));
  }

  close(): void {
    this.closed = true;
  }

  /** A line without its ending. */
  line(): string | null {
    const ending = /\r\n?|\n/.exec(this.unread);
    if (!ending && !this.closed) throw new Abandon(null);
    if (this.unread === '') return null;
    const line = this.#take(ending?.index ?? this.unread.length);
    this.afterReturn = this.#take(ending?.[0].length ?? 0) === '\r' && this.unread === '';
    return decodeText(fromByteString(line));
  }

  /** One key, Enter included, where keys come as they are struck. Or else a whole line. */
  keyOrLine(): string | null {
    if (this.unread === '\n' && !this.closed) return this.#take(1);
    const key = /^[^\r\n][\x80-\xbf]*(?=[^\r\n]*$)/.exec(this.unread);
    return key ? decodeText(fromByteString(this.#take(key[0].length))) : this.line();
  }

  /** Up to `count` bytes, line endings included. */
  bytes(count: number): Uint8Array {
    if (this.unread === '' && count > 0 && !this.closed) throw new Abandon(null);
    return fromByteString(this.#take(count));
  }

  /**
   * Takes the bytes that `pattern` matches at the start, which may be none. It waits until `ready`
   * matches, or the input has ended.
   */
  scan(pattern: RegExp, ready: RegExp): string {
    if (!this.closed && !ready.test(this.unread)) throw new Abandon(null);
    return this.#take(pattern.exec(this.unread)?.[0].length ?? 0);
  }

  #take(count: number): string {
    const taken = this.unread.slice(0, count);
    this.unread = this.unread.slice(count);
    return taken;
  }
}
