/** What every host tells the player about the playback state, and what the pad's buttons do in it. */
import type { Button, Control } from '../../core/input.ts';
import { hasStopped, type Status } from '../../core/machine.ts';
import { isReturnToLine } from './live.ts';
import { isFinished, isInPast, isPaused, isPausedReplay, type PlaybackState } from './state.ts';

/** For this long after `startsGrace`, a press is taken to be meant for the screen that came before. */
const GRACE_MS = 600;

const STATUS_MESSAGES: Partial<Record<Status, string>> = {
  waiting: 'The program is waiting for you to type.',
  ended: 'The program has finished.',
  fault: 'The program stopped with an error.',
  limit: 'The program was stopped at a limit.',
};

export function statusMessage(state: PlaybackState): string | undefined {
  const { report } = state;
  if (state.stuck) return 'The program is not answering.';
  if (state.phase === 'rewinding') return 'Rewinding…';
  if (isReplaying(state)) return 'Replaying…';
  if (report.seeking) return 'Catching up…';
  const own = report.standing?.message || STATUS_MESSAGES[report.status];
  if (report.watching) {
    return isInPast(state) ? 'Replay. Steer to take over.' : `End of the replay. ${own ?? ''}`;
  }
  return isPaused(state) && !hasStopped(report) ? 'Paused.' : own;
}

/** Whether a changed program is on its way to the old one's moment. */
function isReplaying({ phase, plan, awaiting }: PlaybackState): boolean {
  if (phase === 'starting') return plan.resume !== undefined;
  return phase === 'bookmarking' || isReturnToLine(awaiting);
}

/** What Start would do, in words. */
export function startLabel(state: PlaybackState): string | null {
  const { watching, standing } = state.report;
  const [paused, inPast] = [isPaused(state), isInPast(state)];
  if (state.phase === 'rewinding' || isReplaying(state)) return null;
  if (isFinished(state)) return isGameOver(state) ? 'Play again' : 'Run again';
  if (needsNewRun(state) || (isGameOver(state) && !paused)) return 'Play again';
  if (watching && inPast) return paused ? 'Watch' : null;
  if (paused) return inPast || watching ? 'Play on from here' : 'Continue';
  if (standing?.startLabel) return standing.startLabel;
  if (standing?.phase === 'paused') return 'Continue';
  return standing?.phase === 'title' ? 'Start' : null;
}

/** A method of the playback controller to call, or the machine's control to press. */
export type ButtonAction = 'retry' | 'togglePause' | Control;

export function buttonAction(
  state: PlaybackState,
  button: Button,
  control: Control | undefined,
  sinceGraceMs: number,
): ButtonAction | undefined {
  const { watching } = state.report;
  const isConfirm = confirms(button);
  const inGrace = sinceGraceMs <= GRACE_MS;
  if (isConfirm && (isFinished(state) || needsNewRun(state))) {
    return button === 'start' || !inGrace ? 'retry' : undefined;
  }
  // A direction may be held ready for a rewind.
  if (isFinished(state)) return watching ? undefined : control;
  if (isConfirm && (isPaused(state) || watching)) return 'togglePause';
  if (isConfirm && inGrace && isInPauseMenu(state)) return undefined;
  if (isPaused(state) && !isPausedReplay(state)) return undefined;
  return control ?? (button === 'start' ? 'togglePause' : undefined);
}

/**
 * Whether a press that is already on its way could now throw a game away. A player is still firing
 * as a game ends, and the second click on Continue would choose from the game's own pause menu.
 */
export function startsGrace(before: PlaybackState, after: PlaybackState): boolean {
  const hasEnded = (state: PlaybackState): boolean => hasStopped(state.report) || isGameOver(state);
  if (isInPauseMenu(after)) return before.phase === 'paused' && after.phase === 'playing';
  return hasEnded(after) && !hasEnded(before);
}

export function confirms(button: Button | undefined): boolean {
  return button === 'start' || button === 'a';
}

/** Not every game says when it begins anew, so a fair score after this one takes a new run. */
function needsNewRun(state: PlaybackState): boolean {
  const { watching, rewound } = state.report;
  return isGameOver(state) && (watching || rewound);
}

function isInPauseMenu({ report: { standing } }: PlaybackState): boolean {
  return standing?.phase === 'paused' && Boolean(standing.startLabel);
}

function isGameOver({ report: { standing } }: PlaybackState): boolean {
  return standing?.phase === 'won' || standing?.phase === 'lost';
}
