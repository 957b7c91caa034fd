/** The transitions that replace one run with another: start, restart, reload and failure. */
import type { Input } from '../../core/input.ts';
import { hasStopped } from '../../core/machine.ts';
import type { Move } from '../../debug/api.ts';
import { reportOf } from './frame.ts';
import type { Bookmark, Started } from './launch.ts';
import { isReturnToLine, isRun, queueMove, seek } from './live.ts';
import {
  INITIAL_STATE,
  isInPlay,
  isPaused,
  type PauseRule,
  type PlaybackState,
  type StartPlan,
  takesPresses,
} from './state.ts';
import { andThen, command, type EventOf, type Transition } from './transition.ts';

/** Starts the next run. From here on, the old run's replies are ignored. */
export function start(state: PlaybackState, plan: StartPlan): Transition {
  const { run, report, pendingMoves, lastReload } = state;
  const pausedMeanwhile = isPaused(state);
  const abandon = state.stuck || state.phase === 'starting';
  return [
    { ...INITIAL_STATE, run: run + 1, report, pausedMeanwhile, pendingMoves, plan, lastReload },
    { type: 'start', afresh: plan.afresh, resume: plan.resume, abandon },
  ];
}

export function restart(state: PlaybackState, event: EventOf<'restart'>): Transition {
  const { paused, skipTitle } = event;
  const plan: StartPlan = { afresh: true, pause: paused ? 'inPlay' : 'never', skipTitle };
  return start({ ...state, pendingMoves: [] }, plan);
}

export function reload(state: PlaybackState, event: EventOf<'reload'>): Transition {
  const { debugging, atMs, line } = event;
  const paused = isPaused(state);
  let pause: PauseRule = paused || hasStopped(state.report) ? 'inPlay' : 'never';
  if (paused && debugging) pause = 'always';

  // An earlier reload may still be seeking its line. If so, that line is the one to keep.
  const unfinished = [state.awaiting, ...state.pendingMoves].find(isReturnToLine);
  const returnToLine: Move | undefined = unfinished ?? (line && { to: 'nearest', line });
  const steps = state.pendingMoves.filter((move) => move !== unfinished);
  const pendingMoves = returnToLine ? [returnToLine, ...steps] : steps;
  return askForBookmark({ ...state, pendingMoves }, { afresh: true, pause, atMs });
}

export function reloadAfterFailure(state: PlaybackState): Transition {
  return askForBookmark(state, { afresh: true, pause: state.lastReload?.pause ?? 'never' });
}

function askForBookmark(state: PlaybackState, plan: StartPlan): Transition {
  return [
    { ...state, phase: 'bookmarking', pausedMeanwhile: isPaused(state), plan },
    { type: 'bookmark' },
  ];
}

/** Without a bookmark, the old run has failed or hung, and the last reload's bookmark is used. */
export function resumeFrom(state: PlaybackState, bookmark: Bookmark | undefined): Transition {
  const { atMs, pause } = state.plan;
  const known = bookmark ?? state.lastReload?.resume;
  const resume = known && { ...known, ms: atMs ?? known.ms };
  const plan: StartPlan = { afresh: true, pause: atMs === undefined ? pause : 'always', resume };
  return start({ ...state, lastReload: plan }, plan);
}

export function planPause(state: PlaybackState, paused: boolean): Transition {
  const plan: StartPlan = { ...state.plan, pause: paused ? 'always' : 'never' };
  const pendingMoves = paused ? state.pendingMoves.filter(isReturnToLine) : [];
  return [{ ...state, pausedMeanwhile: paused, pendingMoves, plan }];
}

/** A move that is asked for while loading is made in the new run. */
export function planMove(state: PlaybackState, { move }: EventOf<'move'>): Transition {
  return [{ ...queueMove(state, move), pausedMeanwhile: true }];
}

export function keepInput(state: PlaybackState, { input }: EventOf<'input'>): Transition {
  return [
    takesPresses(state) ? { ...state, pendingInputs: [...state.pendingInputs, input] } : state,
  ];
}

export function begin(state: PlaybackState, event: EventOf<'started'>): Transition {
  const { started } = event;
  const { plan, pendingMoves, pendingInputs } = state;
  const [first] = pendingMoves;
  // A move passes a breakpoint on the instruction that it starts from, and plain play does not.
  if (isRun(first) && plan.afresh && !plan.resume) {
    return begin({ ...state, pendingMoves: [], plan: { ...plan, pause: 'never' } }, event);
  }
  const next: PlaybackState = {
    ...state,
    report: reportOf(started.frame),
    stuck: false,
    pendingInputs: [],
    lastReload: plan.resume ? state.lastReload : null,
  };
  // A game resumes at the same moment. Any other program restarts, so that no breakpoint is passed
  // unseen, and so does a game that would now end before that moment.
  const goesOn = next.report.hasPicture && !hasStopped(next.report);
  if (plan.resume && !goesOn && first && isForward(first)) {
    const steps = isRun(first) ? [] : pendingMoves;
    return start({ ...next, pendingMoves: steps }, { afresh: true, pause: 'never' });
  }
  const pauses = { never: false, inPlay: isInPlay(next), always: !hasStopped(next.report) };
  return andThen([next, { type: 'show', update: { type: 'started', started } }], () => {
    if (plan.atMs !== undefined) return seek({ ...next, phase: 'paused' }, { ms: plan.atMs });
    if (pendingMoves.length > 0) return [{ ...next, phase: 'stepping' }];
    if (pauses[plan.pause]) return [{ ...next, phase: 'paused' }];
    const inputs = [...(plan.skipTitle ? skipTitle(started) : []), ...pendingInputs];
    const sent = inputs.map((input) => command({ type: 'input', afterMs: 0, input }));
    return [{ ...next, phase: 'playing' }, ...sent];
  });
}

function isForward(move: Move): boolean {
  return ['into', 'over', 'out', 'breakpoint'].includes(move.to) && !('back' in move && move.back);
}

function skipTitle({ frame, controls }: Started): Input[] {
  const control = controls.find(({ button }) => button === 'start')?.name;
  if (!control || frame.standing?.phase !== 'title') return [];
  return [
    { type: 'press', control },
    { type: 'release', control },
  ];
}

export function fail(
  { run, lastReload }: PlaybackState,
  { failed }: EventOf<'failed'>,
): Transition {
  return [
    { ...INITIAL_STATE, phase: 'failed', run, lastReload },
    { type: 'show', update: { type: 'failed', failed } },
  ];
}
