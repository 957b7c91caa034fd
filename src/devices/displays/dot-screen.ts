import type { Screen } from '../../core/screen.ts';

/** A controller whose picture has two colours. */
export interface DotSource {
  readonly on: boolean;
  /** What a dot shows while the display is on: 0 for clear, 1 for dark. */
  dotAt(x: number, y: number): number;
}

export function blankScreen(format: Omit<Screen, 'pixels'>): Screen {
  return { ...format, pixels: new Uint8Array(format.width * format.height) };
}

/** Fills a screen with what its controller shows now. */
export function drawDots(screen: Screen, source: DotSource): Screen {
  const { width, height, pixels } = screen;
  pixels.fill(0);
  for (let y = 0; source.on && y < height; y++) {
    for (let x = 0; x < width; x++) pixels[y * width + x] = source.dotAt(x, y);
  }
  return screen;
}
