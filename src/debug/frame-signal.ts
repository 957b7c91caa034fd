/**
 * Learns how a program shows that it has finished a frame. No one signal serves every program:
 * some sleep after each frame, some leave the display alone while they count or watch the clock,
 * and some draw all the time and pause only to poll the keys.
 */

import type { Snapshot } from '../core/state.ts';
import { pictureMemory } from './picture-changes.ts';
import { combineUnwatches } from './run.ts';
import type { DebugTarget, TargetDisplay, Wait } from './target.ts';

export type FrameSignal =
  /** The picture is never half drawn. */
  | { readonly kind: 'always' }
  /** The display shows whole frames, when it is told to. */
  | { readonly kind: 'shown' }
  | { readonly kind: 'sleep' }
  /** The program leaves the display alone for its `quietTicks`. */
  | { readonly kind: 'quiet' }
  /** The instruction at `address` reads the clock or the keys. */
  | { readonly kind: 'poll'; readonly wait: Wait; readonly address: number }
  /** The program draws without a break, so all that can be seen is that the picture stays the same. */
  | { readonly kind: 'still' };

/** A trial run lasts this many times the display's `quietTicks`. */
const TRIAL_LENGTH = 50;
/** The picture is looked at on this many visits to each poll. */
const POLLS_SAMPLED = 3;

interface Poll {
  readonly wait: Wait;
  count: number;
  /** How much of the picture's memory was not zero there. */
  lit: number;
}

/** The signal that a display gives whatever its program does, if it has one. */
export function signalOf(display: TargetDisplay): FrameSignal | null {
  if (display.framed) return { kind: 'shown' };
  return display.quietTicks === 0 ? { kind: 'always' } : null;
}

/** Runs a replica ahead to see what it does. It looks for a sleep for at least `sleepTicks`. */
export function findSignal(replica: DebugTarget, start: Snapshot, sleepTicks: number): FrameSignal {
  const { machine } = replica;
  machine.restore(start);
  const display = replica.display as TargetDisplay;
  const { quietTicks } = display;
  const [from, length] = [machine.now, TRIAL_LENGTH * quietTicks];
  let [drewAt, quietTotal, slept] = [from, 0, false];

  const drew = (tick: number): void => {
    if (tick - drewAt >= quietTicks) quietTotal += tick - drewAt;
    drewAt = tick;
  };
  const unwatchSleep = replica.watchWaits?.('sleep', () => {
    slept = true;
    return true;
  });
  const unwatch = display.watch({ drew });
  machine.run(from + length);
  drew(machine.now);
  unwatch();
  const isRunning = machine.status === 'running';
  if (unwatchSleep && !slept) machine.run(from + sleepTicks);
  unwatchSleep?.();

  if (slept) return { kind: 'sleep' };
  // A short gap may be only a calculation in the middle of drawing.
  if (quietTotal > length / 2 || !isRunning) return { kind: 'quiet' };
  return bestPoll(pollsOf(replica, start, length)) ?? { kind: quietTotal > 0 ? 'quiet' : 'still' };
}

/**
 * Finds where the program polls. This takes a separate run, because watching polls stops idle loops
 * from being skipped.
 */
function pollsOf(replica: DebugTarget, start: Snapshot, ticks: number): Map<number, Poll> {
  const { machine } = replica;
  const polls = new Map<number, Poll>();
  if (!replica.watchWaits) return polls;
  const watchPolls = (wait: Wait) =>
    replica.watchWaits?.(wait, (address) => {
      const poll = polls.get(address) ?? { wait, count: 0, lit: 0 };
      polls.set(address, poll);
      if (poll.count++ >= POLLS_SAMPLED) return;
      poll.lit = 0;
      for (const value of pictureMemory(replica)) poll.lit += Math.sign(value);
    });
  machine.restore(start);
  const unwatch = combineUnwatches(watchPolls('clock'), watchPolls('keys'));
  machine.run(machine.now + ticks);
  unwatch();
  return polls;
}

/**
 * The poll at which the picture is most complete. A loop that erases, polls and then draws has
 * fewer dots lit at that poll than at another.
 */
function bestPoll(polls: ReadonlyMap<number, Poll>): FrameSignal | undefined {
  const most = Math.max(...[...polls.values()].map(({ count }) => count));
  const isClock = ({ wait }: Poll): number => Number(wait === 'clock');
  const [best] = [...polls]
    .filter(([, { count }]) => count * 2 >= most)
    .sort(([, a], [, b]) => b.lit - a.lit || isClock(a) - isClock(b));
  return best && { kind: 'poll', wait: best[1].wait, address: best[0] };
}
