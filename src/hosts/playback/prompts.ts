/** What every host tells the player about the playback state, and what the pad's buttons do in it. */
import type { Button, Control } from '../../core/input.ts';
import { hasStopped, type Status } from '../../core/machine.ts';
import { isReturnToLine } from './live.ts';
import { isFinished, isInPast, isPaused, isPausedReplay, type PlaybackState } from './state.ts';

/** A player is still pressing buttons as a game ends, and should get to see why it did. */
const GAME_OVER_GRACE_MS = 600;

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
  const { watching, rewound, standing } = state.report;
  const [paused, inPast] = [isPaused(state), isInPast(state)];
  if (state.phase === 'rewinding' || isReplaying(state)) return null;
  if (isFinished(state)) return isGameOver(state) ? 'Play again' : 'Run again';
  if (isGameOver(state) && (!paused || rewound || watching)) return 'Play again';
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
  stoppedForMs: number,
): ButtonAction | undefined {
  const { watching, rewound } = state.report;
  const isConfirm = confirms(button);
  if (isFinished(state)) {
    // A direction may be held ready for a rewind.
    if (!isConfirm) return watching ? undefined : control;
    return button === 'start' || stoppedForMs > GAME_OVER_GRACE_MS ? 'retry' : undefined;
  }
  // A game does not say whether it begins anew from here, so a fair score takes a new run.
  if (isGameOver(state) && isConfirm && (rewound || watching)) return 'retry';
  if (isConfirm && (isPaused(state) || watching)) return 'togglePause';
  if (isPaused(state) && !isPausedReplay(state)) return undefined;
  return control ?? (button === 'start' ? 'togglePause' : undefined);
}

export function confirms(button: Button | undefined): boolean {
  return button === 'start' || button === 'a';
}

function isGameOver({ report: { standing } }: PlaybackState): boolean {
  return standing?.phase === 'won' || standing?.phase === 'lost';
}
