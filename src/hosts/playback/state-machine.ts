/**
 * This folder plays a program for a person, in the page or the terminal. The state machine here
 * decides which run is current and whether it runs. It is pure: a state and an event go in, and a
 * state and effects come out. `controller.ts` connects it to a host.
 */
import type { PlaybackEvent } from './events.ts';
import * as live from './live.ts';
import * as loading from './loading.ts';
import { isLive, type Phase, type PlaybackState } from './state.ts';
import { andThen, type Handler, type Transition } from './transition.ts';

type Row = { readonly [Type in PlaybackEvent['type']]?: Handler<Type> };

const OPEN: Row = {
  restart: loading.restart,
  close: (state) => [{ ...state, phase: 'closed' }],
};

const LOADING: Row = {
  ...OPEN,
  pause: (state) => loading.planPause(state, true),
  resume: (state) => loading.planPause(state, false),
  move: loading.planMove,
};

const LIVE: Row = {
  ...OPEN,
  reload: loading.reload,
  away: live.autoPause,
  rewind: live.rewind,
  seek: live.seek,
  move: live.step,
  input: live.inputWhileStill,
  tick: live.continueSeek,
  frame: (state, { frame }) => live.showFrame({ ...state, awaiting: null, stuck: false }, frame),
  refreshed: (state, { frame }) => live.showFrame(state, frame),
  moved: (state) => [{ ...state, awaiting: null }],
  stuck: (state) => [{ ...state, stuck: true }],
  failed: loading.fail,
};

/** What each event does in each phase. An event that a row does not list is ignored. */
const TABLE: Readonly<Record<Phase, Row>> = {
  // A second reload needs no entry, since the start that is coming takes the latest program.
  bookmarking: {
    ...LOADING,
    bookmarked: (state, { bookmark }) => loading.resumeFrom(state, bookmark),
    stuck: (state) => loading.resumeFrom({ ...state, stuck: true }, undefined),
    failed: (state) => loading.resumeFrom(state, undefined),
  },
  starting: {
    ...LOADING,
    open: (state, { atMs }) => loading.start(state, { ...state.plan, atMs }),
    reload: (state) => loading.start(state, { ...state.plan, afresh: true }),
    input: loading.keepInput,
    started: loading.begin,
    failed: loading.fail,
    stuck: (state) => [{ ...state, stuck: true }],
  },
  failed: { ...OPEN, reload: loading.reloadAfterFailure },
  playing: {
    ...LIVE,
    pause: live.pause,
    elapsed: live.passTime,
    tick: live.playFrame,
    input: live.input,
  },
  paused: { ...LIVE, resume: live.resume },
  rewinding: {
    ...LIVE,
    pause: (state) => [{ ...state, pausedMeanwhile: true }],
    resume: (state) => [{ ...state, pausedMeanwhile: false }],
    away: live.pause,
    endRewind: live.endRewind,
    elapsed: live.oweTime,
    tick: live.rewindFrame,
  },
  stepping: { ...LIVE, pause: live.pause, resume: live.resume, moved: live.endMove },
  closed: {},
};

export function transition(state: PlaybackState, event: PlaybackEvent): Transition {
  const handler = TABLE[state.phase][event.type] as Handler<PlaybackEvent['type']> | undefined;
  const isStale = 'run' in event && event.run !== state.run;
  if (!handler || isStale) return [state];
  return andThen(handler(state, event), (next) => (isLive(next) ? live.sendPending(next) : [next]));
}
