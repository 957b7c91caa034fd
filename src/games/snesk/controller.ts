import {
  type Cells,
  DIRECTIONS,
  type Game,
  newScoreboard,
  Pad,
  PadButton,
  type PiBoard,
  Pixels,
  type Scoreboard,
} from '../../kit/index.ts';
import { drawCells } from './cells.ts';
import { type Difficulty, FRAME_MS } from './difficulty.ts';
import { Menu } from './menu.ts';
import { PAUSE_MENU } from './panels.ts';
import { type Cause, COLLECT, FrameEvent, HUNT, Rules } from './rules.ts';
import { playEventSounds, TUNES } from './sounds.ts';
import { TITLE_MENU } from './title.ts';
import { SneskView, type Stage } from './view.ts';

const BEAT_MS = 400;
/** A crash or a cleared round stays in view this long, so a late turn cannot dismiss it. */
const HOLD_MS = 800;

const CHOOSE = PadButton.start | PadButton.a;
const STEER = PadButton.up | PadButton.down | PadButton.left | PadButton.right;

const GOALS = ['Round 1: take every flag.', 'Round 2: take a red power-up to eat each ghost.'];
const CAUSES: Readonly<Record<Cause, string>> = {
  edge: 'You hit the edge.',
  rock: 'You hit a rock.',
  body: 'You bit yourself.',
  ghost: 'You ran into a ghost.',
  time: 'You ran out of time.',
};
/** What a host calls Start, for each item of a menu. */
const START_LABELS: Partial<Record<Stage, readonly string[]>> = {
  title: ['Start', 'How to play'],
  help: ['Back'],
  paused: ['Continue', 'Restart', 'Quit'],
};
/** How to resume from each item of the pause menu, whose cursor wraps round. */
const RESUME_WITH = ['', 'up start', 'down start'];

/** One event loop: it reads the pad, updates, renders and sleeps for the rest of the frame. */
export class SneskGame implements Game {
  readonly standing: Required<Scoreboard>;
  readonly rules: Rules;
  readonly view: SneskView;
  readonly menu = new Menu();
  stage: Stage = 'title';
  beat = 0;
  record = false;
  private readonly pad: Pad;
  private pausedStage: Stage = 'playing';
  private beatMs = 0;
  private holdMs = 0;
  private needsRedraw = false;
  private counts = true;
  readonly #board: PiBoard;

  constructor(board: PiBoard, difficulty: Difficulty, best: number) {
    this.#board = board;
    this.standing = {
      ...newScoreboard(best),
      game: 0,
      startLabel: '',
      resumeWith: '',
      awaitsPress: false,
    };
    this.rules = new Rules(difficulty, board.random);
    this.pad = new Pad(board);
    this.view = new SneskView(new Pixels(board), difficulty.name);
    this.view.render(this);
  }

  loop(): void {
    const { timer } = this.#board;
    const began = timer.counter;
    this.pad.read();
    this.#advanceAnimation();
    this.#update(this.pad.pressed);
    if (this.needsRedraw) {
      this.needsRedraw = false;
      this.#updateStanding();
      this.view.render(this);
    }
    timer.sleepMicroseconds(FRAME_MS * 1000 - ((timer.counter - began) | 0));
  }

  cancel(): void {
    this.rules.snake.steering.cancel();
  }

  showBest(counts: boolean): void {
    this.counts = counts;
    this.record &&= counts;
    this.needsRedraw = true;
  }

  cells(cells: Cells): void {
    drawCells(cells, this.view.tiles.shown);
  }

  /** Draws the picture from nothing. */
  redraw(): void {
    this.view.tiles.wipe();
    this.view.render(this);
  }

