import { pinsOf } from '../../../board/pins.ts';
import type { Site } from '../../../board/warnings.ts';
import * as warnings from '../warnings.ts';
import { BOTH, type CheckContext, type LcdCheck } from './check.ts';

/** A test pattern is meant for both halves, but has fewer different bytes than this. */
const MIN_VARIETY = 6;
const SECONDS = 2;

/** Checks that the halves of a module with two chips are ever told apart. */
export class SelectsCheck implements LcdCheck {
  private isApart = false;
  /** A bit for each byte that was drawn, modulo 31. */
  private bytes = 0;
  private drawnAt = 0;
  private drawnBy: Site | null = null;
  readonly #context: CheckContext;

  constructor(context: CheckContext) {
    this.#context = context;
  }

  data(byte: number): void {
    this.isApart ||= this.#context.selected() !== BOTH;
    if (this.isApart || this.drawnBy) return;
    this.bytes |= 1 << (byte % 31);
    if (pinsOf(this.bytes).length < MIN_VARIETY) return;
    this.drawnAt = this.#context.seconds();
    this.drawnBy = this.#context.site([]);
  }

  poll(): void {
    const { seconds, warn } = this.#context;
    if (this.isApart || !this.drawnBy || seconds() - this.drawnAt < SECONDS) return;
    warn('halves alike', warnings.halvesAlike, this.drawnBy);
  }
}
