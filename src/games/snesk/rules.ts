import { DX, DY, type Random, RIGHT } from '../../kit/index.ts';
import { type Difficulty, FRAME_MS } from './difficulty.ts';
import {
  BODY,
  beside,
  CENTRE,
  EMPTY,
  FLAG,
  GHOST,
  NO_CELL,
  POWER_UP,
  ROCK,
  SneskField,
  wrapped,
} from './field.ts';
import { Ghosts } from './ghosts.ts';
import { GROW, PORTAL, PowerUps, SHRINK } from './power-ups.ts';
import { Snake, START_LENGTH } from './snake.ts';

export const COLLECT = 0;
export const HUNT = 1;

const LIVES = 7;
const ROCKS = 8;
const FLAGS = 12;
/** The ghosts that each round starts with. */
const FIRST_GHOSTS = [2, 8];
const NEW_GHOST_MS = 4000;
const NEW_POWER_UP_MS = 2000;
const RESIZE = 3;

/** What happened in a frame, as bits. A power-up's is `powerUp << kind`. */
export const FrameEvent = {
  change: 1,
  second: 2,
  flag: 4,
  ghostEaten: 8,
  ghostAdded: 16,
  warp: 32,
  crash: 64,
  cleared: 128,
  timeUp: 256,
  powerUp: 512,
} as const;

export type Cause = 'edge' | 'rock' | 'body' | 'ghost' | 'time';

/** The rules of SNESK. They know nothing of the screen or the pad. */
export class Rules {
  readonly field: SneskField;
  readonly snake: Snake;
  readonly ghosts: Ghosts;
  readonly powerUps: PowerUps;
  round = COLLECT;
  lives = LIVES;
  /** The flags or ghosts taken in this round. */
  taken = 0;
  /** The time played in this round. Waiting for a press does not count. */
  elapsedMs = 0;
  /** Why the last life, or the game, was lost. */
  cause: Cause = 'edge';
  /** Where a snake that has not yet restarted crashed. */
  crashCell = NO_CELL;
  private sinceStepMs = 0;
  readonly #difficulty: Difficulty;

  constructor(difficulty: Difficulty, random: Random) {
    this.#difficulty = difficulty;
    this.field = new SneskField(random);
    this.snake = new Snake(this.field);
    this.ghosts = new Ghosts(this.field, this.snake, random);
    this.powerUps = new PowerUps(this.field, random);
  }

  get goal(): number {
    return this.round === COLLECT ? FLAGS : FIRST_GHOSTS[HUNT];
  }

  get secondsLeft(): number {
    return this.#difficulty.seconds[this.round] - ((this.elapsedMs / 1000) | 0);
  }

  get score(): number {
    return (3 * (this.lives + this.secondsLeft + this.snake.length)) >> 1;
  }

  newGame(): void {
    this.lives = LIVES;
    this.snake.length = START_LENGTH;
    this.startRound(COLLECT);
  }

  /** Begins a round on a field that holds only the snake. */
  clear(round: number): void {
    this.round = round;
    this.taken = this.elapsedMs = this.ghosts.count = 0;
    this.field.cells.fill(EMPTY);
    this.restart();
  }

  startRound(round: number): void {
    const { field, ghosts } = this;
    this.clear(round);

    // What stays put keeps off the cells that the snake restarts on, whatever its length by then.
    field.startPlacement().avoidPath(CENTRE, RIGHT);
    for (let behind = 0; behind < START_LENGTH; behind++) field.avoid(CENTRE - behind, 1);
    for (let i = 0; i < ROCKS; i++) field.avoid(field.place(ROCK), 2);
    if (round === COLLECT) {
      field.startPlacement();
      for (let i = 0; i < FLAGS; i++) field.avoid(field.place(FLAG), 2);
    }
    for (let i = 0; i < FIRST_GHOSTS[round]; i++) ghosts.spawn();
    this.powerUps.spawn(round === HUNT);
  }

  /** Puts the snake at the centre, with a clear run ahead. */
  restart(): void {
    this.snake.lift();
    this.snake.lay();
    this.ghosts.scatter();
    this.powerUps.sweep();
    this.crashCell = NO_CELL;
    this.sinceStepMs = 0;
  }

  /** Plays one frame, and says what happened. The snake moves before the ghosts do. */
  frame(): number {
    let events = 0;
    this.sinceStepMs += FRAME_MS;
    if (this.sinceStepMs >= this.#difficulty.stepMs) {
      this.sinceStepMs = 0;
      events = this.#step();
      if (events & FrameEvent.crash) return events;
      if (this.taken === this.goal) return events | FrameEvent.cleared;
    }

    this.elapsedMs += FRAME_MS;
    if (this.secondsLeft === 0) {
      this.cause = 'time';
      return events | FrameEvent.timeUp;
    }
    if (this.#every(1000)) events |= FrameEvent.second;
    if (this.powerUps.age(FRAME_MS)) events |= FrameEvent.change;
    if (this.#every(this.#difficulty.ghostMs)) {
      this.ghosts.wander();
      events |= FrameEvent.change;
    }
    if (this.#every(NEW_POWER_UP_MS)) {
      this.powerUps.spawn(this.round === HUNT);
      events |= FrameEvent.change;
    }
    if (this.round === COLLECT && this.#every(NEW_GHOST_MS) && this.ghosts.spawn()) {
      events |= FrameEvent.ghostAdded;
    }
    return events;
  }

  #every(ms: number): boolean {
    return this.elapsedMs % ms === 0;
  }

  /** Tests for a crash before moving, so that a crashed snake is still whole. */
  #step(): number {
    const { snake } = this;
    const direction = snake.steering.step();
    const warps = beside(snake.head, direction) === NO_CELL;
    if (warps && !snake.hasPortal) return this.#crash('edge', snake.head);

    const next = wrapped(snake.head, DX[direction], DY[direction]);
    const thing = this.field.cells[next];
    if (thing === ROCK) return this.#crash('rock', next);
    if (thing === BODY && !snake.isLeaving(next)) return this.#crash('body', next);
    if (thing === GHOST && !snake.hasBite) return this.#crash('ghost', next);

    if (warps) snake.hasPortal = false;
    const eaten = this.#eat(thing, next);
    snake.advance(next, direction, eaten !== 0);
    this.powerUps.sweep();
    return eaten | (warps ? FrameEvent.warp : FrameEvent.change);
  }

  #eat(thing: number, cell: number): number {
    const { snake } = this;
    if (thing === FLAG) {
      this.taken++;
      return FrameEvent.flag;
    }
    if (thing === GHOST) {
      snake.hasBite = false;
      this.ghosts.removeAt(cell);
      if (this.round === HUNT) this.taken++;
      return FrameEvent.ghostEaten;
    }
    if (thing < POWER_UP) return 0;

    const kind = thing - POWER_UP;
    if (kind === GROW) snake.resize(RESIZE);
    else if (kind === SHRINK) snake.resize(-RESIZE);
    else if (kind === PORTAL) snake.hasPortal = true;
    else snake.hasBite = true;
    return FrameEvent.powerUp << kind;
  }

  #crash(cause: Cause, cell: number): number {
    this.cause = cause;
    this.crashCell = cell;
    this.lives--;
    this.snake.hasPortal = this.snake.hasBite = false;
    return FrameEvent.crash;
  }
}
