import { msToTicks } from '../core/machine.ts';
import { type Hit, watchStops } from './breakpoints.ts';
import type { DebugContext } from './context.ts';
import { type Task, withWatch } from './run.ts';
import type { TargetCpu } from './target.ts';

/** How far ahead to look for the breakpoints that playing on will meet. */
const AHEAD_MS = 2000;

/** The first stop before now at a breakpoint that does not run again, such as one in start-up code. */
export function passedBreakpoint({ live, history, control }: DebugContext): Task<Hit | undefined> {
  const { position } = live.timeline;
  const breakpoints = new Set(control.conditions.breakpoints);
  return history.withReplica(function* (replica) {
    if (breakpoints.size === 0) return undefined;
    const cpu = replica.target.cpu as TargetCpu;
    const met = (address: number): boolean =>
      breakpoints.delete(address) && breakpoints.size === 0 && replica.interrupt();
    yield* replica.seek(position);
    yield* withWatch(
      cpu.watchCode(met, new Set(breakpoints)),
      replica.runTo(position + msToTicks(live.machine, AHEAD_MS)),
    );
    if (breakpoints.size === 0) return undefined;

    let first: Hit | undefined;
    yield* replica.seek(0);
    const unwatch = watchStops(cpu, { breakpoints, watches: [] }, (hit) => {
      first = hit;
      return replica.interrupt();
    });
    yield* withWatch(unwatch, replica.runTo(position));
    return first;
  });
}
