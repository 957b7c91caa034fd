/** Reads Snake's field from a picture of the LCD, where 1 is dark. Cells are "x,y". */
export function readField(pixels, grid = 16) {
  const size = 64 / grid;
  const field = { snake: [], food: [] };
  for (let y = 0; y < grid; y++) {
    for (let x = 0; x < grid; x++) {
      let dark = 0;
      for (let i = 0; i < size * size; i++) {
        dark += pixels[(y * size + Math.floor(i / size)) * 128 + x * size + (i % size)];
      }
      if (dark > 0) field[dark > (size * size) / 2 ? 'snake' : 'food'].push(`${x},${y}`);
    }
  }
  return field;
}
