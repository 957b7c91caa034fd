import { distance } from './colours.ts';

/** Dots in 0xRRGGBB, row by row. */
export interface Bitmap {
  readonly width: number;
  readonly height: number;
  readonly dots: Uint32Array;
}

export function enlarge(bitmap: Bitmap, factor: number): Bitmap {
  const [width, height] = [bitmap.width * factor, bitmap.height * factor];
  const dots = new Uint32Array(width * height);
  for (let y = 0, i = 0; y < height; y++) {
    const row = Math.floor(y / factor) * bitmap.width;
    for (let x = 0; x < width; x++) dots[i++] = bitmap.dots[row + Math.floor(x / factor)];
  }
  return { width, height, dots };
}

/**
 * Gives each block of dots the colour in it that stands out most from its surroundings. Sampling
 * would drop a one-dot shot, and averaging would fade it.
 */
export function shrink(bitmap: Bitmap, factor: number): Bitmap {
  const width = Math.ceil(bitmap.width / factor);
  const height = Math.ceil(bitmap.height / factor);
  const eachDot = (visit: (block: number, colour: number) => void): void => {
    for (let y = 0, i = 0; y < bitmap.height; y++) {
      const row = Math.floor(y / factor) * width;
      for (let x = 0; x < bitmap.width; x++) visit(row + Math.floor(x / factor), bitmap.dots[i++]);
    }
  };

  const sums = new Float64Array(4 * width * height);
  eachDot((block, colour) => {
    sums[4 * block] += colour >> 16;
    sums[4 * block + 1] += (colour >> 8) & 255;
    sums[4 * block + 2] += colour & 255;
    sums[4 * block + 3]++;
  });
  const mean = (left: number, top: number, right: number, bottom: number): number[] => {
    const total = [0, 0, 0, 0];
    for (let y = Math.max(0, top); y < Math.min(height, bottom); y++) {
      for (let x = Math.max(0, left); x < Math.min(width, right); x++) {
        for (let part = 0; part < 4; part++) total[part] += sums[4 * (y * width + x) + part];
      }
    }
    return total.map((sum) => sum / total[3]);
  };
  // Mix in the whole picture's mean colour, so that dense lettering is not inverted.
  const whole = mean(0, 0, width, height);
  const surroundings = new Uint32Array(width * height).map((_, block) => {
    const [x, y] = [block % width, Math.floor(block / width)];
    const near = mean(x - 1, y - 1, x + 2, y + 2);
    const channel = (part: number): number => Math.round((2 * near[part] + whole[part]) / 3);
    return (channel(0) << 16) | (channel(1) << 8) | channel(2);
  });

  const dots = new Uint32Array(width * height);
  const contrasts = new Int32Array(width * height).fill(-1);
  eachDot((block, colour) => {
    const contrast = distance(colour, surroundings[block]);
    if (contrast <= contrasts[block]) return;
    contrasts[block] = contrast;
    dots[block] = colour;
  });
  return { width, height, dots };
}
