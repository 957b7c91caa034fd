import { Ring } from '../core/ring.ts';

/** Directions index these tables. */
export const DIRECTIONS = ['up', 'down', 'left', 'right'] as const;
export const DX: readonly number[] = [0, 0, -1, 1];
export const DY: readonly number[] = [-1, 1, 0, 0];

export const UP = 0;
export const DOWN = 1;
export const LEFT = 2;
export const RIGHT = 3;

export function opposite(direction: number): number {
  return direction ^ 1;
}

/** Steers a snake: one turn a step, so a fast U-turn is neither lost nor fatal. */
export class Steering {
  heading = RIGHT;
  /** Two turns make a U-turn. A longer queue feels like lag. */
  private readonly turns = new Ring(2);

  reset(heading: number): void {
    this.heading = heading;
    this.turns.clear();
  }

  /** Queues a turn, unless it would go straight on or straight back. */
  turn(direction: number): void {
    const last = this.turns.length > 0 ? this.turns.head : this.heading;
    if (direction === last || direction === opposite(last) || this.turns.full) return;
    this.turns.push(direction);
  }

  /** The direction of this step. */
  step(): number {
    if (this.turns.length > 0) this.heading = this.turns.shift();
    return this.heading;
  }

  cancel(): void {
    this.turns.clear();
  }
}
