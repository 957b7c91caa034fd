/** The transitions of a run that has started: playing, pausing, rewinding and stepping. */
import { hasStopped } from '../../core/machine.ts';
import type { Move } from '../../debug/api.ts';
import type { Command } from './commands.ts';
import type { PlaybackEffect } from './events.ts';
import { type Frame, reportOf } from './frame.ts';
import {
  awaitsPress,
  hasPlayedEnding,
  isInPast,
  isInPlay,
  isPaused,
  isPausedReplay,
  type Phase,
  type PlaybackState,
} from './state.ts';
import { andThen, command, type EventOf, type Transition } from './transition.ts';

const REWIND_SPEED = 2;
/** A run that has fallen behind the wall clock catches up by at most this much. */
const MAX_OWED_MS = 250;
/** More moves than this come from a key that is held down, and are dropped. */
const MAX_PENDING_MOVES = 3;

const RELEASE = command({ type: 'releaseAll' });

/** Changes phase, and drops what belonged to the old one: owed time and the debugger's moves. */
function enter(state: PlaybackState, phase: Phase, ...effects: PlaybackEffect[]): Transition {
  const next = { ...state, phase, owedMs: 0, pendingResume: false, pendingMoves: [] };
  const isMoving = state.phase === 'stepping' && state.awaiting && state.awaiting !== 'frame';
  return isMoving ? [next, { type: 'cancelMove' }, ...effects] : [next, ...effects];
}

export function pause(state: PlaybackState): Transition {
  return enter(state, 'paused', RELEASE);
}

export function resume(state: PlaybackState): Transition {
  return andThen(enter(state, 'playing'), (next) => [{ ...next, pendingResume: true }]);
}

/** Releases every control, and pauses if a game is under way. */
export function autoPause(state: PlaybackState): Transition {
  return state.phase === 'playing' && isInPlay(state) ? pause(state) : [state, RELEASE];
}

export function seek(state: PlaybackState, { ms }: { readonly ms: number }): Transition {
  return pause({ ...state, pendingSeek: { type: 'seek', ms } });
}

export function rewind(state: PlaybackState, { stepMs }: EventOf<'rewind'>): Transition {
  const next: PlaybackState = {
    ...state,
    pausedMeanwhile: isPaused(state),
    rewindHeld: stepMs === undefined,
    pendingSeek: stepMs === undefined ? state.pendingSeek : { type: 'rewind', ms: stepMs },
  };
  return state.phase === 'rewinding' ? [next] : enter(next, 'rewinding', RELEASE);
}

export function endRewind(state: PlaybackState): Transition {
  return state.pausedMeanwhile ? enter(state, 'paused') : resume(state);
}

export function queueMove(state: PlaybackState, move: Move): PlaybackState {
  const { pendingMoves } = state;
  const last = pendingMoves.at(-1);
  // A second Run, asked for before the first has begun, would pass a breakpoint unseen.
  if (isRun(last) && isRun(move)) {
    return { ...state, pendingMoves: pendingMoves.with(-1, last.afterReplay ? last : move) };
  }
  return { ...state, pendingMoves: [...pendingMoves, move].slice(0, MAX_PENDING_MOVES) };
}

/** Whether a move is the toolbar's Run, which goes forwards to the next breakpoint. */
export function isRun(move: Move | undefined): move is Extract<Move, { to: 'breakpoint' }> {
  return move?.to === 'breakpoint' && !move.back;
}

export function step(state: PlaybackState, { move }: EventOf<'move'>): Transition {
  if (state.phase === 'stepping') return [queueMove(state, move)];
  const entered = enter(state, 'stepping', ...(isPaused(state) ? [] : [RELEASE]));
  return andThen(entered, (next) => [queueMove(next, move)]);
}

