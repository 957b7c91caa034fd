/**
 * Persistence of vision: turns the time for which each LED was lit, frame by frame, into the steady
 * brightness that an eye sees. A scanned LED is lit for a small part of the time, so brightness is
 * relative to the brightest LED.
 */

/** The levels of brightness. After DARK they grow dimmer: full, half, a quarter and faint. */
export const DARK = 0;
export const FULL = 1;
export const LEVELS = 5;

/** The least share of the brightest LED's time, out of 255, for full, half and a quarter. */
const THRESHOLDS = [0, 158, 82, 34, 0];
/** A share must pass a threshold by this factor to change a level. */
const HYSTERESIS = 1.15;
/** An LED with less of the brightest one's time is a ghost, from lines that change one by one. */
const GHOST_SHARE = 0.035;
/** An LED that is lit for longer than a scanned one does not hide its neighbours. */
const SCANNED_DUTY = 1 / 4;
/** A frame whose brightest LED is lit for less of it than this holds nothing but ghosts. */
const LEAST_DUTY = 1 / 200;
/** How many frames are remembered. */
const FRAMES = 8;
/** An LED whose share jumps up this often in those frames is being dimmed by skipping scans. */
const DITHER_JUMPS = 2;
/** Such an LED stays lit through a gap of this length. A longer one is a blink. */
const GAP_MS = 45;

export class Persistence {
  readonly levels: Uint8Array;
  /** For each LED, its share in each remembered frame. */
  private readonly shares: Uint8Array;
  /** For each LED, a bit for each remembered frame in which it was lit. Bit 0 is the latest. */
  private readonly litIn: Uint8Array;
  private latest = 0;
  readonly #gapTicks: number;

  constructor(count: number, ticksPerSecond: number) {
    this.levels = new Uint8Array(count);
    this.shares = new Uint8Array(count * FRAMES);
    this.litIn = new Uint8Array(count);
    this.#gapTicks = (GAP_MS * ticksPerSecond) / 1000;
  }

  /** Takes each LED's lit ticks in a frame of this length. Says whether any level changed. */
  addFrame(exposure: Int32Array, ticks: number): boolean {
    const { levels, shares, litIn } = this;
    let brightest = ticks * LEAST_DUTY;
    for (let led = 0; led < exposure.length; led++) brightest = Math.max(brightest, exposure[led]);
    this.latest = (this.latest + 1) % FRAMES;
    const withinGap = (2 << Math.min(FRAMES - 1, Math.floor(this.#gapTicks / ticks))) - 1;
    const ghost = GHOST_SHARE * Math.min(brightest, ticks * SCANNED_DUTY);
    let changed = false;
    for (let led = 0; led < exposure.length; led++) {
      const isLit = exposure[led] >= ghost;
      if (!isLit && litIn[led] === 0) continue;
      shares[led * FRAMES + this.latest] = isLit ? Math.ceil((255 * exposure[led]) / brightest) : 0;
      litIn[led] = (litIn[led] << 1) | Number(isLit);
      const level = levelOf(litIn[led] & withinGap ? this.#steadyShare(led) : 0, levels[led]);
      changed ||= level !== levels[led];
      levels[led] = level;
    }
    return changed;
  }

  #steadyShare(led: number): number {
    let [sum, jumps] = [0, 0];
    for (let age = 0; age < FRAMES; age++) {
      const share = this.#share(led, age);
      sum += share;
      const rises = age < FRAMES - 2 && share > 1.4 * this.#share(led, age + 1);
      if (rises && this.#share(led, age + 1) <= this.#share(led, age + 2)) jumps++;
    }
    const now = this.#share(led, 0);
    if (jumps >= DITHER_JUMPS) return sum / FRAMES;
    // One frame alone may be dimmer: the LED has just come on, or the scan paused on another line.
    return now && Math.max(now, this.#share(led, 1));
  }

  #share(led: number, age: number): number {
    return this.shares[led * FRAMES + ((this.latest + FRAMES - age) % FRAMES)];
  }
}

function levelOf(share: number, was: number): number {
  if (share === 0) return DARK;
  const mayStay =
    was !== DARK &&
    share * HYSTERESIS >= THRESHOLDS[was] &&
    (was === FULL || share < THRESHOLDS[was - 1] * HYSTERESIS);
  if (mayStay) return was;
  let level = FULL;
  while (share < THRESHOLDS[level]) level++;
  return level;
}
