import type { AccessWatcher } from '../core/watchers.ts';
import type { TargetCpu, Unwatch } from './target.ts';

interface WatchedMachine {
  readonly now: number;
  watch(watcher: AccessWatcher): Unwatch;
}

/** A debug target's breakpoints and watchpoints, for a machine that takes an `AccessWatcher`. */
export function cpuWatches(machine: WatchedMachine): Pick<TargetCpu, 'watchCode' | 'watchMemory'> {
  return {
    watchCode: (handler, stops) =>
      machine.watch({ stops, before: (address) => handler(address, machine.now) }),
    watchMemory: ({ address, size }, access, handler) =>
      machine.watch({
        ranges: [{ start: address, end: address + size }],
        [access === 'read' ? 'load' : 'store']: (at: number, length: number) =>
          handler(at, length, machine.now),
      }),
  };
}
