/** Stands in for a 1920x1080 game. It writes to paged memory, as a CPU's stores do. */
import { expose, transfer } from 'comlink';
import { PagedMemory } from '../../src/core/paged-memory.ts';
import { ScreenDiffer, type ScreenUpdate } from '../../src/core/screen-update.ts';
import { BLOCK_BYTES } from '../../src/core/written-blocks.ts';
import { BitmapDisplay } from '../../src/devices/displays/bitmap-display.ts';

const [WIDTH, HEIGHT] = [1920, 1080];
const SPRITE = 32;

const bytes = new Uint8Array(Math.ceil((4 * WIDTH * HEIGHT) / BLOCK_BYTES) * BLOCK_BYTES);
const words = new Uint32Array(bytes.buffer);
const memory = new PagedMemory(bytes);
const display = new BitmapDisplay(bytes, WIDTH, HEIGHT, (range) => memory.takeWritten(range));
const differ = new ScreenDiffer();

function fill(x: number, y: number, width: number, height: number, colour: number): void {
  for (let row = y; row < y + height; row++) {
    words.fill(colour, row * WIDTH + x, row * WIDTH + x + width);
  }
  memory.markWritten(4 * y * WIDTH, 4 * (y + height) * WIDTH);
}

function moveSprites(frame: number): void {
  for (let sprite = 0; sprite < 8; sprite++) {
    const xAt = (time: number): number => (200 * sprite + 4 * time) % (WIDTH - SPRITE);
    fill(xAt(frame), 130 * sprite, SPRITE, SPRITE, 0);
    fill(xAt(frame + 1), 130 * sprite, SPRITE, SPRITE, 0xff8000);
  }
}

const SCENES = {
  'A still picture'(): void {},
  'Eight sprites move': moveSprites,
  'All is redrawn, and eight sprites move'(frame: number): void {
    fill(0, 0, WIDTH, HEIGHT, 0);
    moveSprites(frame);
  },
  'Every pixel changes': (frame: number): void => fill(0, 0, WIDTH, HEIGHT, 0x204000 + frame),
};

export type Scene = keyof typeof SCENES;

const game = {
  scenes: (): Scene[] => Object.keys(SCENES) as Scene[],
  frame(scene: Scene, frame: number): ScreenUpdate | null {
    SCENES[scene](frame);
    const update = differ.update(display.screen());
    return update && transfer(update, [update.pixels.buffer]);
  },
};

export type BenchGame = typeof game;

expose(game);
