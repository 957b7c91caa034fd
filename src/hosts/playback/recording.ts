import type { Diagnostic } from '../../core/diagnostic.ts';
import type { Timeline } from '../../core/timeline.ts';
import { ENDED_DIFFERENTLY, hashEnd, type Replay } from '../../load/replay.ts';

/**
 * The input that a run came with, from a replay or from the run before a reload. The run follows it
 * until the player takes over.
 */
export class Recording {
  /** The replay being watched. */
  replay: Replay | undefined;
  /** Says so, if the replay did not end as it was recorded. */
  diagnostics: readonly Diagnostic[] = [];
  readonly #timeline: Timeline;
  #hasInput: boolean;

  constructor(timeline: Timeline, replay: Replay | undefined) {
    this.#timeline = timeline;
    this.replay = replay;
    this.#hasInput = timeline.end > 0;
  }

  get isFollowed(): boolean {
    return this.replay !== undefined || this.#hasInput;
  }

  get isPastReplayEnd(): boolean {
    return this.replay !== undefined && this.#timeline.machine.now > this.replay.inputLog.end;
  }

  /** Compares a replay that has come to its end with how it ended when it was recorded. */
  checkEnd(): void {
    const { machine, inPast } = this.#timeline;
    if (!this.replay || inPast) return;
    this.diagnostics = hashEnd(machine) === this.replay.hash ? [] : [ENDED_DIFFERENTLY];
  }

  /** Leaves the run to the player, and releases any keys that the recording left down. */
  stopFollowing(): void {
    if (this.#hasInput) this.#timeline.releaseAll();
    this.#hasInput = false;
    this.replay = undefined;
  }
}
