/** Shows the worker's frames as the app does: it asks for one on each animation frame. */
import { wrap } from 'comlink';
import type { Screen } from '../../src/core/screen.ts';
import { applyScreenUpdate } from '../../src/core/screen-update.ts';
import { Painter } from '../../src/hosts/web/display/painter.ts';
import type { BenchGame, Scene } from './worker.ts';

const game = wrap<BenchGame>(new Worker('worker.js'));
const canvas = document.body.appendChild(document.createElement('canvas'));
canvas.style.width = '100%';
const painter = new Painter(document.createElement('canvas'), canvas);
let screen: Screen | null = null;

async function play(scene: Scene, frames: number): Promise<{ ms: number; bytes: number }> {
  const start = performance.now();
  let bytes = 0;
  for (let frame = 0; frame < frames; frame++) {
    await new Promise(requestAnimationFrame);
    const update = await game.frame(scene, frame);
    if (!update) continue;
    bytes += update.pixels.byteLength;
    screen = applyScreenUpdate(screen, update);
    painter.paint(screen, 1, false);
  }
  return { ms: performance.now() - start, bytes };
}

Object.assign(window, { play, scenes: () => game.scenes() });
