import { toByteString } from '../../../../../core/byte-string.ts';
import type { Site } from '../../../board/warnings.ts';
import type { TextMemory } from '../controllers/type.ts';
import type { CheckContext, LcdCheck } from './check.ts';

const MAX_LENGTH = 64;
/** Text may be sent a byte at a time, as if it were being typed. */
const ENDED_SECONDS = 1.5;

/** Checks each run of text, from one address to the next, against what the font can show. */
export class TextCheck implements LcdCheck {
  /** A character for each byte. */
  private text = '';
  private lastWriteAt = 0;
  /** Where its first byte outside ASCII was sent. */
  private sentBy: Site | null = null;
  readonly #context: CheckContext;
  readonly #memory: TextMemory;

  constructor(context: CheckContext, memory: TextMemory) {
    this.#context = context;
    this.#memory = memory;
  }

  command(byte: number): void {
    if (byte < 0x80 && byte > 3) return;
    this.#checkText();
    this.text = '';
    this.sentBy = null;
  }

  data(byte: number): void {
    const { device, seconds, site } = this.#context;
    if (this.text.length >= MAX_LENGTH || !this.#memory.isNext(device)) return;
    this.text += String.fromCharCode(byte);
    this.lastWriteAt = seconds();
    if (byte >= 0x80) this.sentBy ??= site();
  }

  poll(): void {
    if (this.sentBy && this.#context.seconds() - this.lastWriteAt >= ENDED_SECONDS)
      this.#checkText();
  }

  #checkText(): void {
    const { text, sentBy } = this;
    const fault = sentBy && this.#memory.faults.find(({ pattern }) => pattern.test(text));
    this.sentBy = null;
    if (!fault) return;
    const site = (): Site => {
      // The call to blame is the one that is given the string's address.
      const address = toByteString(this.#context.code).indexOf(text);
      return { ...sentBy, passed: address < 0 ? [] : [address >> 8, address & 0xff] };
    };
    this.#context.warn(fault.kind, () => fault, site);
  }
}
