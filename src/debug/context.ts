import type { Timeline } from '../core/timeline.ts';
import { CallHistory } from './call-history.ts';
import { Functions } from './functions.ts';
import { History } from './history.ts';
import { Run } from './run.ts';
import { RunControl } from './run-control.ts';
import { SourceMap } from './source-map.ts';
import type { DebugTarget, TargetCpu } from './target.ts';
import type { DotWorkers } from './who-drew.ts';

export interface CpuContext {
  /** The CPU of the machine that the user sees. */
  readonly target: TargetCpu;
  readonly map: SourceMap;
  readonly functions: Functions;
  readonly callHistory: CallHistory;
}

/** All that the debugger keeps for one run. */
export interface DebugContext {
  /** The machine that the user sees. */
  readonly live: Run;
  readonly control: RunControl;
  readonly history: History;
  readonly cpu: CpuContext | null;
  /** Where the host has other threads, they share a long search for a dot. */
  readonly dotWorkers?: DotWorkers;
}

/** `startReplica` starts another machine of the timeline's program. */
export function contextFor(
  target: DebugTarget,
  timeline: Timeline,
  startReplica: () => DebugTarget,
): DebugContext {
  const { cpu } = target;
  const live = new Run(target, timeline);
  const history = new History(timeline, startReplica);
  const cpuContext = (each: TargetCpu): CpuContext => {
    const functions = new Functions(each.code);
    const callHistory = new CallHistory(history, functions);
    return { target: each, map: new SourceMap(each), functions, callHistory };
  };
  return {
    live,
    control: new RunControl(live),
    history,
    cpu: cpu && cpuContext(cpu),
  };
}
