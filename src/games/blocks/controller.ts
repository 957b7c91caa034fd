import {
  type Cells,
  type Game,
  Ks0108Port,
  type LcdBoard,
  LcdButton,
  NOISE,
  newScoreboard,
  type Scoreboard,
  SQUARE_WAVE,
  StripLcd,
} from '../../kit/index.ts';
import { drawCells } from './cells.ts';
import { BlocksRules, PERIODS_MS } from './rules.ts';
import { BlocksView } from './view.ts';
import { type BlocksViewState, NOT_WIPING, WIPE_STEPS } from './view-state.ts';

/** A piece on the ground can be slid and turned for this long, at every level. */
const LOCK_MS = 500;
const WIPE_MS = 50;
/** A player is still dropping pieces as a game ends, so for this long only Start begins another. */
const GRACE_MICROSECONDS = 700_000;

const START_TUNE = [64, 69, 76];
const LEVEL_TUNE = [76, 81, 85, 88, 85, 88, 93];
const LOSE_TUNE = [57, 53, 50, 45];
/** For one to four lines. */
const LINE_TUNES = [
  [76, 81],
  [76, 81, 85],
  [76, 81, 85, 88],
  [69, 76, 81, 85, 88, 93],
];

/** One timer interrupt, which sets a flag, and one main loop. */
export class BlocksGame implements Game, BlocksViewState {
  readonly standing: Scoreboard & { game: number };
  readonly rules: BlocksRules;
  wiped = NOT_WIPING;
  private readonly lcd: StripLcd;
  private readonly view: BlocksView;
  private timerFired = false;
  private counts = true;
  private lostAt = Number.NEGATIVE_INFINITY;
  readonly #board: LcdBoard;

  constructor(board: LcdBoard, settings: { level: number; best: number }) {
    this.#board = board;
    this.standing = { ...newScoreboard(settings.best), game: 0, awaitsPress: false };
    this.rules = new BlocksRules(board.random, settings.level);
    this.lcd = new StripLcd(new Ks0108Port(board));
    this.view = new BlocksView(this.lcd);
    this.view.title();
  }

  interrupt(): void {
    this.timerFired = true;
  }

  loop(): void {
    const presses = this.#board.takePresses();
    const { timerFired } = this;
    this.timerFired = false;
    if (this.standing.phase !== 'playing') this.#wait(presses);
    else if (presses & LcdButton.start) this.#pause();
    else if (this.wiped !== NOT_WIPING) {
      if (timerFired) this.#wipe();
    } else if (timerFired) this.#fall();
    else this.#steer(presses);
    if (this.standing.phase !== 'title') this.view.well(this);
  }

  showBest(counts: boolean): void {
    this.counts = counts;
    if (this.standing.phase !== 'title') this.view.panels(this);
  }

  cells(cells: Cells): void {
    drawCells(cells, this);
  }

  /** Draws the game from nothing, as at its start. */
  redraw(): void {
    this.view.drawAll(this);
  }

  #wait(presses: number): void {
    const { standing, rules } = this;
    const graceOver = this.#board.timer.now - this.lostAt >= GRACE_MICROSECONDS;
    if (!(presses & LcdButton.start || (presses & LcdButton.a && graceOver))) return;
    if (standing.phase === 'paused') this.view.clearNotice();
    else {
      rules.reset();
      rules.spawn();
      standing.game++;
      standing.score = 0;
      standing.message = '';
      this.redraw();
      this.#board.speaker.tune(START_TUNE, 50);
    }
    standing.phase = 'playing';
    standing.awaitsPress = false;
    this.#setClock();
  }

  #pause(): void {
    this.standing.phase = 'paused';
    this.#board.timer.stopInterrupt();
    this.view.notice('GAME', 'PAUSE');
  }

  /** The loop runs at each press, so there is only ever one to act on. */
  #steer(presses: number): void {
    const { rules } = this;
    const { speaker } = this.#board;
    const wasGrounded = rules.grounded;
    if (presses & LcdButton.a) {
      rules.move(0, rules.landing - rules.y);
      this.#settle();
    } else if (presses & LcdButton.down) {
      if (rules.move(0, 1)) this.#setClock();
    } else if (presses & (LcdButton.left | LcdButton.right)) {
      if (!rules.move(presses & LcdButton.left ? -1 : 1, 0)) return;
      speaker.play(69, 12, SQUARE_WAVE, 35);
      this.#shifted(wasGrounded);
    } else if (presses & (LcdButton.up | LcdButton.b)) {
      if (!rules.rotate(presses & LcdButton.up ? 1 : -1)) return;
      speaker.play(81, 25, SQUARE_WAVE, 50);
      this.#shifted(wasGrounded);
    }
  }

  /**
   * After a move or turn. In the air the fall timer is left alone. On the ground the lock delay
   * restarts, a limited number of times.
   */
  #shifted(wasGrounded: boolean): void {
    if ((wasGrounded || this.rules.grounded) && this.rules.useLockReset()) this.#setClock();
  }

  #fall(): void {
    if (this.rules.move(0, 1)) this.#setClock();
    else this.#settle();
  }

  #settle(): void {
    const { rules, standing } = this;
    const { speaker } = this.#board;
    const { level, lines } = rules;
    const inside = rules.settle();
    standing.score = rules.score;
    if (this.counts) standing.best = Math.max(standing.best, rules.score);
    if (!inside) this.#lose();
    else if (rules.lines === lines) {
      speaker.play(45, 45, NOISE, 70);
      this.#spawn();
    } else {
      speaker.tune(rules.level > level ? LEVEL_TUNE : LINE_TUNES[rules.lines - lines - 1], 55);
      this.wiped = 0;
      this.#setClock();
    }
    this.view.panels(this);
  }

  #wipe(): void {
    if (this.wiped++ < WIPE_STEPS) return;
    this.wiped = NOT_WIPING;
    this.rules.well.clearFull();
    this.#spawn();
    this.view.panels(this);
  }

  #spawn(): void {
    if (this.rules.spawn()) this.#setClock();
    else this.#lose();
  }

  #setClock(): void {
    const { rules } = this;
    const falling = rules.grounded ? LOCK_MS : PERIODS_MS[rules.level - 1];
    this.#board.timer.startInterrupt(this.wiped === NOT_WIPING ? falling : WIPE_MS);
  }

  #lose(): void {
    const { speaker, timer } = this.#board;
    this.standing.phase = 'lost';
    this.standing.awaitsPress = true;
    this.standing.message = 'The stack reached the top.';
    this.lostAt = timer.now;
    timer.stopInterrupt();
    this.view.notice('NO', 'ROOM');
    speaker.tune(LOSE_TUNE, 120);
  }
}
