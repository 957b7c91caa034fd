/** The mailbox between the ARM and the firmware, at offset 0xB880. A request is served at once. */
import { Ring } from '../../core/ring.ts';
import { constant, type Peripheral, type Reading } from './peripheral.ts';

const PEEK = 0x10;
const STATUS = 0x18;
const WRITE = 0x20;
const SEND_STATUS = 0x38;
const EMPTY = 1 << 30;

/** The read and write registers each answer at four addresses, and programs use that. */
const isRead = (offset: number): boolean => offset < PEEK;
export const isMailboxWrite = (offset: number): boolean => (offset & ~0xf) === WRITE;

export class Mailbox implements Peripheral {
  private readonly replies = new Ring(8);
  private lastRead = 0;
  readonly #serve: (request: number) => number | undefined;

  /** `serve` gives the reply to a request, if it has one. */
  constructor(serve: (request: number) => number | undefined) {
    this.#serve = serve;
  }

  read(offset: number): number {
    const { replies } = this;
    if (offset === STATUS) return replies.length === 0 ? EMPTY : 0;
    if (offset === SEND_STATUS) return EMPTY;
    if (offset === PEEK && replies.length > 0) return replies.tail;
    if (isRead(offset) && replies.length > 0) this.lastRead = replies.shift();
    return offset <= PEEK ? this.lastRead : 0;
  }

  write(offset: number, value: number): void {
    const reply = isMailboxWrite(offset) ? this.#serve(value) : undefined;
    if (reply === undefined) return;
    // Many programs never read their replies, which must not block later requests.
    if (this.replies.full) this.replies.shift();
    this.replies.push(reply);
  }

  predict(offset: number): Reading | undefined {
    return isRead(offset) && this.replies.length > 0 ? undefined : constant(this.read(offset));
  }
}
