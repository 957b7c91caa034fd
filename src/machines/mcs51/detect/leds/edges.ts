/** The edges of pins in a trace, and how they lie among those of a clock. */
import { bitOf } from '../../board/pins.ts';
import type { Trace } from '../pin-recorder.ts';
import { WeightTally } from './tally.ts';

/** Where in the trace a pin rises by itself, and where it changes in any way. */
export interface Edges {
  readonly rises: number[];
  readonly changes: number[];
}

export function edgesOf(levels: readonly number[], free: number): Edges[] {
  const edges = Array.from({ length: 32 }, (): Edges => ({ rises: [], changes: [] }));
  for (let i = 1; i < levels.length; i++) {
    const changed = levels[i] ^ levels[i - 1];
    for (let rest = changed & free; rest !== 0; rest &= rest - 1) {
      const pin = 31 - Math.clz32(rest & -rest);
      edges[pin].changes.push(i);
      if (changed === (levels[i] & bitOf(pin))) edges[pin].rises.push(i);
    }
  }
  return edges;
}

/** For each event, how many clocks came before it. */
export function clocksBefore(clocks: readonly number[], events: readonly number[]): number[] {
  let count = 0;
  return events.map((event) => {
    while (count < clocks.length && clocks[count] < event) count++;
    return count;
  });
}

/** The usual cycles from one of the clocks to the event after it. */
export function gap(
  { times }: Trace,
  clocks: readonly number[],
  events: readonly number[],
): number {
  const gaps = clocksBefore(clocks, events).map(
    (n, i) => times[events[i]] - times[clocks[n - 1] ?? 0],
  );
  return WeightTally.of(gaps).commonest.key ?? 0;
}

/** The differences between counts, leaving out those of 0. */
export const steps = (counts: readonly number[]): number[] =>
  counts.map((count, i) => count - (counts[i - 1] ?? 0)).filter((step) => step > 0);
