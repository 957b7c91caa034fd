import { applyPalette, GIFEncoder, quantize } from 'gifenc/dist/gifenc.esm.js';
import { UsageError } from '../../core/diagnostic.ts';
import { BETWEEN_LEDS, ledMask } from '../../core/led-mask.ts';
import { msToTicks, ticksToMs } from '../../core/machine.ts';
import type { Screen } from '../../core/screen.ts';
import type { Timeline } from '../../core/timeline.ts';
import type { TimeSpan } from '../clock.ts';

/** The shortest delay that browsers honour. */
const FRAME_MS = 20;
/** The last picture is held at least this long before the GIF loops. */
const LAST_FRAME_MS = 1500;
const MAX_MS = 10 * 60_000;
/** One palette index is kept for transparency, which means "as in the frame before". */
const MAX_COLOURS = 255;
const KEEP_FRAME = 1;

export function checkGifLength(ms: number): void {
  if (ms > MAX_MS) throw new UsageError('A GIF holds at most 10 minutes. Use --for 10m or less.');
}

/**
 * Records a GIF of a timeline up to where it stands, or of some spans of that. Without a scale, the
 * picture is made about 512 pixels wide. Gives null where there is no display.
 */
export function encodeGif(
  timeline: Timeline,
  { spans, scale }: { spans?: readonly TimeSpan[]; scale?: number },
): Uint8Array | null {
  const { machine, position } = timeline;
  const last = machine.screen();
  if (!last) return null;
  const shown = spans ?? [{ fromMs: 0, toMs: ticksToMs(machine, position) }];
  const lengthMs = shown.reduce((sum, { fromMs, toMs }) => sum + toMs - fromMs, 0);
  checkGifLength(Math.floor(lengthMs));
  const writer = new GifWriter(last, scale ?? Math.max(1, Math.round(512 / last.width)));
  for (const { fromMs, toMs } of shown) {
    timeline.seek(msToTicks(machine, fromMs));
    for (let ms = fromMs + FRAME_MS; ms < toMs + FRAME_MS; ms += FRAME_MS) {
      timeline.run(Math.min(position, msToTicks(machine, ms)));
      writer.add(machine.screen());
    }
  }
  if (lengthMs <= 0) writer.add(machine.screen());
  return writer.finish();
}

/** Writes each picture once, for as long as it lasted, and only the dots that changed. */
class GifWriter {
  readonly #encoder = GIFEncoder();
  readonly #width: number;
  readonly #height: number;
  readonly #scale: number;
  readonly #leds: Int32Array | null;
  /** The colours of what has been written, of the picture now showing, and of the newest. */
  #written: Int32Array;
  #current: Int32Array;
  #newest: Int32Array;
  #currentMs = 0;

  constructor(screen: Screen, scale: number) {
    const { width, height } = screen;
    this.#leds = ledMask(screen, scale);
    [this.#width, this.#height, this.#scale] = [width, height, scale];
    this.#written = new Int32Array(width * height).fill(-1);
    this.#current = new Int32Array(width * height);
    this.#newest = new Int32Array(width * height);
  }

  add(screen: Screen | null): void {
    if (screen && this.#read(screen)) {
      if (this.#currentMs > 0) this.#write(this.#currentMs);
      [this.#current, this.#newest] = [this.#newest, this.#current];
      this.#currentMs = 0;
    }
    this.#currentMs += FRAME_MS;
  }

  finish(): Uint8Array {
    this.#write(Math.max(this.#currentMs, LAST_FRAME_MS));
    this.#encoder.finish();
    return this.#encoder.bytes();
  }

  /**
   * Reads a screen into `#newest`, stretched if its size has changed. Returns whether it differs
   * from the current picture.
   */
  #read({ width, height, pixels, palette }: Screen): boolean {
    const [newest, current] = [this.#newest, this.#current];
    let changed = false;
    for (let y = 0, i = 0; y < this.#height; y++) {
      const row = Math.floor((y * height) / this.#height) * width;
      for (let x = 0; x < this.#width; x++, i++) {
        const pixel = pixels[row + (((x * width) / this.#width) | 0)];
        newest[i] = (palette ? palette[pixel] : pixel) & 0xffffff;
        changed ||= newest[i] !== current[i];
      }
    }
    return changed;
  }

  #write(delay: number): void {
    const { palette, indexes } = indexChanges(this.#current, this.#written);
    const [width, height] = [this.#width * this.#scale, this.#height * this.#scale];
    const large = new Uint8Array(width * height);
    for (let y = 0; y < height; y++) {
      const [from, to] = [Math.floor(y / this.#scale) * this.#width, y * width];
      if (y % this.#scale > 0) large.copyWithin(to, to - width, to);
      else for (let x = 0; x < width; x++) large[to + x] = indexes[from + ((x / this.#scale) | 0)];
    }
    const black = this.#leds ? palette.push([0, 0, 0]) : 0;
    this.#leds?.forEach((dot, at) => {
      large[at] = dot === BETWEEN_LEDS ? black : indexes[dot];
    });
    this.#encoder.writeFrame(large, width, height, {
      palette: [[0, 0, 0], ...palette],
      delay,
      transparent: true,
      transparentIndex: 0,
      dispose: KEEP_FRAME,
    });
    this.#written.set(this.#current);
  }
}

/** Numbers the colours of the dots that changed from 1. They are exact unless there are too many. */
function indexChanges(
  colours: Int32Array,
  before: Int32Array,
): { palette: (readonly number[])[]; indexes: Uint8Array } {
  const rgb = (colour: number): number[] => [colour >> 16, (colour >> 8) & 255, colour & 255];
  const found = new Map<number, number>();
  const indexes = new Uint8Array(colours.length);
  for (let i = 0; i < colours.length; i++) {
    if (colours[i] === before[i]) continue;
    if (!found.has(colours[i])) found.set(colours[i], found.size + 1);
    indexes[i] = found.get(colours[i]) as number;
  }
  const exact = [...found.keys()].map(rgb);
  if (exact.length <= MAX_COLOURS) return { palette: exact, indexes };

  const rgba = Uint8Array.from(exact.flatMap((colour) => [...colour, 255]));
  const palette = quantize(rgba, MAX_COLOURS);
  const nearest = applyPalette(rgba, palette);
  for (let i = 0; i < colours.length; i++) {
    if (colours[i] !== before[i]) indexes[i] = nearest[(found.get(colours[i]) as number) - 1] + 1;
  }
  return { palette, indexes };
}
