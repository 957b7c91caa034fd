/** What goes into the playback state machine, and what comes out of it. */
import type { Input } from '../../core/input.ts';
import type { Move, SourceLine, Stop } from '../../debug/api.ts';
import type { Command } from './commands.ts';
import type { Frame } from './frame.ts';
import type { Bookmark, Failed, Started } from './launch.ts';

/**
 * What the user and the clock do. None carries a program: a host starts the latest one that it
 * has, so no order of events can bring old code back.
 */
export type PlaybackAction =
  /** The first start. A replay may be opened at a moment. */
  | { readonly type: 'open'; readonly atMs?: number }
  /** Starts a run of the player's own from the beginning. */
  | { readonly type: 'restart'; readonly paused?: boolean; readonly skipTitle?: boolean }
  /** Starts again, and follows the same input to the same moment. */
  | {
      readonly type: 'reload';
      /** A debugger stays paused in any program, whereas a player pauses only a game. */
      readonly debugging?: boolean;
      /** Go to this moment instead, and pause there. */
      readonly atMs?: number;
      /** Then stop where this line runs nearest to that moment. */
      readonly line?: SourceLine;
    }
  | { readonly type: 'pause' }
  | { readonly type: 'resume' }
  /** The player has turned to something else, such as another window or a dialog. */
  | { readonly type: 'away' }
  /** Goes back by `stepMs` or, without it, for as long as the rewind lasts. */
  | { readonly type: 'rewind'; readonly stepMs?: number }
  | { readonly type: 'endRewind' }
  | { readonly type: 'seek'; readonly ms: number }
  | { readonly type: 'move'; readonly move: Move }
  | { readonly type: 'input'; readonly input: Input }
  | { readonly type: 'elapsed'; readonly ms: number }
  /** The host is ready to draw another frame. */
  | { readonly type: 'tick' }
  | { readonly type: 'close' };

/** A host's answers to effects. They may come at any time, or never. */
export type Reply =
  | { readonly type: 'bookmarked'; readonly bookmark: Bookmark | undefined }
  | { readonly type: 'started'; readonly started: Started }
  | { readonly type: 'failed'; readonly failed: Failed }
  | { readonly type: 'frame'; readonly frame: Frame }
  /** A frame that no effect asked for: the debugger has moved or edited the machine. */
  | { readonly type: 'refreshed'; readonly frame: Frame }
  | { readonly type: 'moved'; readonly reason: Stop['reason'] }
  /** The answer is overdue. */
  | { readonly type: 'stuck' };

export type PlaybackEvent = PlaybackAction | (Reply & { readonly run: number });

/** What a host is to put on screen. Only replies that the state machine has accepted get here. */
export type Update = Extract<Reply, { type: 'started' | 'failed' | 'frame' }>;

/** What a host is to do with the current run. */
export type PlaybackRequest =
  /** Answered by `bookmarked`. */
  | { readonly type: 'bookmark' }
  /** Starts the latest program. Answered by `started` or `failed`. */
  | {
      readonly type: 'start';
      readonly afresh: boolean;
      readonly resume: Bookmark | undefined;
      /** The old run may still be busy, so its worker is not to be used again. */
      readonly abandon: boolean;
    }
  /** Answered by `frame`, if the command gives one. */
  | { readonly type: 'command'; readonly command: Command }
  /** Answered by `moved`, even if it is cancelled. */
  | { readonly type: 'move'; readonly move: Move }
  | { readonly type: 'cancelMove' };

export type PlaybackEffect = PlaybackRequest | { readonly type: 'show'; readonly update: Update };
