import {
  drawCentred,
  GLYPH_SIZE,
  GREEN,
  LED_SIZE,
  type NoteLog,
  OFF,
  RED,
  type Surface,
  YELLOW,
} from '../../kit/index.ts';
import { type CentipedeRules, columnOf, rowOf } from './rules.ts';
import { SOUNDS, type Sound } from './sounds.ts';
import { SPIDER_REACH, type Spider } from './spider.ts';

/** The spider's two poses: a yellow body between red legs. */
const SPIDER_POSES = [
  ['r...r', '.yyy.', 'r...r'],
  ['.r.r.', 'ryyyr', '.r.r.'],
] as const;

const LINE_HEIGHT = GLYPH_SIZE + 2;
const NOTICE_Y = 6;
const RING_RADIUS = 6;

/** Shows the model on the panel and the speaker. It keeps no state. */
export class CentipedeView {
  readonly #leds: Surface;
  readonly #speaker: NoteLog;

  constructor(leds: Surface, speaker: NoteLog) {
    this.#leds = leds;
    this.#speaker = speaker;
  }

  cell(cell: number, { field }: CentipedeRules, spider: Spider | null): void {
    const x = columnOf(cell);
    const y = rowOf(cell);
    const dot = spider?.covers(x, y)
      ? SPIDER_POSES[spider.x & 1][y - spider.y + 1][x - spider.x + SPIDER_REACH]
      : '.';
    this.#leds.dot(x, y, dot === '.' ? field[cell] : dot === 'r' ? RED : YELLOW);
  }

  /** Plays a sound's pitches all at once, as a MARS program can without waiting. */
  chord(sound: Sound): void {
    const { pitches, ms, instrument, volume } = SOUNDS[sound];
    for (let i = 0; i < pitches.length; i++) this.#speaker.play(pitches[i], ms, instrument, volume);
  }

  tune(sound: Sound): void {
    const { pitches, ms, instrument, volume } = SOUNDS[sound];
    this.#speaker.tune(pitches, ms / pitches.length, instrument, volume);
  }

  /**
   * Draws a ring round what ended the game, at (x, y), and names the cause and the score above it.
   */
  ending(x: number, y: number, first: string, second: string, score: number): void {
    const leds = this.#leds;
    for (let dy = -RING_RADIUS; dy <= RING_RADIUS; dy++) {
      for (let dx = -RING_RADIUS; dx <= RING_RADIUS; dx++) {
        if (Math.round(Math.hypot(dx, dy)) === RING_RADIUS) leds.dot(x + dx, y + dy, YELLOW);
      }
    }
    leds.fill(0, NOTICE_Y - 3, LED_SIZE, 3 * LINE_HEIGHT + 5, OFF);
    this.#centred(first, NOTICE_Y, RED);
    this.#centred(second, NOTICE_Y + LINE_HEIGHT, RED);
    this.#centred(String(score), NOTICE_Y + 2 * LINE_HEIGHT + 2, GREEN);
  }

  #centred(text: string, y: number, colour: number): void {
    drawCentred(this.#leds, text, LED_SIZE / 2, y, colour);
  }
}
