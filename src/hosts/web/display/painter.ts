import { cssColour, type Screen } from '../../../core/screen.ts';

/** Below this many pixels a dot, gaps would swallow the picture. */
const MIN_MASKED_SCALE = 3;

/**
 * Paints a screen twice: at a pixel a dot, which the page blurs into glow or shadow, and enlarged
 * under a mask that shapes each dot. Only the area that changed is painted.
 */
export class Painter {
  readonly #small: CanvasRenderingContext2D;
  readonly #large: CanvasRenderingContext2D;
  #image = new ImageData(1, 1);
  #mask: CanvasPattern | null = null;
  #layout = '';

  constructor(small: HTMLCanvasElement, large: HTMLCanvasElement) {
    this.#small = small.getContext('2d') as CanvasRenderingContext2D;
    this.#large = large.getContext('2d') as CanvasRenderingContext2D;
  }

  paint(screen: Screen, scale: number, safeColours: boolean): void {
    const { width, height, pixels } = screen;
    const palette = (safeColours && screen.safePalette) || screen.palette;
    this.#lay(screen, scale);

    const shown = new Uint32Array(this.#image.data.buffer);
    let [left, top, right, bottom] = [width, height, 0, 0];
    for (let y = 0, i = 0; y < height; y++) {
      for (let x = 0; x < width; x++, i++) {
        const colour = toRgba(palette ? palette[pixels[i]] : pixels[i]);
        if (shown[i] === colour) continue;
        shown[i] = colour;
        left = Math.min(left, x);
        right = Math.max(right, x + 1);
        top = Math.min(top, y);
        bottom = y + 1;
      }
    }
    if (right === 0) return;

    const area = [left, top, right - left, bottom - top] as const;
    const [x, y, w, h] = area.map((dots) => dots * scale);
    this.#small.putImageData(this.#image, 0, 0, ...area);
    this.#large.drawImage(this.#small.canvas, ...area, x, y, w, h);
    if (this.#mask) this.#large.fillRect(x, y, w, h);
  }

  #lay(screen: Screen, scale: number): void {
    const { look, width, height } = screen;
    const layout = [look, width, height, scale].join();
    if (layout === this.#layout) return;
    this.#layout = layout;
    this.#image = new ImageData(width, height);
    Object.assign(this.#small.canvas, { width, height });
    Object.assign(this.#large.canvas, { width: width * scale, height: height * scale });
    this.#large.imageSmoothingEnabled = false;
    const masked = look !== 'pixels' && scale >= MIN_MASKED_SCALE;
    this.#mask = masked ? this.#large.createPattern(maskTile(screen, scale), 'repeat') : null;
    if (this.#mask) this.#large.fillStyle = this.#mask;
  }
}

/** Canvas bytes run red, green, blue, alpha. */
function toRgba(rgb: number): number {
  return (0xff000000 | ((rgb & 0xff) << 16) | (rgb & 0xff00) | ((rgb >> 16) & 0xff)) >>> 0;
}

function maskTile({ look, palette }: Screen, size: number): HTMLCanvasElement {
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
