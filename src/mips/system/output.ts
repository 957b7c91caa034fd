import type { Advice } from '../cpu/exception.ts';

/** A program may print this many characters at once, and earns more as emulated time passes. */
const OUTPUT_BURST = 1_000_000;
const OUTPUT_PER_SECOND = 100_000;
const OUTPUT_TOTAL = 100_000_000;

const CHUNK = 4096;

export function floodAdvice(limit: 'rate' | 'total'): Advice {
  const [burst, rate, total] = [OUTPUT_BURST, OUTPUT_PER_SECOND, OUTPUT_TOTAL].map((count) =>
    count.toLocaleString('en'),
  );
  const met =
    limit === 'rate' ? `${burst} characters and ${rate} more a second` : `${total} characters`;
  return {
    message: `The program's output passed the limit of ${met}.`,
    remedy: 'It is probably printing in a loop that never ends. Check the test that should end it.',
  };
}

/** What a program has printed, within limits that stop a flood but not a long, chatty game. */
export class Output {
  private settled = '';
  private recent = '';
  private allowance = OUTPUT_BURST;
  private earnedAtSecond = 0;

  get text(): string {
    return this.settled + this.recent;
  }

  /** Keeps as much as the limits allow. If that is not all, it says which limit was met. */
  add(text: string, second: number): 'rate' | 'total' | null {
    const earned = (second - this.earnedAtSecond) * OUTPUT_PER_SECOND;
    this.earnedAtSecond = second;
    this.allowance = Math.min(OUTPUT_BURST, this.allowance + earned);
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
    return kept.length === room ? 'total' : 'rate';
  }
}