  #advanceAnimation(): void {
    this.beatMs = (this.beatMs + FRAME_MS) % BEAT_MS;
    if (this.beatMs !== 0) return;
    this.beat ^= 1;
    this.needsRedraw = true;
  }

  #update(pressed: number): void {
    switch (this.stage) {
      case 'title':
        this.#followMenu(TITLE_MENU);
        if (pressed & CHOOSE && this.menu.chosen === 0) this.#newGame();
        else if (pressed & CHOOSE) this.#enter('help');
        break;
      case 'help':
        if (pressed & (CHOOSE | PadButton.b)) this.#enter('title');
        break;
      case 'card':
        if (pressed & (STEER | CHOOSE)) this.#startMoving(pressed);
        break;
      case 'paused':
        this.#followMenu(PAUSE_MENU);
        if (pressed & CHOOSE) this.#leavePause();
        break;
      case 'won':
      case 'lost':
        if (pressed & CHOOSE) this.#newGame();
        break;
      default:
        if (pressed & PadButton.start) this.#pause();
        else if (this.stage === 'playing') this.#play(pressed);
        else if (this.stage !== 'ready') this.#hold();
        else if (pressed) this.#startMoving(pressed);
    }
  }

  #followMenu(items: readonly string[]): void {
    if (!this.menu.follow(this.pad, items.length)) return;
    this.needsRedraw = true;
    this.#sound('cursor');
  }

  #newGame(): void {
    this.rules.newGame();
    this.standing.game++;
    this.#enter('card', 'round');
  }

  #startMoving(pressed: number): void {
    this.#enter('playing', 'go');
    this.#steer(pressed);
  }

  #steer(pressed: number): void {
    for (let direction = 0; direction < DIRECTIONS.length; direction++) {
      if (pressed & (PadButton.up << direction)) this.rules.snake.steering.turn(direction);
    }
  }

  #play(pressed: number): void {
    const { rules } = this;
    this.#steer(pressed);
    const events = rules.frame();
    if (events === 0) return;
    this.needsRedraw = true;
    playEventSounds(this.#board.speaker, events, rules);
    if (events & FrameEvent.timeUp || rules.lives === 0) this.#enter('lost', 'lost');
    else if (events & FrameEvent.crash) this.#enter('crashed');
    else if (events & FrameEvent.cleared) this.#clear();
  }

  /** Only a win counts towards the best score: a quick loss would leave the most seconds. */
  #clear(): void {
    const { rules, standing } = this;
    if (rules.round === COLLECT) {
      this.#enter('cleared', 'cleared');
    } else {
      this.record = this.counts && rules.score > standing.best;
      if (this.record) standing.best = rules.score;
      this.#enter('won', 'won');
    }
  }

  #hold(): void {
    this.holdMs -= FRAME_MS;
    if (this.holdMs > 0) return;
    if (this.stage === 'crashed') {
      this.rules.restart();
      this.#enter('ready');
    } else {
      this.rules.startRound(HUNT);
      this.#enter('card', 'round');
    }
  }

  #pause(): void {
    this.pausedStage = this.stage;
    this.#enter('paused', 'pause');
  }

  #leavePause(): void {
    const item = PAUSE_MENU[this.menu.chosen];
    if (item === 'RESUME') this.#enter(this.pausedStage, 'go');
    else if (item === 'RESTART') this.#newGame();
    else this.#enter('title', 'pause');
  }

  #enter(stage: Stage, tune?: keyof typeof TUNES): void {
    this.stage = stage;
    this.needsRedraw = true;
    this.holdMs = HOLD_MS;
    this.menu.reset();
    this.cancel();
    if (tune) this.#sound(tune);
  }

  #sound(tune: keyof typeof TUNES): void {
    this.#board.speaker.tune(TUNES[tune].pitches, TUNES[tune].ms);
  }

  #updateStanding(): void {
    const { stage, standing, rules } = this;
    const inGame = stage !== 'title' && stage !== 'help';
    standing.score = inGame ? rules.score : 0;
    if (stage === 'paused' || stage === 'won' || stage === 'lost') standing.phase = stage;
    else standing.phase = inGame ? 'playing' : 'title';
    standing.awaitsPress = stage === 'won' || stage === 'lost';
    standing.startLabel = START_LABELS[stage]?.[this.menu.chosen] ?? '';
    standing.resumeWith = stage === 'paused' ? RESUME_WITH[this.menu.chosen] : '';

    if (stage === 'crashed' || stage === 'ready' || stage === 'lost') {
      standing.message = CAUSES[rules.cause];
    } else if (stage === 'won') standing.message = 'You ate every ghost.';
    else standing.message = inGame ? GOALS[rules.round] : '';
  }
}
