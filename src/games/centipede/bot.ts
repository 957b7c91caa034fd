import { type Bot, LED_SIZE } from '../../kit/index.ts';
import { readScreen, type ScreenReading } from './read-screen.ts';
import { columnOf, LOSING_ROW, MUZZLE_ROW, NO_CELL, rowOf, wantedCell } from './rules.ts';
import { SPIDER_FLOOR, SPIDER_REACH } from './spider.ts';
import { inRound, type Tuning } from './tuning.ts';

/** How many moves ahead a segment is followed. */
const HORIZON = 160;
/** A target one row lower is worth waiting this many moves longer for. */
const MOVES_PER_ROW = 2;
/** The cannon keeps this far from where the spider will land. */
const SPIDER_CLEARANCE = SPIDER_REACH + 4;

/** A place to shoot from, and whether to shoot now. */
interface Aim {
  readonly x: number;
  readonly now: boolean;
  readonly cost: number;
}

/**
 * Plays Centipede from the panel alone. It traces each segment's path through the mushrooms, and
 * goes to the first place on one that a shot can reach at the same moment.
 */
export class CentipedeBot implements Bot {
  readonly intervalMs = 40;
  readonly #tuning: Tuning;
  #round = 1;
  #wasOnTopRow = true;
  #spider = NO_CELL;
  /** The column where the spider will next come down, if it is on its way there. */
  #landing: number | null = null;

  constructor(tuning: Tuning) {
    this.#tuning = tuning;
  }

  look(machine: Parameters<Bot['look']>[0]): string | null {
    const screen = machine.screen();
    if (!screen) return null;
    const reading = readScreen(screen.pixels);
    const { cannonX, spider } = reading;
    if (cannonX === NO_CELL) return null;
    this.#countRounds(reading);
    this.#watchSpider(spider);

    if (this.#inDanger(cannonX)) return this.#escape(cannonX);
    const loaded = reading.shots.length < this.#tuning.maxShots;
    if (loaded && spider !== NO_CELL && Math.abs(columnOf(spider) - cannonX) <= 1) return 'up';
    const aim = this.#aim(reading);
    if (aim?.x === cannonX && aim.now) return loaded ? 'up' : null;
    if (!aim || aim.x === cannonX) return this.#canShootMushroom(reading) ? 'up' : null;
    const dx = Math.sign(aim.x - cannonX);
    if (this.#inDanger(cannonX + dx)) return null;
    return dx < 0 ? 'left' : 'right';
  }

  /** Mushrooms speed a centipede's fall, so shoot one if that leaves two shots in hand. */
  #canShootMushroom({ shots, lowestMushrooms, cannonX }: ScreenReading): boolean {
    return lowestMushrooms[cannonX] >= 0 && shots.length + 2 < this.#tuning.maxShots;
  }

  /** The round sets the pace, and a new one shows as a whole centipede back on the top row. */
  #countRounds({ segments }: ScreenReading): void {
    const onTopRow = segments.filter((cell) => cell < LED_SIZE).length;
    if (onTopRow > this.#tuning.length.first / 2 && !this.#wasOnTopRow) {
      this.#round++;
      this.#wasOnTopRow = true;
    } else if (onTopRow <= 2) {
      this.#wasOnTopRow = false;
    }
  }

  #watchSpider(spider: number): void {
    const last = this.#spider;
    this.#spider = spider;
    if (spider === last) return;
    const rowsToFall = SPIDER_FLOOR - rowOf(spider);
    if (spider === NO_CELL || last === NO_CELL) this.#landing = null;
    else if (spider > last) {
      this.#landing = columnOf(spider) + Math.sign(columnOf(spider) - columnOf(last)) * rowsToFall;
    } else if (rowsToFall > 2) this.#landing = null;
  }

  #inDanger(x: number): boolean {
    if (this.#landing === null || SPIDER_FLOOR - rowOf(this.#spider) > 12) return false;
    return Math.abs(x - this.#landing) < SPIDER_CLEARANCE;
  }

  #escape(x: number): string {
    const landing = this.#landing as number;
    if (landing + SPIDER_CLEARANCE > LED_SIZE - 2) return 'left';
    return x < landing && landing - SPIDER_CLEARANCE >= 1 ? 'left' : 'right';
  }

  #aim(reading: ScreenReading): Aim | null {
    const stepMs = inRound(this.#tuning.stepMs, this.#round);
    // Times are counted in the centipede's moves.
    const perRow = inRound(this.#tuning.shotMs, this.#round) / stepMs;
    const perColumn = this.intervalMs / stepMs;
    const unclaimed = [...reading.shots];
    let best: Aim | null = null;

    for (const segment of reading.segments) {
      let cell = segment;
      for (let move = 0; move < HORIZON && rowOf(cell) <= LOSING_ROW; move++) {
        if (claimShot(unclaimed, reading, cell, move, perRow)) break;
        const x = columnOf(cell);
        const spare = movesToSpare(MUZZLE_ROW, cell, move, perRow);
        const slack = spare - Math.abs(x - reading.cannonX) * perColumn;
        if (
          slack >= -0.5 &&
          x > 0 &&
          x < LED_SIZE - 1 &&
          reading.lowestMushrooms[x] < rowOf(cell)
        ) {
          const cost = spare - rowOf(cell) * MOVES_PER_ROW;
          const now = slack <= Math.max(0.5, perColumn - 0.5);
          if (!best || cost < best.cost) best = { x, now, cost };
          break;
        }
        cell = wantedCell(reading.pixels, cell);
      }
    }
    return best;
  }
}

/** How early a shot now on `row` would be for a segment that reaches `cell` in `moves`. */
function movesToSpare(row: number, cell: number, moves: number, perRow: number): number {
  return moves - (row - rowOf(cell) - 0.5) * perRow;
}

/** Strikes off a shot that is already on its way to meet a segment there, if there is one. */
function claimShot(
  shots: number[],
  { lowestMushrooms }: ScreenReading,
  cell: number,
  moves: number,
  perRow: number,
): boolean {
  const x = columnOf(cell);
  for (let i = 0; i < shots.length; i++) {
    if (columnOf(shots[i]) !== x || shots[i] < cell) continue;
    const row = rowOf(shots[i]);
    const blocked = lowestMushrooms[x] >= rowOf(cell) && lowestMushrooms[x] < row;
    if (blocked || Math.abs(movesToSpare(row, cell, moves, perRow)) > 0.5) continue;
    shots.splice(i, 1);
    return true;
  }
  return false;
}
