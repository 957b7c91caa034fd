/** A value in round 1, the change that each later round brings, and where the change stops. */
export interface Ramp {
  readonly first: number;
  readonly change: number;
  readonly limit: number;
}

export function inRound({ first, change, limit }: Ramp, round: number): number {
  const value = first + change * (round - 1);
  return change < 0 ? Math.max(value, limit) : Math.min(value, limit);
}

function steady(value: number): Ramp {
  return { first: value, change: 0, limit: value };
}

export interface SpiderTuning {
  /** The time from one spider's going to the next one's coming. */
  readonly restMs: Ramp;
  readonly stepMs: Ramp;
}

/** All that sets one mode apart from another. */
export interface Tuning {
  readonly length: Ramp;
  /** The time that a centipede takes to move one cell. */
  readonly stepMs: Ramp;
  /** The time that a shot takes to climb one cell. */
  readonly shotMs: Ramp;
  readonly maxShots: number;
  readonly firstMushrooms: number;
  /** The mushrooms that each later round adds. */
  readonly moreMushrooms: number;
  /** A later round adds more than that, if it takes more to bring the field up to this many. */
  readonly fewestMushrooms: Ramp;
  readonly spider: SpiderTuning | null;
  /** Adds what the assignment lacks: a pulse, tunes in place of chords and a closing picture. */
  readonly hasArcadeEffects: boolean;
}

const CLASSIC_STEP_MS: Ramp = { first: 200, change: -20, limit: 20 };

export const MODES: Readonly<Record<string, Tuning>> = {
  classic: {
    length: steady(10),
    stepMs: CLASSIC_STEP_MS,
    shotMs: CLASSIC_STEP_MS,
    maxShots: 2,
    firstMushrooms: 10,
    moreMushrooms: 5,
    fewestMushrooms: steady(0),
    spider: null,
    hasArcadeEffects: false,
  },
  arcade: {
    length: { first: 30, change: 2, limit: 50 },
    stepMs: { first: 60, change: -3, limit: 20 },
    shotMs: steady(10),
    maxShots: 4,
    firstMushrooms: 150,
    moreMushrooms: 10,
    fewestMushrooms: { first: 140, change: 8, limit: 300 },
    spider: {
      restMs: { first: 12_000, change: -1500, limit: 2000 },
      stepMs: { first: 120, change: -10, limit: 40 },
    },
    hasArcadeEffects: true,
  },
};
