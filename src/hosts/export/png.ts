import { encode } from 'fast-png';
import { BETWEEN_LEDS, ledMask } from '../../core/led-mask.ts';
import type { Screen } from '../../core/screen.ts';

/** Draws each dot as a square of `scale` pixels, or an LED in its own shape. */
export function encodePng(screen: Screen, scale = 1): Uint8Array {
  const { pixels, palette } = screen;
  const [width, height] = [screen.width * scale, screen.height * scale];
  const mask = ledMask(screen, scale);
  const data = new Uint8Array(width * height * 3);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const dot =
        mask?.[y * width + x] ?? Math.floor(y / scale) * screen.width + Math.floor(x / scale);
      const colour = dot === BETWEEN_LEDS ? 0 : palette ? palette[pixels[dot]] : pixels[dot];
      data[at++] = colour >> 16;
      data[at++] = colour >> 8;
      data[at++] = colour;
    }
  }
  return encode({ width, height, data, channels: 3 });
}
