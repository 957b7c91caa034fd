/** A part of a run as plain data, so that a machine on another thread can repeat it. */
import type { Machine } from '../core/machine.ts';
import { fromSendable, type SendableSnapshot, toSendable } from '../core/sendable-snapshot.ts';
import type { TimedInput, Timeline } from '../core/timeline.ts';
import type { Unwatch } from './target.ts';

export interface Excerpt {
  readonly start: SendableSnapshot;
  readonly inputs: readonly TimedInput[];
  readonly end: number;
}

/** The part from where the timeline's machine is now, up to a tick. */
export function excerptOf({ machine, inputLog, inputsTaken }: Timeline, end: number): Excerpt {
  const inputs = inputLog.inputs.slice(inputsTaken).filter(({ at }) => at < end);
  return { start: toSendable(machine.save()), inputs, end };
}

/** Repeats an excerpt on any machine of its program and settings. `watch` is called at its start. */
export function runExcerpt(machine: Machine, excerpt: Excerpt, watch: () => Unwatch): void {
  machine.restore(fromSendable(excerpt.start));
  const unwatch = watch();
  for (const { at, input } of excerpt.inputs) {
    machine.run(at);
    machine.input(input);
  }
  machine.run(excerpt.end);
  unwatch();
}
