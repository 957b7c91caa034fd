import { msToTicks } from '../core/machine.ts';
import { type Hit, watchStops } from './breakpoints.ts';
import type { DebugContext } from './context.ts';
import { type Task, withWatch } from './run.ts';
import type { TargetCpu } from './target.ts';

/** A breakpoint that ran this recently is in the game's loop, so playing on will meet it. */
const RECENT_MS = 2000;

/** The first stop before now at a breakpoint that no longer runs, such as one in start-up code. */
export function passedBreakpoint({ live, history, control }: DebugContext): Task<Hit | undefined> {
  const { now } = live.machine;
  const recentFrom = now - Math.min(msToTicks(live.machine, RECENT_MS), Math.floor(now / 2));
  return history.withReplica(function* (replica) {
    const cpu = replica.target.cpu as TargetCpu;
    const breakpoints = new Set(control.conditions.breakpoints);
    const watched = new Set(breakpoints);
    yield* replica.seek(recentFrom);
    yield* withWatch(
      cpu.watchCode((address) => void breakpoints.delete(address), watched),
      replica.runTo(now + 1),
    );
    if (breakpoints.size === 0) return undefined;

    let first: Hit | undefined;
    yield* replica.seek(0);
    const unwatch = watchStops(cpu, { breakpoints, watches: [] }, (hit) => {
      first = hit;
      return replica.interrupt();
    });
    yield* withWatch(unwatch, replica.runTo(recentFrom));
    return first;
  });
}
