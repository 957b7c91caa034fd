/** A shape lies in a box of 4x4 cells. Bit `4 * y + x` is its cell (x, y). */
export const BOX = 4;
export const TURNS = 4;
/** The long piece, which comes first. */
export const LONG = 0;

/** The seven pieces, each with its four shapes in clockwise order. */
const ART = `
  .... ..#. .... .#..
  #### ..#. .... .#..
  .... ..#. #### .#..
  .... ..#. .... .#..

  .##. .##. .##. .##.
  .##. .##. .##. .##.
  .... .... .... ....
  .... .... .... ....

  .#.. .#.. .... .#..
  ###. .##. ###. ##..
  .... .#.. .#.. .#..
  .... .... .... ....

  .##. .#.. .... #...
  ##.. .##. .##. ##..
  .... ..#. ##.. .#..
  .... .... .... ....

  ##.. ..#. .... .#..
  .##. .##. ##.. ##..
  .... .#.. .##. #...
  .... .... .... ....

  #... .##. .... .#..
  ###. .#.. ###. .#..
  .... .#.. ..#. ##..
  .... .... .... ....

  ..#. .#.. .... ##..
  ###. .#.. ###. .#..
  .... .##. #... .#..
  .... .... .... ....`;

export const SHAPES: readonly (readonly number[])[] = ART.split('\n\n').map((band) => {
  const rows = band.trim().split(/\s+/);
  return Array.from({ length: TURNS }, (_, turn) =>
    [...rows.filter((_, i) => i % TURNS === turn).join('')].reduce(
      (shape, sign, bit) => (sign === '#' ? shape | (1 << bit) : shape),
      0,
    ),
  );
});

/** The cells of one row of a shape: bit x for each. */
export function rowOf(shape: number, y: number): number {
  return y >= 0 && y < BOX ? (shape >> (BOX * y)) & 0xf : 0;
}
