/**
 * LEDs at the crossings of rows and columns, which firmware lights a few at a time. An LED is lit
 * while its row and its column are both active.
 *
 * A window of fixed length beats against the scan, and flickers. So a frame is a whole number of
 * scans: it ends as one of the scanned lines, the anchor, is selected again. Only ticks decide that.
 */
import { Persistence } from './persistence.ts';

const SHORTEST_FRAME_MS = 1000 / 60;
/** The length of a frame while nothing is being scanned. */
const UNSCANNED_FRAME_MS = 30;
/** The anchor is waited for this long at first, and then for this many times the last frame. */
const LONGEST_FRAME_MS = 120;
/** A frame whose anchor does not come is ended after this many times the last one's length. */
const TIMEOUT_FRAMES = 2;
const NO_LINE = -1;

/** The rows or the columns. */
class Side {
  /** A bit for each line, in words of 32. */
  readonly active: Int32Array;
  /** How often in this frame each line became the only active one. */
  readonly selections: Int32Array;

  constructor(lines: number) {
    this.active = new Int32Array(Math.ceil(lines / 32));
    this.selections = new Int32Array(lines);
  }

  /** Takes the lines that are now active, and gives the one that this selects, if any. */
  set(lines: Int32Array): number {
    const { active } = this;
    let changed = 0;
    let count = 0;
    let line = 0;
    for (let word = 0; word < active.length; word++) {
      const bits = lines[word];
      changed |= bits ^ active[word];
      active[word] = bits;
      if (bits === 0) continue;
      count += bits & (bits - 1) ? 2 : 1;
      line = 32 * word + 31 - Math.clz32(bits);
    }
    if (changed === 0 || count !== 1) return NO_LINE;
    this.selections[line]++;
    return line;
  }

  get linesSelected(): number {
    return this.selections.reduce((lines, count) => lines + Math.sign(count), 0);
  }
}

export class ScannedLeds {
  private readonly rows: Side;
  private readonly columns: Side;
  private readonly eye: Persistence;
  /** The ticks for which each LED has been lit in this frame, up to `countedTo`. */
  private readonly exposure: Int32Array;
  private countedTo = 0;
  private frameStart = 0;
  private deadline: number;
  private anchor = NO_LINE;
  private anchorIsRow = true;
  /** This frame began with the anchor. */
  private isAligned = false;
  readonly #ticksPerMs: number;
  readonly #width: number;

  constructor(rows: number, columns: number, ticksPerSecond: number) {
    this.rows = new Side(rows);
    this.columns = new Side(columns);
    this.eye = new Persistence(rows * columns, ticksPerSecond);
    this.exposure = new Int32Array(rows * columns);
    this.#ticksPerMs = ticksPerSecond / 1000;
    this.#width = columns;
    this.deadline = UNSCANNED_FRAME_MS * this.#ticksPerMs;
  }

  /** Row by row, as of the last finished frame. */
  get levels(): Uint8Array {
    return this.eye.levels;
  }

  /** Whether current flows through an LED at this instant. */
  conducts(led: number): boolean {
    const [row, column] = [Math.floor(led / this.#width), led % this.#width];
    const { rows, columns } = this;
    return ((rows.active[row >> 5] >> row) & (columns.active[column >> 5] >> column) & 1) === 1;
  }

  /** Takes the lines that are active from now on. Says whether any level changed. */
  drive(rows: Int32Array, columns: Int32Array, now: number): boolean {
    this.#expose(now);
    const row = this.rows.set(rows);
    const column = this.columns.set(columns);
    if (this.anchor === NO_LINE || (this.anchorIsRow ? row : column) !== this.anchor) return false;
    if (this.isAligned) {
      const isLongEnough = now - this.frameStart >= SHORTEST_FRAME_MS * this.#ticksPerMs;
      return isLongEnough && this.#endFrame(now, true);
    }
    this.isAligned = true;
    this.#startFrame(now, LONGEST_FRAME_MS * this.#ticksPerMs);
    return false;
  }

  /** Ends a frame whose anchor is overdue. Call it on fixed ticks. Says whether any level changed. */
  poll(now: number): boolean {
    if (now < this.deadline) return false;
    // The last instruction may have ended a little after this tick.
    this.#expose(Math.max(now, this.countedTo));
    return this.#endFrame(this.countedTo, false);
  }

  #expose(now: number): void {
    const ticks = now - this.countedTo;
    this.countedTo = now;
    const { exposure } = this;
    const rows = this.rows.active;
    const columns = this.columns.active;
    for (let c = 0; c < columns.length; c++) {
      for (let r = 0; columns[c] !== 0 && r < rows.length; r++) {
        for (let down = rows[r]; down !== 0; down &= down - 1) {
          const last = (32 * r + 31 - Math.clz32(down & -down)) * this.#width + 32 * c + 31;
          for (let across = columns[c]; across !== 0; across &= across - 1) {
            exposure[last - Math.clz32(across & -across)] += ticks;
          }
        }
      }
    }
  }

  #endFrame(now: number, atAnchor: boolean): boolean {
    const ticks = now - this.frameStart;
    const changed = this.eye.addFrame(this.exposure, ticks);
    this.isAligned = atAnchor && !this.#moveAnchor();
    if (!atAnchor) this.#moveAnchor(true);
    const firstWait = this.anchor === NO_LINE ? UNSCANNED_FRAME_MS : LONGEST_FRAME_MS;
    const longest = firstWait * this.#ticksPerMs;
    this.#startFrame(now, this.isAligned ? Math.min(longest, TIMEOUT_FRAMES * ticks) : longest);
    return changed;
  }

  #startFrame(now: number, timeout: number): void {
    this.frameStart = now;
    this.deadline = now + timeout;
    this.exposure.fill(0);
    this.rows.selections.fill(0);
    this.columns.selections.fill(0);
  }

  /**
   * The scanned side is the one with more lines selected, and its least selected line is likeliest
   * to come once a scan. Says whether that is enough better than the anchor to take its place.
   */
  #moveAnchor(isLost = false): boolean {
    const [own, other] = this.anchorIsRow ? [this.rows, this.columns] : [this.columns, this.rows];
    const side = other.linesSelected > own.linesSelected ? other : own;
    const { selections } = side;
    let best = NO_LINE;
    selections.forEach((count, line) => {
      if (count > 0 && (best === NO_LINE || count < selections[best])) best = line;
    });
    if (!isLost && side === own && selections[this.anchor] < 2 * selections[best]) return false;
    this.anchor = best;
    this.anchorIsRow = side === this.rows;
    return true;
  }
}
