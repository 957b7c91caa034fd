/** Text is joined in pieces of this length, so that snapshots share all but the last piece. */
const CHUNK = 4096;

export interface OutputLimits {
  /** The most characters that are ever kept. */
  readonly total: number;
  /** A program may print `burst` characters at once, and is allowed more with each emulated second. */
  readonly rate?: { readonly burst: number; readonly perSecond: number };
  /** Added to the text where `total` first cuts it short. */
  readonly cutOffNote?: string;
}

/** What a program has printed, within limits that stop a flood. It is machine state. */
export class BoundedOutput {
  private settled = '';
  private recent = '';
  private allowance: number;
  private earnedAtSecond = 0;
  private cutOff = false;
  readonly #limits: OutputLimits;

  constructor(limits: OutputLimits) {
    this.#limits = limits;
    this.allowance = limits.rate?.burst ?? limits.total;
  }

  get text(): string {
    return this.settled + this.recent;
  }

  /**
   * Keeps as much as the limits allow. If that is not all, it returns the limit that was met, in
   * characters. `second` is the emulated time, which only a `rate` needs.
   */
  add(text: string, second = 0): number | null {
    const { total, rate, cutOffNote = '' } = this.#limits;
    if (this.cutOff) return total;
    if (rate) {
      const earned = (second - this.earnedAtSecond) * rate.perSecond;
      this.earnedAtSecond = second;
      this.allowance = Math.min(rate.burst, this.allowance + earned);
    }
    const room = total - this.settled.length - this.recent.length;
    const kept = text.slice(0, Math.min(Math.floor(this.allowance), room));
    this.allowance -= kept.length;
    this.#append(kept);
    if (kept.length === text.length) return null;
    if (rate && kept.length < room) return rate.burst;
    this.cutOff = true;
    this.#append(cutOffNote);
    return total;
  }

  #append(text: string): void {
    this.recent += text;
    if (this.recent.length < CHUNK) return;
    // A string built a character at a time takes many times the memory until it is copied.
    this.settled += this.recent.split('').join('');
    this.recent = '';
  }
}
