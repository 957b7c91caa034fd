import type { Standing } from '../../core/machine.ts';
import { type SettingInForce, type SettingValues, valuesOf } from '../../core/settings.ts';
import type { Timeline } from '../../core/timeline.ts';

/** A game starts with the stored score as its setting `best`, unless a replay sets that. */
export function valuesWithBest(settings: readonly SettingInForce[], best: number): SettingValues {
  const takesBest = settings.some(({ name, source }) => name === 'best' && source !== 'user');
  return { ...valuesOf(settings), ...(takesBest && { best }) };
}

/**
 * Decides which games of a run count towards the best score. It tells the machine too, so that a
 * best score in the picture is the one that the host shows.
 */
export class FairPlay {
  /** The best score that was fairly made. */
  best: number;
  /** The game under way was rewound, taken over or edited. */
  rewound: boolean;
  /** Some game of the run was. */
  everRewound: boolean;
  readonly #timeline: Timeline;
  /** A best score that the game was given or reached unfairly, and may still hold a copy of. */
  #unearned: number;
  #rewoundGame: Standing['game'];

  constructor(timeline: Timeline, best: number, rewound: boolean) {
    this.#timeline = timeline;
    this.best = best;
    this.rewound = rewound;
    this.everRewound = rewound;
    this.#unearned = timeline.machine.standing?.best ?? 0;
  }

  /** Play is going on from a moment that the player did not reach by playing. */
  markRewound(): void {
    const { standing } = this.#timeline.machine;
    this.#rewoundGame = standing?.game;
    this.#setRewound(standing?.phase !== 'title');
  }

  /** To be called after the player's own play. A title screen or a new game starts afresh. */
  played(): void {
    const { standing } = this.#timeline.machine;
    if (!standing) return;
    if (!this.rewound) {
      const isEarned = standing.best !== this.#unearned || standing.score === standing.best;
      if (isEarned) this.best = Math.max(this.best, standing.best);
    } else if (standing.phase === 'title' || standing.game !== this.#rewoundGame) {
      this.#setRewound(false);
    }
  }

  #setRewound(rewound: boolean): void {
    const { machine } = this.#timeline;
    this.rewound = rewound;
    this.everRewound ||= rewound;
    if (!machine.standing) return;
    this.#unearned = machine.standing.best;
    this.#timeline.input({ type: 'best', score: this.best, counts: !rewound });
  }
}
