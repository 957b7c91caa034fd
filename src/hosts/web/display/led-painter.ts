import { type LedShape, ledShapes } from '../../../core/led-shapes.ts';
import { cssColour, type Screen } from '../../../core/screen.ts';

/** The glow is painted at this many pixels a dot, and the page blurs it. */
const GLOW_SCALE = 4;
/** An unlit LED is a milky lens. */
const UNLIT = { matrix: '#3b3836', digits: '#211d1c' };

/** Paints round LEDs or segments, and the lit ones again on the canvas that glows. */
export class LedPainter {
  readonly #glow: HTMLCanvasElement;
  readonly #large: HTMLCanvasElement;
  #shapes: readonly (LedShape & { path: Path2D })[] = [];
  #layout = '';

  constructor(glow: HTMLCanvasElement, large: HTMLCanvasElement) {
    this.#glow = glow;
    this.#large = large;
  }

  paint(screen: Screen, scale: number, safeColours: boolean): void {
    const { look, width, height, pixels } = screen;
    const layout = [look, width, height].join();
    if (layout !== this.#layout) {
      this.#layout = layout;
      this.#shapes = ledShapes(screen).map((shape) => ({
        ...shape,
        path: new Path2D(`M${shape.outline.join('L')}Z`),
      }));
    }
    const palette = (safeColours && screen.safePalette) || screen.palette || [];
    const [large, glow] = [
      cleared(this.#large, screen, scale),
      cleared(this.#glow, screen, GLOW_SCALE),
    ];
    for (const { dot, path } of this.#shapes) {
      const colour = palette[pixels[dot]];
      large.fillStyle = pixels[dot] ? cssColour(colour) : UNLIT[look as keyof typeof UNLIT];
      large.fill(path);
      if (!pixels[dot]) continue;
      glow.fillStyle = large.fillStyle;
      glow.fill(path);
      if (look !== 'matrix') continue;
      // The die shows through the middle of the lens.
      const [x, y] = [(dot % width) + 0.5, Math.floor(dot / width) + 0.5];
      const die = large.createRadialGradient(x, y, 0, x, y, 0.4);
      const brightness = Math.max(colour >> 16, (colour >> 8) & 0xff, colour & 0xff) / 255;
      die.addColorStop(0, `rgb(255 235 200 / ${0.6 * brightness ** 3})`);
      die.addColorStop(1, 'rgb(255 235 200 / 0)');
      large.fillStyle = die;
      large.fill(path);
    }
  }
}

/** Sizing a canvas clears it. The context that this gives measures in dots. */
function cleared(
  canvas: HTMLCanvasElement,
  { width, height }: Screen,
  scale: number,
): CanvasRenderingContext2D {
  Object.assign(canvas, { width: width * scale, height: height * scale });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  context.scale(scale, scale);
  return context;
}
