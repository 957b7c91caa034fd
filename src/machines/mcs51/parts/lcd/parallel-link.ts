import { NibblePairs, NO_BYTE } from '../../../../devices/displays/st7920-framing.ts';
import { A0, bitOf, isHigh, maskOf, NONE, portMask } from '../../board/pins.ts';
import { Link } from './link.ts';
import type { WiredDisplay } from './module.ts';
import { lateMappedRead, lateRead, wrongPort } from './warnings.ts';
import type { DisplayWiring } from './wiring.ts';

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
  readonly #display: WiredDisplay;
  readonly #data: readonly number[];
  readonly #dataMask: number;
  readonly #rs: number;
  readonly #rw: number;
  readonly #e: number;
  readonly #floating: number;

  constructor(display: WiredDisplay, wiring: DisplayWiring, pullUps: boolean) {
    super();
    this.#display = display;
    this.#data = wiring.data;
    this.#dataMask = maskOf(wiring.data);
    this.#rs = bitOf(wiring.rs);
    this.#rw = bitOf(wiring.rw);
    this.#e = bitOf(wiring.e);
    this.#floating = pullUps ? 0 : portMask(0);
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

  override pulled(reading: number): number {
    const { levels } = this.#display;
    if (!this.woken || !(levels & this.#rw)) return 0;
    const isData = (levels & this.#rs) !== 0;
    if (this.unread && !isData && reading & this.#floating & ~this.#dataMask) {
      this.#display.warn('port', wrongPort);
    }
    if (levels & this.#e) {
      if (reading & this.#dataMask) this.unread = false;
      return this.#lowPins(this.#output(levels));
    }
    if (!this.unread || !(reading & this.#dataMask) || (isData && this.held < 0)) return 0;
    this.#display.warn('late', (wiring, at) => lateRead(wiring, at, isData));
    return this.#lowPins(this.held < 0 ? this.#output(levels) : this.held);
  }

  /** RS and RW count as they are just before E falls: some drivers keep E high from a poll on. */
  #strobe(levels: number): void {
    const isData = (levels & this.#rs) !== 0;
    const isRead = (levels & this.#rw) !== 0;
    const width = this.#data.length;
    let byte = 0;
    for (let i = 0; i < width; i++) byte |= ((levels >> this.#data[i]) & 1) << i;
    const stray = !this.strobed && (isRead ? isData : byte === (1 << width) - 1);
    this.strobed = true;
    if (stray) {
      this.unread = false;
      return;
    }
    if (isRead) this.held = this.#output(levels);
    if (width === 4) byte = this.nibbles.strobe(levels & (this.#rs | this.#rw), byte);
    if (byte === NO_BYTE) return;
    if (!isRead) this.#display.write(isData, byte);
    else if (isData) this.#display.read();
  }

  #output(levels: number): number {
    const byte = this.#display.output((levels & this.#rs) !== 0);
    if (this.#data.length === 8) return byte;
    return this.nibbles.isSecond(levels & (this.#rs | this.#rw)) ? byte & 15 : byte >> 4;
  }

  #lowPins(output: number): number {
    let low = 0;
    for (let i = 0; i < this.#data.length; i++) low |= ((~output >> i) & 1) << this.#data[i];
    return low;
  }
}

/** A display in the external data space, with RS and the selects on address lines or pins. */
export class MappedLink extends Link {
  readonly #display: WiredDisplay;
  readonly #wiring: DisplayWiring;
  /** The address lines that are not the display's own, and so must match. */
  readonly #decoded: number;

  constructor(display: WiredDisplay, wiring: DisplayWiring) {
    super();
    this.#display = display;
    this.#wiring = wiring;
    const own = [wiring.rs, wiring.rw, wiring.cs1, wiring.cs2].filter((line) => line >= A0);
    this.#decoded = ~maskOf(own.map((line) => line - A0));
  }

  override pulled(reading: number): number {
    if (reading & portMask(0)) this.#display.warn('late', lateMappedRead);
    return 0;
  }

  override readExternal(address: number): number {
    if (!this.#answers(address, true)) return -1;
    const isData = this.#isHigh(this.#wiring.rs);
    const byte = this.#display.output(isData);
    if (isData) this.#display.read();
    return byte;
  }

  override writeExternal(address: number, byte: number): boolean {
    if (!this.#answers(address, false)) return false;
    this.#display.write(this.#isHigh(this.#wiring.rs), byte);
    return true;
  }

  #answers(address: number, isRead: boolean): boolean {
    if ((address ^ this.#wiring.address) & this.#decoded) return false;
    this.#display.address = address;
    return this.#wiring.rw === NONE || this.#isHigh(this.#wiring.rw) === isRead;
  }

  #isHigh(line: number): boolean {
    return isHigh(line, this.#display.levels, this.#display.address);
  }
}
