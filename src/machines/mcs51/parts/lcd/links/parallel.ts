import { NibblePairs, NO_BYTE } from '../../../../../devices/displays/st7920-framing.ts';
import { bitOf, maskOf, portMask, valueOn } from '../../../board/pins.ts';
import { lateRead, wrongPort } from '../warnings.ts';
import type { LcdWiring } from '../wiring.ts';
import { type LcdPort, Link, type LinkContext, lowPins } from './link.ts';

const BUSY = 0x80;

/** RS, RW, E and eight or four data lines on port pins. A transfer is taken as E falls. */
export class ParallelLink extends Link {
  private readonly nibbles = new NibblePairs();
  /** Ports are high after reset, which is not a read, and the first fall of E may be no write. */
  private woken = false;
  private strobed = false;
  /** RW is high, and firmware has yet to read what it asked for. */
  private unread = false;
  /** What the display gave as E last fell, or -1 if there has been no strobe. */
  private held = -1;
  readonly #context: LinkContext | undefined;
  readonly #data: readonly number[];
  readonly #dataMask: number;
  readonly #rs: number;
  readonly #rw: number;
  readonly #e: number;
  readonly #floating: number;

  constructor(
    port: LcdPort,
    wiring: Pick<LcdWiring, 'data' | 'rs' | 'rw' | 'e'>,
    context?: LinkContext,
  ) {
    super(port);
    this.#context = context;
    this.#data = wiring.data;
    this.#dataMask = maskOf(wiring.data);
    this.#rs = bitOf(wiring.rs);
    this.#rw = bitOf(wiring.rw);
    this.#e = bitOf(wiring.e);
    this.#floating = context?.pullUps ? 0 : portMask(0);
  }

  override change(before: number, levels: number): void {
    const changed = before ^ levels;
    if (!(changed & (this.#rs | this.#rw | this.#e))) return;
    this.woken = true;
    if (changed & before & this.#e) this.#strobe(before);
    if (!(levels & this.#rw)) this.unread = false;
    else if (changed & levels & (this.#rw | this.#e) || !this.strobed) {
      this.unread = true;
      this.held = -1;
    }
  }

  override pulled(reading: number, levels: number): number {
    if (!this.woken || !(levels & this.#rw)) return 0;
    const isData = (levels & this.#rs) !== 0;
    if (this.unread && !isData && reading & this.#floating & ~this.#dataMask) {
      this.#context?.warn('port', wrongPort);
    }
    if (levels & this.#e) {
      if (reading & this.#dataMask) this.unread = false;
      return lowPins(this.#data, this.#output(levels));
    }
    if (!this.unread || !(reading & this.#dataMask) || (isData && this.held < 0)) return 0;
    this.#context?.warn('late', (wiring) => lateRead(wiring, isData));
    return lowPins(this.#data, this.held < 0 ? this.#output(levels, true) : this.held);
  }

  /** RS and RW count as they are just before E falls: some drivers keep E high from a poll on. */
  #strobe(levels: number): void {
    const isData = (levels & this.#rs) !== 0;
    const isRead = (levels & this.#rw) !== 0;
    const width = this.#data.length;
    let byte = valueOn(this.#data, levels);
    const stray = !this.strobed && (isRead ? isData : byte === (1 << width) - 1);
    this.strobed = true;
    if (stray) {
      this.unread = false;
      return;
    }
    if (isRead) this.held = this.#output(levels, true);
    if (width === 4) byte = this.nibbles.strobe(levels & (this.#rs | this.#rw), byte);
    if (byte === NO_BYTE) return;
    if (!isRead) this.port.write(isData, byte);
    else if (isData) this.port.read();
  }

  /** A status that `isLate` is never busy, since firmware may wait on it with no further strobe. */
  #output(levels: number, isLate = false): number {
    const isData = (levels & this.#rs) !== 0;
    const byte = this.port.output(isData) & (isLate && !isData ? ~BUSY : 0xff);
    if (this.#data.length === 8) return byte;
    return this.nibbles.isSecond(levels & (this.#rs | this.#rw)) ? byte & 15 : byte >> 4;
  }
}
