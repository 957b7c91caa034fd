import type { Timeline } from '../core/timeline.ts';
import { Functions } from './functions.ts';
import { Past } from './past.ts';
import type { Cpu, Probe } from './probe.ts';
import { Recall } from './recall.ts';
import { Run } from './run.ts';
import { RunControl } from './run-control.ts';
import { SourceMap } from './source-map.ts';

export interface CpuTools {
  /** That of the machine on show. */
  readonly probe: Cpu;
  readonly map: SourceMap;
  readonly functions: Functions;
  readonly recall: Recall;
}

/** All that the debugger keeps for one run. */
export interface Tools {
  readonly live: Run;
  readonly control: RunControl;
  readonly past: Past;
  readonly cpu: CpuTools | null;
}

/** `spare` starts another machine like the timeline's. */
export function toolsFor(probe: Probe, timeline: Timeline, spare: () => Probe): Tools {
  const { cpu } = probe;
  const live = new Run(probe, timeline);
  const past = new Past(timeline, spare);
  const cpuTools = (each: Cpu): CpuTools => {
    const functions = new Functions(each.code);
    const recall = new Recall(past, functions);
    return { probe: each, map: new SourceMap(each.code), functions, recall };
  };
  return {
    live,
    control: new RunControl(live),
    past,
    cpu: cpu && cpuTools(cpu),
  };
}
