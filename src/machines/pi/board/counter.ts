import type { SystemCounter } from '../cpu.ts';

/** The count behind the generic timer, which follows the board's crystal. */
export function systemCounter(hertz: number, ticksPerMicrosecond: number): SystemCounter {
  // Counts and ticks in ten microseconds are both whole numbers.
  const [counts, ticks] = [hertz / 1e5, 10 * ticksPerMicrosecond];
  return {
    hertz,
    countAt: (tick) => Math.floor((tick * counts) / ticks),
    tickOf: (count) => Math.ceil((count * ticks) / counts),
  };
}
