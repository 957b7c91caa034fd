import type { Site } from '../../../board/warnings.ts';
import * as warnings from '../warnings.ts';
import { type CheckContext, type LcdCheck, LEFT } from './check.ts';

/** Firmware may draw first and start the display afterwards, so it is given time to. */
const DRAWN_AND_IDLE_SECONDS = 0.25;
const STILL_DRAWING_SECONDS = 1.5;
/** A picture that is shown for less than this has not been seen. */
const SEEN_SECONDS = 0.25;
/** A display that blinks is off for less than this. */
const OFF_SECONDS = 3;
const SILENT_SECONDS = 5;
const UNANSWERED_SECONDS = 1;

/** Checks that a display is reached, started, switched on and left on. */
export class StartUpCheck implements LcdCheck {
  /** Masks of the chips that were switched on and drawn on since a reset, and that were ever on. */
  private switchedOn = 0;
  private drawn = 0;
  private everOn = 0;
  /** A bit for each of the controller's start-up steps that has been taken. */
  private steps = 0;
  private firstDrawnAt = 0;
  private lastWriteAt = -1;
  private drawnBy: Site | null = null;
  private shownSince = -1;
  private wasSeen = false;
  private offAt = 0;
  private offBy: Site | null = null;
  private misaddressedAt = 0;
  private misaddressedBy: Site | null = null;
  readonly #context: CheckContext;

  constructor(context: CheckContext) {
    this.#context = context;
  }

  command(byte: number): void {
    const { wiring, device, seconds } = this.#context;
    this.lastWriteAt = seconds();
    wiring.type.startUp?.forEach((step, i) => {
      if (step.isTakenBy(byte, device)) this.steps |= 1 << i;
    });
  }

  data(byte: number, side: number): void {
    this.lastWriteAt = this.#context.seconds();
    if (byte === 0) return;
    if (this.drawn === 0) {
      this.firstDrawnAt = this.lastWriteAt;
      this.drawnBy = this.#context.site([]);
    }
    this.drawn |= 1 << side;
  }

  switchOn(side: number): void {
    this.switchedOn |= 1 << side;
    this.everOn |= 1 << side;
  }

  /** A chip has gone dark, on this command or else on a reset. */
  switchOff(command?: number): void {
    this.offAt = this.#context.seconds();
    this.offBy = this.#context.site(command === undefined ? undefined : [command]);
  }

  reset(): void {
    this.switchedOn = this.drawn = this.steps = 0;
  }

  misaddressed(address: number): void {
    if (this.misaddressedBy) return;
    this.misaddressedAt = this.#context.seconds();
    this.misaddressedBy = this.#context.site([address]);
  }

  poll(): void {
    const { seconds, warn } = this.#context;
    const now = seconds();
    const sent = this.misaddressedBy?.passed?.[0];
    // Another chip on the bus may have that address, so it is a mistake only if nothing else came.
    if (sent && this.lastWriteAt < 0) {
      if (now - this.misaddressedAt < UNANSWERED_SECONDS) return;
      warn('address', (wiring) => warnings.wrongAddress(wiring, sent), this.misaddressedBy);
    } else if (this.drawnBy) {
      const isOverdue =
        now - this.lastWriteAt >= DRAWN_AND_IDLE_SECONDS ||
        now - Math.max(this.firstDrawnAt, this.offAt) >= STILL_DRAWING_SECONDS;
      this.#checkLeftOn(now, isOverdue);
      if (isOverdue && this.drawn !== 0) this.#checkStarted();
    } else if (now >= SILENT_SECONDS) warn('silent', () => warnings.nothingSent(SILENT_SECONDS));
  }

  #checkStarted(): void {
    const { wiring, device, warn } = this.#context;
    const dark = this.drawn & ~this.switchedOn;
    if (dark !== 0) {
      const part = partNamed(dark, this.switchedOn);
      warn('never-on', () => warnings.neverOn(wiring, part), this.drawnBy);
    }
    wiring.type.startUp?.forEach((step, i) => {
      if (this.steps & (1 << i) || step.isNeeded?.(device) === false) return;
      warn(`step-${i}`, () => warnings.stepMissed(step), this.drawnBy);
    });
  }

  #checkLeftOn(now: number, isOverdue: boolean): void {
    const { controllers, warn } = this.#context;
    const lit = controllers.reduce((mask, each, side) => mask | (Number(isLit(each)) << side), 0);
    const off = this.everOn & ~lit;
    if (off === 0) {
      if (this.shownSince < 0) this.shownSince = now;
      this.wasSeen ||= now - this.shownSince >= SEEN_SECONDS;
      return;
    }
    this.shownSince = -1;
    if (this.wasSeen ? now - this.offAt < OFF_SECONDS : !isOverdue) return;
    const part = partNamed(off, lit);
    warn('off', (wiring) => warnings.switchedOff(wiring, part, this.wasSeen), this.offBy);
  }
}

export function isLit({ on, standby }: CheckContext['controllers'][number]): boolean {
  return on && !standby;
}

function partNamed(chips: number, others: number): string {
  return others === 0 ? 'the display' : `its ${chips === LEFT ? 'left' : 'right'} half`;
}
