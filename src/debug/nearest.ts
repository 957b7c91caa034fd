import type { Cpu } from './probe.ts';
import { type Task, watching } from './run.ts';
import type { Tools } from './tools.ts';

/** The tick closest to now, within a second, on which one of these instructions starts. */
export function* nearestRun(
  { live, past }: Tools,
  addresses: readonly number[],
): Task<number | undefined> {
  const { now, ticksPerSecond } = live.machine;
  const stops = new Set(addresses);
  const [earlier] = yield* past.findLast<number>(now, {
    skip: (tick) => (tick > now - ticksPerSecond ? tick : 0),
    watch: ({ cpu }, found) => (cpu as Cpu).watchCode((_, tick) => found(tick), stops),
  });
  const reach = Math.min(ticksPerSecond, now - (earlier ?? Number.NEGATIVE_INFINITY));
  const later = yield* past.visit(function* (scout) {
    let first: number | undefined;
    const hear = (_: number, tick: number): true => {
      first = tick;
      return scout.hold();
    };
    yield* scout.seek(now);
    yield* watching((scout.probe.cpu as Cpu).watchCode(hear, stops), scout.on(now + reach + 1));
    return first;
  });
  return later ?? (now - earlier <= ticksPerSecond ? earlier : undefined);
}
