import type { Diagnostic } from '../core/diagnostic.ts';
import { hashNumbers } from '../core/hash.ts';
import type { Machine } from '../core/machine.ts';
import type { SettingValues } from '../core/settings.ts';
import type { InputLog, Timeline } from '../core/timeline.ts';
import type { Source } from './source.ts';

/** A recorded run: everything needed to repeat it exactly. */
export interface Replay {
  readonly title: string;
  /** Null for a user's cartridge, since a replay never brings JavaScript to run. */
  readonly source: Source | null;
  readonly settings: SettingValues;
  readonly seed: number;
  readonly inputLog: InputLog;
  /** The player used rewind. */
  readonly rewound: boolean;
  /** The `hashEnd` of the run, so that playback can report a run that ends differently. */
  readonly hash: number;
}

export const ENDED_DIFFERENTLY: Diagnostic = {
  severity: 'error',
  message: 'The replay did not end as it did when it was recorded.',
  remedy: 'It was recorded with a different program, or it has been altered.',
};

export function isReplay(path: string): boolean {
  return /\.dotplay$/i.test(path);
}

/** Records a timeline up to `end`, wherever its machine stands. */
export function recordReplay(
  timeline: Timeline,
  run: Omit<Replay, 'inputLog' | 'hash'>,
  end: number = timeline.end,
): Replay {
  const { position } = timeline;
  const { ticksPerSecond, inputs } = timeline.inputLog;
  timeline.seek(end);
  const hash = hashEnd(timeline.machine);
  timeline.seek(position);
  const inputLog = { ticksPerSecond, inputs: inputs.filter(({ at }) => at < end), end };
  // An allow-list, so that no later kind of source brings code into a replay.
  const isData = run.source && ('builtIn' in run.source || 'files' in run.source);
  return { ...run, source: isData ? run.source : null, inputLog, hash };
}

/** Covers what a user can see of a run, and not how a release happens to lay out its state. */
export function hashEnd(machine: Machine): number {
  const { status, now, instructions, standing, output } = machine;
  const screen = machine.screen();
  const facts = [status, now, instructions, standing?.score, screen?.width, screen?.height, output];
  const hash = hashNumbers(new TextEncoder().encode(JSON.stringify(facts)));
  return hashNumbers(screen?.pixels ?? [], hash);
}
