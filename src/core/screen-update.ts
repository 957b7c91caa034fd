/** How a picture travels from a machine to a host: whole at first, and then as changed rows. */
import { appearanceOf, type Screen } from './screen.ts';
import { bandsOf, type RowBand, RowCursor } from './screen-rows.ts';

type Pixels = Screen['pixels'];
type ScreenFormat = Omit<Screen, 'pixels' | 'rowVersions' | 'hasExactVersions'>;

export interface ScreenUpdate {
  /** Present in the first update and whenever it changes. All of the rows then come with it. */
  readonly format?: ScreenFormat;
  readonly bands: readonly RowBand[];
  /** The rows of the bands, one after another. Nothing else uses its buffer, so transfer it. */
  readonly pixels: Pixels;
}

/** The sending end. Unless a screen says exactly what has changed, it keeps a copy to compare with. */
export class ScreenDiffer {
  readonly #cursor = new RowCursor();
  #sent: Screen | null = null;

  get hasSent(): boolean {
    return this.#sent !== null;
  }

  /** Null if the picture is as it was. Every update must be applied, in order. */
  update(screen: Screen): ScreenUpdate | null {
    const { width, height, pixels, hasExactVersions = false } = screen;
    const touched = this.#cursor.advance(screen);
    const sent = this.#sent;
    if (!sent || !sameFormat(sent, screen) || sent.hasExactVersions !== hasExactVersions) {
      const format = formatOf(screen);
      this.#sent = {
        ...format,
        hasExactVersions,
        pixels: pixels.slice(0, hasExactVersions ? 0 : undefined),
      };
      return { format, bands: [{ top: 0, bottom: height }], pixels: pixels.slice() };
    }
    const differs = (row: number): boolean =>
      differ(pixels, sent.pixels, row * width, (row + 1) * width);
    const bands = bandsOf(hasExactVersions ? touched : touched.filter(differs));
    if (bands.length === 0) return null;

    const length = width * bands.reduce((rows, { top, bottom }) => rows + bottom - top, 0);
    const packed =
      pixels.BYTES_PER_ELEMENT === 1 ? new Uint8Array(length) : new Uint32Array(length);
    let at = 0;
    for (const { top, bottom } of bands) {
      const rows = pixels.subarray(top * width, bottom * width);
      if (!hasExactVersions) sent.pixels.set(rows, top * width);
      packed.set(rows, at);
      at += rows.length;
    }
    return { bands, pixels: packed };
  }
}

/** The receiving end. The result is a new object, which takes over the pixels of `screen`. */
export function applyScreenUpdate(screen: Screen | null, update: ScreenUpdate): Screen {
  const { format, bands, pixels } = update;
  if (format) return { ...format, pixels, rowVersions: new Uint32Array(format.height) };
  if (!screen?.rowVersions) throw new Error('Rows of a picture came before the picture.');
  let at = 0;
  for (const { top, bottom } of bands) {
    const end = at + (bottom - top) * screen.width;
    screen.pixels.set(pixels.subarray(at, end), top * screen.width);
    for (let row = top; row < bottom; row++) screen.rowVersions[row]++;
    at = end;
  }
  return { ...screen };
}

/** The palettes are copied, since a cartridge may change its own in place. */
function formatOf(screen: Screen): ScreenFormat {
  const { width, height, palette, safePalette, panels } = screen;
  return {
    ...appearanceOf(screen),
    width,
    height,
    palette: palette && [...palette],
    ...(panels && { panels }),
    ...(safePalette && { safePalette: [...safePalette] }),
  };
}

function sameFormat(a: Screen, b: Screen): boolean {
  return (
    a.width === b.width &&
    a.height === b.height &&
    JSON.stringify([appearanceOf(a), a.panels]) === JSON.stringify([appearanceOf(b), b.panels]) &&
    a.pixels.BYTES_PER_ELEMENT === b.pixels.BYTES_PER_ELEMENT &&
    sameColours(a.palette, b.palette) &&
    sameColours(a.safePalette, b.safePalette)
  );
}

function sameColours(a?: readonly number[] | null, b?: readonly number[] | null): boolean {
  return a && b ? a.length === b.length && a.every((colour, i) => colour === b[i]) : !a && !b;
}

/** `firstDifference` is slower on rows, since it would meet a third type of array and need a view. */
function differ(a: Pixels, b: Pixels, start: number, end: number): boolean {
  for (let i = start; i < end; i++) if (a[i] !== b[i]) return true;
  return false;
}
