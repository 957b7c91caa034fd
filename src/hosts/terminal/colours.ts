/** Bits of colour: 1 is none. */
export type ColourDepth = 1 | 4 | 8 | 24;

/** Colours this far apart are meant to be told apart. */
export const DISTINCT = 60 ** 2;

/** The 16 ANSI colours, with xterm's values. Themes vary, but keep the hues. */
const ANSI = [
  0x000000, 0xcd0000, 0x00cd00, 0xcdcd00, 0x0000ee, 0xcd00cd, 0x00cdcd, 0xe5e5e5, 0x7f7f7f,
  0xff0000, 0x00ff00, 0xffff00, 0x5c5cff, 0xff00ff, 0x00ffff, 0xffffff,
];
const LEVELS = [0, 95, 135, 175, 215, 255];
/** Colours 16 to 255, which no theme changes: a cube, then greys. */
const FIXED = [
  ...LEVELS.flatMap((r) => LEVELS.flatMap((g) => LEVELS.map((b) => (r << 16) | (g << 8) | b))),
  ...Array.from({ length: 24 }, (_, i) => (8 + 10 * i) * 0x010101),
];
const MAX_CACHED = 1 << 16;

export function colourDepth(env: NodeJS.ProcessEnv, nodeDepth: number): ColourDepth {
  if (env.NO_COLOR) return 1;
  // Node checks for tmux before COLORTERM, and does not know these terminals by name.
  const named = /kitty|ghostty|foot|alacritty|wezterm|direct/.test(env.TERM ?? '');
  const isTrue = named || /^(truecolor|24bit)$/i.test(env.COLORTERM ?? '');
  return isTrue && env.FORCE_COLOR === undefined ? 24 : (nodeDepth as ColourDepth);
}

/** The square of the distance between two colours. */
export function distance(a: number, b: number): number {
  const red = (a >> 16) - (b >> 16);
  const green = ((a >> 8) & 255) - ((b >> 8) & 255);
  const blue = (a & 255) - (b & 255);
  return red * red + green * green + blue * blue;
}

/** Encodes colours as SGR parameters, for a picture with a given background. */
export class ColourEncoder {
  readonly depth: ColourDepth;
  readonly #nearest = new Map<number, number>();
  #background = 0;

  constructor(depth: ColourDepth) {
    this.depth = depth;
  }

  /**
   * SGR parameters. Without colour, a cell whose background differs from the picture's is reverse
   * video.
   */
  style(foreground: number, cellBackground: number, background: number): string {
    if (this.depth === 1) return distance(cellBackground, background) > DISTINCT ? '7' : '';
    if (background !== this.#background || this.#nearest.size > MAX_CACHED) {
      this.#background = background;
      this.#nearest.clear();
    }
    const behind = this.parameter(cellBackground, 40);
    return foreground === cellBackground ? behind : `${this.parameter(foreground, 30)};${behind}`;
  }

  /** The parameter for one colour. `base` is 30 for text and 40 for its background. */
  parameter(colour: number, base: 30 | 40): string {
    if (this.depth === 24) {
      return `${base + 8};2;${colour >> 16};${(colour >> 8) & 255};${colour & 255}`;
    }
    const index = this.#indexOf(colour);
    if (this.depth === 8) return `${base + 8};5;${16 + index}`;
    return String(index < 8 ? base + index : base + 52 + index);
  }

  /** The nearest colour, except that nothing visible may merge with the background. */
  #indexOf(colour: number): number {
    let index = this.#nearest.get(colour);
    if (index !== undefined) return index;
    const visible = distance(colour, this.#background) > DISTINCT;
    const excluded = visible ? this.#indexOf(this.#background) : -1;
    const errors = (this.depth === 8 ? FIXED : ANSI).map((each, i) =>
      i === excluded ? Number.POSITIVE_INFINITY : mismatch(colour, each),
    );
    index = errors.indexOf(Math.min(...errors));
    this.#nearest.set(colour, index);
    return index;
  }
}

/** Counts a wrong hue for more than a wrong brightness, so that soft colours do not turn grey. */
function mismatch(a: number, b: number): number {
  const [red, green, blue] = [16, 8, 0].map((bits) => ((a >> bits) & 255) - ((b >> bits) & 255));
  return distance(a, b) + ((red - green) ** 2 + (green - blue) ** 2 + (blue - red) ** 2) / 3;
}
