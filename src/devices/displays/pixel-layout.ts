/** Where a display that shows plain memory keeps each dot. Rows run from the top. */
export interface PixelLayout {
  /** The address of the top left dot. */
  readonly start: number;
  readonly width: number;
  readonly height: number;
  readonly bitsPerDot: number;
  /** The bytes from the start of one row to the start of the next. */
  readonly pitch: number;
}

/** A layout with no gap between its rows. */
export function packedLayout(
  start: number,
  width: number,
  height: number,
  bitsPerDot: number,
): PixelLayout {
  return { start, width, height, bitsPerDot, pitch: (width * bitsPerDot) / 8 };
}
