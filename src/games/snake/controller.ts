import {
  type Cells,
  DIRECTIONS,
  type Game,
  Ks0108Port,
  type LcdBoard,
  LcdButton,
  NOISE,
  newScoreboard,
  type Scoreboard,
  StripLcd,
} from '../../kit/index.ts';
import { drawCells } from './cells.ts';
import { type MoveResult, SnakeRules } from './rules.ts';
import { SnakeView } from './view.ts';

/** The game clock's period for levels 1 to 9. */
const PERIODS_MS = [1000, 700, 500, 380, 280, 200, 160, 125, 100];

const START_TUNE = [72, 76, 79];
const EAT_TUNE = [84, 91];
const LOSE_TUNE = [55, 51, 48, 43];
const WIN_TUNE = [72, 76, 79, 84, 79, 84, 88, 91, 96];

/** One timer interrupt, which sets a flag, and one main loop. */
export class SnakeGame implements Game {
  readonly standing: Scoreboard & { game: number };
  readonly rules: SnakeRules;
  private readonly lcd: StripLcd;
  private timerFired = false;
  private counts = true;
  readonly #board: LcdBoard;
  readonly #view: SnakeView;
  readonly #level: number;

  constructor(board: LcdBoard, settings: { level: number; grid: number; best: number }) {
    this.#board = board;
    this.#level = settings.level;
    this.standing = { ...newScoreboard(settings.best), game: 0, awaitsPress: false };
    this.rules = new SnakeRules(settings.grid);
    this.lcd = new StripLcd(new Ks0108Port(board));
    this.#view = new SnakeView(this.lcd, this.rules);
    this.#view.title();
  }

  interrupt(): void {
    this.timerFired = true;
  }

  loop(): void {
    this.#readKeys(this.#board.takePresses());
    if (!this.timerFired) return;
    this.timerFired = false;
    if (this.rules.placeFood(this.#board.random)) this.#view.food();
    this.#show(this.rules.move());
  }

  cancel(): void {
    this.rules.steering.cancel();
  }

  showBest(counts: boolean): void {
    this.counts = counts;
    if (this.standing.phase !== 'title') this.#view.score(this.standing);
  }

  cells(cells: Cells): void {
    drawCells(cells, this.rules, this.standing, this.#level);
  }

  /** Draws the game from nothing, as at its start. */
  redraw(): void {
    this.#view.drawAll(this.standing, this.#level);
  }

  #readKeys(presses: number): void {
    const { phase } = this.standing;
    if (phase === 'playing') {
      for (let direction = 0; direction < DIRECTIONS.length; direction++) {
        if (presses & (1 << direction)) this.rules.steering.turn(direction);
      }
      if (presses & LcdButton.start) this.#pause();
    } else if (presses & (LcdButton.start | LcdButton.a)) {
      if (phase !== 'paused') this.#newGame();
      this.#play();
    }
  }

  #newGame(): void {
    this.rules.reset();
    this.standing.game++;
    this.standing.score = 0;
    this.standing.message = '';
    this.redraw();
    this.#board.speaker.tune(START_TUNE, 50);
  }

  #play(): void {
    this.standing.phase = 'playing';
    this.standing.awaitsPress = false;
    this.#view.clearNotice();
    this.#board.timer.startInterrupt(PERIODS_MS[this.#level - 1]);
  }

  #pause(): void {
    this.#stop('paused', '');
    this.#view.notice('GAME', 'PAUSED');
  }

  #stop(phase: Scoreboard['phase'], message: string): void {
    this.standing.phase = phase;
    this.standing.message = message;
    this.standing.awaitsPress = phase !== 'paused';
    this.rules.steering.cancel();
    this.#board.timer.stopInterrupt();
  }

  #show(step: MoveResult): void {
    const { speaker } = this.#board;
    if (step === 'moved') {
      this.#view.moved();
    } else if (step === 'ate') {
      this.#eat();
      speaker.tune(EAT_TUNE, 40);
    } else if (step === 'won') {
      this.#eat();
      this.#stop('won', 'You filled the whole field.');
      this.#view.notice('YOU', 'WIN!');
      speaker.tune(WIN_TUNE, 90);
    } else {
      const wall = step === 'hit wall';
      this.#stop('lost', wall ? 'You hit the wall.' : 'You bit yourself.');
      this.#view.notice(wall ? 'HIT THE' : 'BIT THE', wall ? 'WALL' : 'BODY');
      speaker.play(50, 120, NOISE);
      speaker.tune(LOSE_TUNE, 110);
    }
  }

  #eat(): void {
    const { standing } = this;
    standing.score = this.rules.score;
    if (this.counts) standing.best = Math.max(standing.best, standing.score);
    this.#view.ate();
    this.#view.score(standing);
  }
}
