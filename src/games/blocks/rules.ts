import { pickCell, type Random } from '../../kit/index.ts';
import { LONG, SHAPES, TURNS } from './pieces.ts';
import { Well } from './well.ts';

/** The clock's period at each level. */
export const PERIODS_MS = [800, 690, 590, 500, 410, 330, 260, 200, 150, 115, 90, 70, 55, 42, 32];
const LINES_A_LEVEL = 10;
/** For 0 to 4 lines at once. They are multiplied by the level. */
const POINTS = [0, 10, 30, 50, 80];
const START_X = 3;
/**
 * How many times a piece may restart its lock delay by moving on the ground, or climb by a wall
 * kick.
 */
const MAX_LOCK_RESETS = 15;

/**
 * Wall kicks: the offsets at which a blocked turn is tried instead. The last three are for the long
 * piece alone.
 */
const KICK_X = [0, -1, 1, 0, -1, 1, 0, -1, 1, -2, 2, 0];
const KICK_Y = [0, 0, 0, 1, 1, 1, -1, -1, -1, 0, 0, -2];
const SHORT_KICKS = 9;

const IN_BAG = 0;
const DEALT = 1;

/** The rules of Blocks. The piece is a rigid body: one place, and one of four stored shapes. */
export class BlocksRules {
  readonly well = new Well();
  piece = 0;
  turn = 0;
  x = 0;
  y = 0;
  next = 0;
  score = 0;
  lines = 0;
  private lockResets = 0;
  private readonly bag = new Uint8Array(SHAPES.length);
  readonly #random: Random;
  readonly #firstLevel: number;

  constructor(random: Random, firstLevel: number) {
    this.#random = random;
    this.#firstLevel = firstLevel;
  }

  get shape(): number {
    return SHAPES[this.piece][this.turn];
  }

  get level(): number {
    const earned = 1 + Math.floor(this.lines / LINES_A_LEVEL);
    return Math.min(Math.max(this.#firstLevel, earned), PERIODS_MS.length);
  }

  get landing(): number {
    return this.well.landing(this.shape, this.x, this.y);
  }

  get grounded(): boolean {
    return !this.well.fits(this.shape, this.x, this.y + 1);
  }

  reset(): void {
    this.well.rows.fill(0);
    this.bag.fill(IN_BAG);
    this.score = 0;
    this.lines = 0;
    this.next = this.#deal();
  }

  /** Brings in the next piece, and returns whether there is room for it. */
  spawn(): boolean {
    this.piece = this.next;
    this.next = this.#deal();
    this.turn = 0;
    this.x = START_X;
    this.y = this.piece === LONG ? -1 : 0;
    this.lockResets = MAX_LOCK_RESETS;
    return this.well.fits(this.shape, this.x, this.y);
  }

  /** Moves all four cells together, or none. */
  move(dx: number, dy: number): boolean {
    if (!this.well.fits(this.shape, this.x + dx, this.y + dy)) return false;
    this.x += dx;
    this.y += dy;
    return true;
  }

  /** `way` is 1 for clockwise and -1 for the other. */
  rotate(way: number): boolean {
    const turn = (this.turn + way + TURNS) % TURNS;
    const kicks = this.piece === LONG ? KICK_X.length : SHORT_KICKS;
    for (let i = 0; i < kicks; i++) {
      const x = this.x + KICK_X[i] * way;
      const y = this.y + KICK_Y[i];
      if (!this.well.fits(SHAPES[this.piece][turn], x, y)) continue;
      if (y < this.y && !this.useLockReset()) continue;
      this.turn = turn;
      this.x = x;
      this.y = y;
      return true;
    }
    return false;
  }

  /**
   * Uses up one lock reset, and returns whether there was one. The limit stops a piece from being
   * kept in play for ever.
   */
  useLockReset(): boolean {
    return this.lockResets-- > 0;
  }

  /** Fixes the piece and scores it. Returns whether all of it is inside the well. */
  settle(): boolean {
    const inside = this.well.settle(this.shape, this.x, this.y);
    const lines = this.well.countFull();
    this.score += 1 + POINTS[lines] * this.level;
    this.lines += lines;
    return inside;
  }

  /** Deals from a bag: each of the seven pieces comes once before any comes again. */
  #deal(): number {
    if (!this.bag.includes(IN_BAG)) this.bag.fill(IN_BAG);
    const piece = pickCell(this.#random, this.bag, IN_BAG);
    this.bag[piece] = DEALT;
    return piece;
  }
}
