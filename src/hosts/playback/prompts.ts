/** How a run stands, and what every interactive host says and does about it. */
import type { Button } from '../../core/input.ts';
import { hasStopped, type Standing, type Status } from '../../core/machine.ts';

/** A program that takes this long over a frame is taken to be stuck. */
export const STUCK_MS = 2000;
export const REWIND_SPEED = 2;
/** A player is still pressing buttons as a game ends, and should get to see why it did. */
const GAME_OVER_GRACE_MS = 600;

export interface Situation {
  readonly status: Status;
  readonly standing: Standing | null;
  readonly inPast: boolean;
  readonly seeking: boolean;
  readonly watching: boolean;
  readonly rewound: boolean;
  readonly paused: boolean;
  readonly rewinding: boolean;
  readonly stuck: boolean;
}

const STATUS_WORDS: Partial<Record<Status, string>> = {
  waiting: 'The program is waiting for you to type.',
  ended: 'The program has finished.',
  fault: 'The program stopped with an error.',
  limit: 'The program was stopped at a limit.',
};

/** Whether a program with a screen has play that a pause would protect. */
export function isInPlay(run: Pick<Situation, 'status' | 'standing'>): boolean {
  return !hasStopped(run) && (run.standing?.phase ?? 'playing') === 'playing';
}

export function stateOfPlay(run: Situation): string | undefined {
  if (run.stuck) return 'The program is not answering.';
  if (run.rewinding) return 'Rewinding…';
  if (run.seeking) return 'Catching up…';
  const own = run.standing?.message || STATUS_WORDS[run.status];
  if (run.watching) {
    return run.inPast ? 'Replay. Steer to take over.' : `End of the replay. ${own ?? ''}`;
  }
  return run.paused && !hasStopped(run) ? 'Paused.' : own;
}

/** What Start would do, in words. */
export function nextStep(run: Situation): string | null {
  const { paused, watching, inPast, standing } = run;
  if (run.rewinding) return null;
  if (hasStopped(run) || run.stuck) return isOver(run) ? 'Play again' : 'Run again';
  if (isOver(run) && (!paused || run.rewound || watching)) return 'Play again';
  if (watching && inPast) return paused ? 'Watch' : null;
  if (paused) return inPast || watching ? 'Play on from here' : 'Continue';
  if (standing?.phase === 'paused') return 'Continue';
  return standing?.phase === 'title' ? 'Start' : null;
}

/** What a press of a pad button does. `press` is for the machine's control, if it has one. */
export function effectOf(
  button: Button,
  run: Situation,
  hasControl: boolean,
  stoppedForMs: number,
): 'retry' | 'togglePause' | 'press' | null {
  const confirms = button === 'start' || button === 'a';
  if (hasStopped(run) || run.stuck) {
    return button === 'start' || (confirms && stoppedForMs > GAME_OVER_GRACE_MS) ? 'retry' : null;
  }
  // Only a new run can make a fair score again.
  if (isOver(run) && confirms && (run.rewound || run.watching)) return 'retry';
  if (run.paused || (run.watching && confirms)) return confirms ? 'togglePause' : null;
  if (hasControl) return 'press';
  return button === 'start' ? 'togglePause' : null;
}

function isOver({ standing }: Situation): boolean {
  return standing?.phase === 'won' || standing?.phase === 'lost';
}
