import './board-looks.css';
import './led-looks.css';
import type { Screen } from '../../../core/screen.ts';
import { LedPainter } from './led-painter.ts';
import { LOOKS, type Look } from './look.ts';
import { maskTile, Painter } from './painter.ts';

const LEDS: Look = {
  margin: () => [0.06, 0.06],
  painter: (small, large) => new LedPainter(small, large),
};

/** Every look, with those that only firmware's boards have. */
export const ALL_LOOKS: Readonly<Record<Screen['look'], Look>> = {
  ...LOOKS,
  matrix: LEDS,
  digits: LEDS,
  'character-lcd': {
    margin: () => [0.32, 0.34],
    painter: (small, large) => new Painter(small, large, characterTile),
  },
  'nokia-lcd': { margin: () => [0.34, 0.74] },
  'glass-lcd': { margin: () => [0.16, 0.34] },
};

/** A character's dots show faintly as a block, and the glass between characters is bare. */
function characterTile(screen: Screen, size: number): HTMLCanvasElement {
  const [width, height] = [screen.cell?.width ?? 0, screen.cell?.height ?? 0].map(
    (dots) => dots * size,
  );
  const tile = Object.assign(document.createElement('canvas'), {
    width: width + size,
    height: height + size,
  });
  const context = tile.getContext('2d') as CanvasRenderingContext2D;
  context.fillStyle = '#0a200014';
  context.fillRect(0, 0, width, height);
  context.fillStyle = context.createPattern(maskTile(screen, size), 'repeat') as CanvasPattern;
  context.fillRect(0, 0, width, height);
  return tile;
}
