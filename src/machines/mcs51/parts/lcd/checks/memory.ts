import type { Site } from '../../../board/warnings.ts';
import type { GraphicsMemory } from '../controllers/type.ts';
import * as warnings from '../warnings.ts';
import type { CheckContext, LcdCheck } from './check.ts';

/** Glass may be a few columns narrower than it is taken to be. */
const MIN_SHARE = 1 / 16;
/**
 * The check runs once a second, and warns only when its result has repeated this many times.
 * Firmware that is still clearing has written more by the next run.
 */
const SAME_LOOKS = 2;

/** Checks that the graphics on show have been written, since a real module's RAM starts as noise. */
export class MemoryCheck implements LcdCheck {
  /** A bit for each byte. */
  private readonly written: Uint8Array;
  private shownBy: Site | null = null;
  private nextLookAt = 0;
  private unwritten = 0;
  private sameLooks = 0;
  readonly #context: CheckContext;
  readonly #memory: GraphicsMemory;

  constructor(context: CheckContext, memory: GraphicsMemory) {
    this.written = new Uint8Array(Math.ceil(memory.size / 8));
    this.#context = context;
    this.#memory = memory;
  }

  command(byte: number): void {
    if (!this.shownBy && this.#memory.isShownBy(byte, this.#context.device)) {
      this.shownBy = this.#context.site([byte]);
    }
  }

  data(_byte: number, side: number): void {
    const address = this.#memory.next(this.#context.device, side);
    if (address >= 0) this.written[address >> 3] |= 1 << (address & 7);
  }

  poll(): void {
    const { device, controllers, seconds, warn } = this.#context;
    if (!this.shownBy || seconds() < this.nextLookAt) return;
    this.nextLookAt = seconds() + 1;
    const shown = controllers.every(({ on }) => on) ? this.#memory.shown(device) : [];
    const unwritten = shown.filter((at) => !(this.written[at >> 3] & (1 << (at & 7)))).length;
    this.sameLooks = unwritten === this.unwritten ? this.sameLooks + 1 : 0;
    this.unwritten = unwritten;
    const share = unwritten / shown.length;
    // Firmware that has written nothing may be waiting to start, which has a note of its own.
    const hasBegun = share < 1 || this.#memory.isOverText === true;
    if (this.sameLooks >= SAME_LOOKS && share >= MIN_SHARE && hasBegun) {
      warn('noise', () => warnings.neverCleared(share, this.#memory), this.shownBy);
    }
  }
}