export function endMove(state: PlaybackState, { reason }: EventOf<'moved'>): Transition {
  const next = { ...state, awaiting: null };
  // The move goes on at playing speed, and a halted frame will say when it has ended.
  if (reason === 'running') return enter(next, 'playing');
  // Steps that were meant to start from a line make no sense if that line was not found.
  const isLost = reason === 'nowhere' && isReturnToLine(state.awaiting);
  return isLost || next.pendingMoves.length === 0 ? enter(next, 'paused') : [next];
}

export function isReturnToLine(request: PlaybackState['awaiting'] | undefined): request is Move {
  return typeof request === 'object' && request?.to === 'nearest';
}

/** Wall time since the last frame is played first, so that a press keeps its exact moment. */
export function input(state: PlaybackState, { input }: EventOf<'input'>): Transition {
  const next = { ...state, owedMs: 0, waitedMs: 0 };
  return [next, command({ type: 'input', afterMs: state.owedMs, input })];
}

/**
 * A machine that is not playing takes no presses or pointer input. Typed text resumes it, and so
 * does a press that takes over a replay.
 */
export function inputWhileStill(state: PlaybackState, event: EventOf<'input'>): Transition {
  const { type } = event.input;
  if (state.phase === 'rewinding') return [state];
  if (type === 'text' || (type === 'press' && isPausedReplay(state))) {
    return andThen(resume(state), (next) => input(next, event));
  }
  return type === 'press' || type === 'pointer' ? [state] : input(state, event);
}

export function oweTime(state: PlaybackState, { ms }: EventOf<'elapsed'>): Transition {
  return [{ ...state, owedMs: Math.min(MAX_OWED_MS, state.owedMs + ms) }];
}

export function passTime(state: PlaybackState, event: EventOf<'elapsed'>): Transition {
  if (hasPlayedEnding(state)) return [state];
  const waitedMs = awaitsPress(state) ? state.waitedMs + event.ms : 0;
  return oweTime({ ...state, waitedMs }, event);
}

export function playFrame(state: PlaybackState): Transition {
  if (hasStopped(state.report)) return continueSeek(state);
  return requestFrame(state, { type: 'advance', ms: state.owedMs });
}

export function rewindFrame(state: PlaybackState): Transition {
  if (!state.rewindHeld) return continueSeek(state);
  return requestFrame(state, { type: 'rewind', ms: REWIND_SPEED * state.owedMs });
}

/** A long seek takes many frames, and goes on whether or not the run is playing. */
export function continueSeek(state: PlaybackState): Transition {
  return state.report.seeking ? requestFrame(state, { type: 'advance', ms: 0 }) : [state];
}

function requestFrame(state: PlaybackState, request: Command): Transition {
  return state.awaiting ? [state] : [{ ...state, awaiting: 'frame', owedMs: 0 }, command(request)];
}

export function showFrame(state: PlaybackState, frame: Frame): Transition {
  const next = { ...state, report: reportOf(frame) };
  const show: PlaybackEffect = { type: 'show', update: { type: 'frame', frame } };
  // A replay pauses at its end, where the watcher may take over.
  const isReplayOver = frame.watching && !isInPast(next) && !hasStopped(frame);
  if (!frame.halted && !isReplayOver) return [next, show];
  if (next.phase === 'playing') return enter(next, 'paused', show);
  return [{ ...next, pausedMeanwhile: true }, show];
}

/**
 * Runs after every transition. It sends the next waiting request, once the run has answered the
 * last.
 */
export function sendPending(state: PlaybackState): Transition {
  const { awaiting, pendingSeek, pendingResume, pendingMoves, report } = state;
  if (awaiting) return [state];
  if (pendingSeek) return requestFrame({ ...state, pendingSeek: null }, pendingSeek);
  if (report.seeking) return [state];
  if (pendingResume) {
    // Resuming in the past plays on from there, unless a replay is being watched.
    const type = report.watching ? 'resume' : 'playOn';
    return [{ ...state, pendingResume: false }, command({ type })];
  }
  const [move, ...later] = pendingMoves;
  if (!move) return [state];
  return [
    { ...state, awaiting: move, pendingMoves: later },
    { type: 'move', move },
  ];
}
