/** The policies of a `KeyQueue`. Stored replays depend on each, so add one and change none. */

export interface KeyPolicy {
  /**
   * What the program must see before a change is made: nothing, that key's last change, or that
   * and every earlier press too.
   */
  readonly waitsFor: 'nothing' | 'ownKey' | 'everyPress';
  /** What becomes of a press of a key that is already held, as key repeat sends. */
  readonly repeat: 'ignore' | 'press' | 'releaseFirst';
  /** How many changes may wait. */
  readonly capacity: number;
  /** With no room, a press and its release are ignored, or the keys jump to what is held later. */
  readonly whenFull: 'ignorePress' | 'catchUp';
  readonly timing?: {
    /** How long a key stays down after the program has seen it. */
    readonly holdMs: number;
    /** How long after a release the next press comes. */
    readonly gapMs: number;
    /** How long a change waits for a program that does not look. */
    readonly timeoutMs: number;
  };
}

/**
 * For firmware that polls switches or a pad at its own pace. A tap outlasts the usual debouncing,
 * and few changes wait, so that none acts long after it was made. New boards should use this one.
 */
export const DEBOUNCED: KeyPolicy = {
  waitsFor: 'ownKey',
  repeat: 'ignore',
  capacity: 6,
  whenFull: 'ignorePress',
  timing: { holdMs: 60, gapMs: 25, timeoutMs: 1500 },
};

/** For a pad that is read once a frame. Each read sees one new press, so presses keep their order. */
export const ONE_PRESS_A_READ: KeyPolicy = {
  waitsFor: 'everyPress',
  repeat: 'releaseFirst',
  capacity: 32,
  whenFull: 'catchUp',
};

/** For hardware with edge flags. Changes act at once, and `PRESSED` and `RELEASED` keep the tap. */
export const EDGE_FLAGS: KeyPolicy = {
  waitsFor: 'nothing',
  repeat: 'press',
  capacity: 0,
  whenFull: 'catchUp',
};

/** For a keyboard that reports presses alone. Its board takes each with `next`. */
export const TYPE_AHEAD: KeyPolicy = {
  waitsFor: 'everyPress',
  repeat: 'press',
  capacity: 8,
  whenFull: 'catchUp',
};
