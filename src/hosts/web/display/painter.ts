import { cssColour, type Screen } from '../../../core/screen.ts';
import { bandsOf, RowCursor } from '../../../core/screen-rows.ts';

/** Below this many pixels a dot, gaps would swallow the picture. */
const MIN_MASKED_SCALE = 3;
const BLACK = toRgba(0);

/**
 * Paints a screen twice: at a pixel a dot, which the page blurs into glow or shadow, and enlarged
 * under a mask that shapes each dot. A monitor has no glow, so one that needs no enlarging is painted
 * once. Only the rows that changed are painted.
 */
export class Painter {
  readonly #small: CanvasRenderingContext2D;
  readonly #large: CanvasRenderingContext2D;
  #image = new ImageData(1, 1);
  #mask: CanvasPattern | null = null;
  #layout = '';
  #palette: Screen['palette'] = null;
  readonly #cursor = new RowCursor();
  readonly #tile: typeof maskTile;

  /** `tile` makes the pattern that is laid over the enlarged picture. */
  constructor(small: HTMLCanvasElement, large: HTMLCanvasElement, tile = maskTile) {
    this.#tile = tile;
    this.#small = small.getContext('2d') as CanvasRenderingContext2D;
    this.#large = large.getContext('2d', { alpha: false }) as CanvasRenderingContext2D;
  }

  paint(screen: Screen, scale: number, safeColours: boolean): void {
    const { look, width, height, pixels } = screen;
    const palette = (safeColours && screen.safePalette) || screen.palette;
    const layout = [look, width, height, scale].join();
    const isAllStale = layout !== this.#layout || palette !== this.#palette;
    if (layout !== this.#layout) this.#resize(screen, scale);
    [this.#layout, this.#palette] = [layout, palette];

    const changed = this.#cursor.advance(screen);
    const bands = isAllStale ? [{ top: 0, bottom: height }] : bandsOf(changed);
    const isDirect = look === 'pixels' && scale === 1;
    const first = isDirect ? this.#large : this.#small;
    const rgba = new Int32Array(this.#image.data.buffer);
    const colours = palette && Int32Array.from(palette, toRgba);
    for (const { top, bottom } of bands) {
      const [start, end] = [top * width, bottom * width];
      if (colours) for (let i = start; i < end; i++) rgba[i] = colours[pixels[i]] ?? BLACK;
      else for (let i = start; i < end; i++) rgba[i] = toRgba(pixels[i]);
      first.putImageData(this.#image, 0, 0, 0, top, width, bottom - top);
    }
    if (isDirect) return;
    // A browser copies a canvas that changes after it has been drawn from, so this comes last.
    for (const { top, bottom } of bands) {
      const area = [0, top * scale, width * scale, (bottom - top) * scale] as const;
      this.#large.drawImage(this.#small.canvas, 0, top, width, bottom - top, ...area);
      if (this.#mask) this.#large.fillRect(...area);
    }
  }

  #resize(screen: Screen, scale: number): void {
    const { look, width, height } = screen;
    this.#image = new ImageData(width, height);
    Object.assign(this.#small.canvas, { width, height });
    Object.assign(this.#large.canvas, { width: width * scale, height: height * scale });
    this.#large.imageSmoothingEnabled = false;
    const masked = look !== 'pixels' && scale >= MIN_MASKED_SCALE;
    this.#mask = masked ? this.#large.createPattern(this.#tile(screen, scale), 'repeat') : null;
    if (this.#mask) this.#large.fillStyle = this.#mask;
  }
}

/** Canvas bytes run red, green, blue, alpha. */
function toRgba(rgb: number): number {
  return 0xff000000 | ((rgb & 0xff) << 16) | (rgb & 0xff00) | ((rgb >> 16) & 0xff);
}

export function maskTile({ look, palette }: Screen, size: number): HTMLCanvasElement {
  const tile = Object.assign(document.createElement('canvas'), { width: size, height: size });
  const context = tile.getContext('2d') as CanvasRenderingContext2D;
  if (look === 'led') {
    // A dome: a bright centre, which also shows an unlit LED, in a black socket.
    const middle = size / 2;
    const dome = context.createRadialGradient(middle, middle, 0, middle, middle, middle);
    dome.addColorStop(0, '#ffffff22');
    dome.addColorStop(0.72, '#ffffff0e');
    dome.addColorStop(0.92, '#000000');
    context.fillStyle = dome;
    context.fillRect(0, 0, size, size);
  } else {
    // Bare glass between the dots, and the faint tint of a clear dot.
    const dot = size - Math.max(1, Math.round(size / 9));
    context.fillStyle = `${cssColour(palette?.[0] ?? 0)}${size < 6 ? '70' : 'd0'}`;
    context.fillRect(0, 0, size, size);
    context.clearRect(0, 0, dot, dot);
    context.fillStyle = '#0a200012';
    context.fillRect(0, 0, dot, dot);
  }
  return tile;
}
