/** The playback state: which run is current and whether it is running. It is plain data. */
import type { Input } from '../../core/input.ts';
import { hasStopped } from '../../core/machine.ts';
import type { Move } from '../../debug/api.ts';
import type { Seek } from './commands.ts';
import type { RunReport } from './frame.ts';
import type { Bookmark } from './launch.ts';

/** A game's ending plays for this long, and then the clock stops until there is input. */
const GAME_OVER_MS = 2000;

export type Phase =
  /** A reload is asking the old run for its input and its moment. */
  | 'bookmarking'
  | 'starting'
  /** The program did not start, or the emulator threw an error. */
  | 'failed'
  | 'playing'
  | 'paused'
  | 'rewinding'
  /** The debugger has moves to make. */
  | 'stepping'
  | 'closed';

/** Whether a new run begins paused. `inPlay` pauses only a game that is under way. */
export type PauseRule = 'never' | 'inPlay' | 'always';

/** How the run that is being loaded is to begin. */
export interface StartPlan {
  /** Start a run of the player's own, although a replay was opened. */
  readonly afresh: boolean;
  readonly pause: PauseRule;
  /** Follow the old run's input up to its moment. */
  readonly resume?: Bookmark;
  /** Begin paused at this moment. */
  readonly atMs?: number;
  readonly skipTitle?: boolean;
}

export interface PlaybackState {
  readonly phase: Phase;
  /** Counts the starts. Every reply names its run, and one from any other run is ignored. */
  readonly run: number;
  /** The latest frame's account of the run. While loading, it is still the old run's. */
  readonly report: RunReport;
  /** Whether the run is to be paused once the loading or rewinding under way has ended. */
  readonly pausedMeanwhile: boolean;
  /** A held rewind goes back as time passes. Otherwise it waits for its next step. */
  readonly rewindHeld: boolean;
  /** The program has not answered for a while. */
  readonly stuck: boolean;
  /** Wall time that has passed and has not been played yet. */
  readonly owedMs: number;
  /** The time played since a finished game began to wait for a press, or since its last input. */
  readonly waitedMs: number;

  /** The request that the run has yet to answer. Later ones wait in the `pending` fields. */
  readonly awaiting: 'frame' | Move | null;
  readonly pendingSeek: Seek | null;
  readonly pendingResume: boolean;
  readonly pendingMoves: readonly Move[];
  /** Input that came while the run was starting. */
  readonly pendingInputs: readonly Input[];

  readonly plan: StartPlan;
  /** The latest reload's plan. If that version fails or hangs, the next one follows this plan. */
  readonly lastReload: StartPlan | null;
}

export const NO_REPORT: RunReport = {
  timeMs: 0,
  endMs: 0,
  status: 'running',
  standing: null,
  hasPicture: false,
  seeking: false,
  halted: false,
  watching: false,
  rewound: false,
};

/** Before the first `open` event. */
export const INITIAL_STATE: PlaybackState = {
  phase: 'starting',
  run: 0,
  report: NO_REPORT,
  pausedMeanwhile: false,
  rewindHeld: false,
  stuck: false,
  owedMs: 0,
  waitedMs: 0,
  awaiting: null,
  pendingSeek: null,
  pendingResume: false,
  pendingMoves: [],
  pendingInputs: [],
  plan: { afresh: false, pause: 'never' },
  lastReload: null,
};

export function isLoading({ phase }: PlaybackState): boolean {
  return phase === 'bookmarking' || phase === 'starting';
}

/** Whether there is a run that can be played, moved and inspected. */
export function isLive({ phase }: PlaybackState): boolean {
  return phase === 'playing' || phase === 'paused' || phase === 'rewinding' || phase === 'stepping';
}

export function isPaused(state: PlaybackState): boolean {
  if (isLoading(state) || state.phase === 'rewinding') return state.pausedMeanwhile;
  return state.phase === 'paused' || state.phase === 'stepping';
}

export function isInPast({ report }: PlaybackState): boolean {
  return report.timeMs < report.endMs;
}

/** Whether a game is under way, which a pause would protect. */
export function isInPlay({ report }: PlaybackState): boolean {
  const isPlaying = (report.standing?.phase ?? 'playing') === 'playing';
  return report.hasPicture && isPlaying && !hasStopped(report);
}

/** Whether the program can go no further from here, so that Start begins a new run. */
export function isFinished({ phase, report, stuck }: PlaybackState): boolean {
  return phase === 'failed' || stuck || hasStopped(report);
}

/** Whether a replay is paused short of its end, where a press takes it over. */
export function isPausedReplay(state: PlaybackState): boolean {
  return state.phase === 'paused' && state.report.watching && isInPast(state);
}

/** Whether a press of a control would reach the machine, now or once a start or rewind has ended. */
export function takesPresses(state: PlaybackState): boolean {
  if (state.phase === 'starting' || state.phase === 'rewinding') return !isPaused(state);
  return state.phase === 'playing' || isPausedReplay(state);
}

/** Whether a game is over, and only a press begins another. */
export function awaitsPress(state: PlaybackState): boolean {
  return state.report.standing?.awaitsPress === true && !isInPast(state);
}

export function hasPlayedEnding(state: PlaybackState): boolean {
  return awaitsPress(state) && state.waitedMs >= GAME_OVER_MS;
}

/** Whether `elapsed` and `tick` have anything to do. If not, a host sleeps until another event. */
export function needsClock(state: PlaybackState): boolean {
  const { phase, report, owedMs } = state;
  if (phase === 'rewinding') return true;
  if (!isLive(state)) return false;
  if (report.seeking) return true;
  // After a breakpoint, it takes a frame to learn that the run is no longer halted.
  const isAtRest = hasPlayedEnding(state) && owedMs === 0 && !report.halted;
  return phase === 'playing' && !hasStopped(report) && !isAtRest;
}
