import {
  type Cells,
  defineCartridge,
  drawCentred,
  drawText,
  type Game,
  NOISE,
  newScoreboard,
  Pad,
  PadButton,
  PiBoard,
  Pixels,
  type Scoreboard,
  Sprite,
} from 'dotcade/kit';

const WIDTH = 160;
const HEIGHT = 88;
const FRAME_MS = 20;
const SHIP_Y = HEIGHT - 10;
const SHIP_SPEED = 1.8;

// A colour is a place in the palette.
const PALETTE = [0x0b1026, 0xf4f4f8, 0x4cc9f0, 0xffd23f, 0xb5654a, 0x39426b];
const [NIGHT, WHITE, BLUE, GOLD, RUST, GREY] = PALETTE.keys();

const SHIP = new Sprite(
  `...w...
   ..www..
   ..wbw..
   .wwbww.
   wwwwwww
   w.w.w.w`,
  { w: WHITE, b: BLUE },
);
const STAR = new Sprite(
  `...g...
   ...g...
   ggggggg
   .ggggg.
   ..ggg..
   .g...g.`,
  { g: GOLD },
);
const ROCK = new Sprite(
  `..rrr..
   .rrrrrr
   rr.rrrr
   rrrrr.r
   rrrrrrr
   .rrrr..`,
  { r: RUST },
);

interface Falling {
  x: number;
  y: number;
  speed: number;
  isStar: boolean;
}

/** Catch the stars and dodge the rocks. Every star makes the sky fall faster. */
class Starfall implements Game {
  standing: Scoreboard;
  board: PiBoard;
  pad: Pad;
  screen: Pixels;
  shipX = WIDTH / 2;
  things: Falling[] = [];
  frames = 0;

  constructor(board: PiBoard, best: number) {
    this.board = board;
    this.pad = new Pad(board);
    this.screen = new Pixels(board);
    this.standing = newScoreboard(best);
  }

  loop(): void {
    this.board.timer.sleep(FRAME_MS);
    this.pad.read();
    if (this.standing.phase === 'playing') this.step();
    else if (this.pad.pressed & (PadButton.start | PadButton.a)) this.begin();
    this.draw();
  }

  begin(): void {
    this.standing = newScoreboard(this.standing.best, 'playing');
    this.shipX = WIDTH / 2;
    this.things = [];
  }

  step(): void {
    const { pad, standing } = this;
    const { random } = this.board;
    if (pad.held & PadButton.left) this.shipX -= SHIP_SPEED;
    if (pad.held & PadButton.right) this.shipX += SHIP_SPEED;
    this.shipX = Math.max(0, Math.min(WIDTH - SHIP.width, this.shipX));

    if (this.frames++ % Math.max(5, 16 - Math.floor(standing.score / 3)) === 0) {
      const speed = 0.5 + random.below(5) / 10 + standing.score / 50;
      const x = random.below(WIDTH - STAR.width);
      this.things.push({ x, y: -STAR.height, speed, isStar: random.below(3) === 0 });
    }
    for (const thing of this.things) {
      thing.y += thing.speed;
      // Stars are easy to touch, and rocks forgive a graze.
      const reach = thing.isStar ? 7 : 5;
      if (Math.abs(thing.x - this.shipX) < reach && Math.abs(thing.y - SHIP_Y) < reach) {
        this.touch(thing);
      }
    }
    this.things = this.things.filter((thing) => thing.y < HEIGHT);
  }

  touch(thing: Falling): void {
    const { standing } = this;
    if (thing.isStar) {
      thing.y = HEIGHT;
      standing.score++;
      standing.best = Math.max(standing.best, standing.score);
      this.board.speaker.tune([84, 91], 50);
    } else {
      standing.phase = 'lost';
      standing.message = 'A rock hit you.';
      this.board.speaker.play(40, 400, NOISE);
    }
  }

  draw(): void {
    const { screen, standing } = this;
    screen.clear(NIGHT);
    for (let i = 0; i < 24; i++) {
      screen.dot((i * i * 37) % WIDTH, (i * 29 + this.frames / 6) % HEIGHT, GREY);
    }
    for (const { x, y, isStar } of this.things) (isStar ? STAR : ROCK).draw(screen, x, y);
    SHIP.draw(screen, this.shipX, SHIP_Y);
    drawText(screen, `${standing.score}`, 2, 2, GOLD);
    if (standing.phase === 'playing') return;
    drawCentred(screen, standing.message || 'STARFALL', WIDTH / 2, 30, WHITE);
    drawCentred(screen, 'Press Start', WIDTH / 2, 44, BLUE);
  }

  /** The same picture for a terminal too small for the dots: a cell for each 4x4 of them. */
  cells(cells: Cells): void {
    const put = (x: number, y: number, text: string, colour: number): void =>
      cells.text(x / 4, (y + 3) / 4, text, colour);
    cells.clear(WIDTH / 4, HEIGHT / 4, NIGHT);
    for (const { x, y, isStar } of this.things) {
      put(x, y, isStar ? ' * ' : '(#)', isStar ? GOLD : RUST);
    }
    put(this.shipX, SHIP_Y, '/^\\', WHITE);
    put(0, 0, `${this.standing.score}`, GOLD);
    if (this.standing.phase === 'playing') return;
    cells.centred(WIDTH / 8, 8, this.standing.message || 'STARFALL', WHITE);
    cells.centred(WIDTH / 8, 11, 'Press Start', BLUE);
  }
}

export default defineCartridge({
  title: 'Starfall',
  controls: { left: { label: 'Fly' }, right: { label: 'Fly' }, start: { label: 'Start' } },
  board: (seed) => new PiBoard(seed, { width: WIDTH, height: HEIGHT, palette: PALETTE }),
  start: (board, settings) => new Starfall(board, settings.best),
});
