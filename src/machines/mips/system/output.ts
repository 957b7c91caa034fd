import type { Advice } from '../cpu/exception.ts';

/** A program may print this many characters at once, and earns more as emulated time passes. */
export const OUTPUT_BURST = 16_000_000;
const OUTPUT_PER_SECOND = 100_000;
export const OUTPUT_TOTAL = 100_000_000;

const CHUNK = 4096;

function floodAdvice(limit: number): Advice {
  const more = limit < OUTPUT_TOTAL ? ' If it is meant to print so much, raise outputLimit.' : '';
  return {
    message: `The program's output passed the limit of ${limit.toLocaleString('en')} characters.`,
    remedy: `If it prints in a loop that should end, check that loop's test.${more}`,
  };
}

/** What a program has printed, within limits that stop a flood but not a long, chatty game. */
export class Output {
  private settled = '';
  private recent = '';
  private allowance: number;
  private earnedAtSecond = 0;
  readonly #burst: number;

  constructor(burst: number) {
    this.#burst = burst;
    this.allowance = burst;
  }

  get text(): string {
    return this.settled + this.recent;
  }

  /** Keeps as much as the limits allow. If that is not all, it gives advice on the limit that was met. */
  add(text: string, second: number): Advice | null {
    const earned = (second - this.earnedAtSecond) * OUTPUT_PER_SECOND;
    this.earnedAtSecond = second;
    this.allowance = Math.min(this.#burst, this.allowance + earned);
    const room = OUTPUT_TOTAL - this.settled.length - this.recent.length;
    const kept = text.slice(0, Math.min(Math.floor(this.allowance), room));
    this.allowance -= kept.length;
    this.recent += kept;
    if (this.recent.length >= CHUNK) {
      // A string built a character at a time takes many times the memory until it is copied.
      this.settled += this.recent.split('').join('');
      this.recent = '';
    }
    if (kept.length === text.length) return null;
    return floodAdvice(kept.length === room ? OUTPUT_TOTAL : this.#burst);
  }
}
