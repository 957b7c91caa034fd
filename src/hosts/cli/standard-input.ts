import { say } from './exit.ts';

const NOTICE_MS = 1000;
const WAITING =
  'The program reads its UART, so Dotcade is waiting for standard input to end. ' +
  'To run with no input, add --no-stdin.';
/** The most characters in one line or block. A MIPS program's memory holds no more. */
const LONGEST_PIECE = 4 * 2 ** 20;

/**
 * Standard input, in pieces that do not depend on how a pipe happens to cut it. A piece is empty at
 * the end. The stream is opened only when read, so that a run leaves alone what it does not need.
 */
export class StandardInput {
  #chunks: AsyncIterator<Uint8Array> | undefined;
  readonly #decoder = new TextDecoder();
  readonly #beforeWaiting: () => Promise<void>;
  #unread = '';
  /** The last line ended in CR, so an LF that follows belongs to it. */
  #afterReturn = false;

  constructor(beforeWaiting: () => Promise<void>) {
    this.#beforeWaiting = beforeWaiting;
  }

  /** The next line. Whatever ended it is given as a line feed. */
  async line(): Promise<string> {
    let end = this.#unread.search(/[\r\n]/);
    while (end < 0 && this.#unread.length < LONGEST_PIECE && (await this.#fill())) {
      end = this.#unread.search(/[\r\n]/);
    }
    if (end < 0 || end >= LONGEST_PIECE) return this.#take(LONGEST_PIECE);
    const line = this.#take(end);
    this.#afterReturn = this.#take(1) === '\r';
    this.#dropLineFeed();
    return `${line}\n`;
  }

  /** All that is left, as it is, or a long piece of it. A terminal gives a line at a time. */
  async block(): Promise<string> {
    if (process.stdin.isTTY) return this.line();
    while (this.#unread.length < LONGEST_PIECE && (await this.#fill()));
    return this.#take(LONGEST_PIECE);
  }

  /** Like `block`, for a program that shows no sign of waiting. A long wait is explained. */
  async blockForUart(): Promise<string> {
    const notice = setTimeout(() => say(WAITING), NOTICE_MS);
    return this.block().finally(() => clearTimeout(notice));
  }

  async close(): Promise<void> {
    await this.#chunks?.return?.();
  }

  /** False at the end of the stream. */
  async #fill(): Promise<boolean> {
    await this.#beforeWaiting();
    this.#chunks ??= process.stdin[Symbol.asyncIterator]();
    const { done, value } = await this.#chunks.next();
    this.#unread += this.#decoder.decode(value, { stream: !done });
    this.#dropLineFeed();
    return !done;
  }

  #dropLineFeed(): void {
    if (this.#unread === '') return;
    if (this.#afterReturn && this.#unread[0] === '\n') this.#take(1);
    this.#afterReturn = false;
  }

  #take(count: number): string {
    const taken = this.#unread.slice(0, count);
    this.#unread = this.#unread.slice(count);
    return taken;
  }
}
