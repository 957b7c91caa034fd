import type { DebugContext } from './context.ts';
import { type Task, withWatch } from './run.ts';
import type { TargetCpu } from './target.ts';

/** The tick closest to now, within a second, on which one of these instructions starts. */
export function* nearestRun(
  { live, history }: DebugContext,
  addresses: readonly number[],
): Task<number | undefined> {
  const { now, ticksPerSecond } = live.machine;
  const stops = new Set(addresses);
  const [earlier] = yield* history.findLast<number>(now, {
    earliest: now - ticksPerSecond,
    watch: ({ cpu }, found) => (cpu as TargetCpu).watchCode((_, tick) => found(tick), stops),
  });
  const reach = Math.min(ticksPerSecond, now - (earlier ?? Number.NEGATIVE_INFINITY));
  const later = yield* history.withReplica(function* (replica) {
    let first: number | undefined;
    const handler = (_: number, tick: number): true => {
      first = tick;
      return replica.interrupt();
    };
    yield* replica.seek(now);
    yield* withWatch(
      (replica.target.cpu as TargetCpu).watchCode(handler, stops),
      replica.runTo(now + reach + 1),
    );
    return first;
  });
  return later ?? (now - earlier <= ticksPerSecond ? earlier : undefined);
}
