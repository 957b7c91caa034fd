import { encode } from 'fast-png';
import type { Screen } from '../../core/screen.ts';

/** Draws each dot as a square of `scale` pixels. */
export function encodePng(screen: Screen, scale = 1): Uint8Array {
  const { pixels, palette } = screen;
  const [width, height] = [screen.width * scale, screen.height * scale];
  const data = new Uint8Array(width * height * 3);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const pixel = pixels[Math.floor(y / scale) * screen.width + Math.floor(x / scale)];
      const colour = palette ? palette[pixel] : pixel;
      data[at++] = colour >> 16;
      data[at++] = colour >> 8;
      data[at++] = colour;
    }
  }
  return encode({ width, height, data, channels: 3 });
}
