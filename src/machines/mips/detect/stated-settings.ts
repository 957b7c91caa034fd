/** Reads the Bitmap Display's settings from the words of a program's author. */

/** The five choices of the tool's "Base address for display". */
export const BASES = {
  global: 0x1000_0000,
  gp: 0x1000_8000,
  static: 0x1001_0000,
  heap: 0x1004_0000,
  mmio: 0xffff_0000,
} as const;

/** The tool's four sizes, in pixels. */
export interface Sizes {
  readonly unitWidth: number;
  readonly unitHeight: number;
  readonly width: number;
  readonly height: number;
}

/** `line` counts from 1. */
export interface StatedValue<T> {
  readonly value: T;
  readonly line: number;
}

/** How many lines one statement may span. */
const SPAN = 12;
const MAX_LINE = 400;

const UNIT =
  /unit|unidad|einheit|[单單][位元]|pixel[ _]?(size|dim|width|height)|(size|tamanho) (of|d[eo]) \w* ?pixel/;
const DISPLAY = /display|screen|bitmap|window|resol|tela|pantalla|[ée]cran|显示|顯示/;
const WIDTH = /wi[dt]{2}h|widht|largura|ancho|largeur|breedte|breite|[宽寬]|\bw\b/;
const HEIGHT = /heig[ht]{2}|hight|altura|\balto|hauteur|hoogte|höhe|高|\bh\b/;
const NUMBERS =
  /(?<![\w$.])(\d{1,4})(?: ?(?:px)? ?(?:[x×*/]|by) ?(\d{1,4}))?(?:px|(?![\w.]\w|\w))/g;
/** The four sizes in the tool's order, with no labels. */
const BARE =
  /(?<!\w)(1|2|4|8|16|32)[-,/x ]+(\1)[-,/x ]+(64|128|256|512|1024)[-,/x ]+(64|128|256|512|1024)\b/;

const BASE_WORDS: readonly [RegExp, number][] = [
  [/\bgp\b|global pointer/, BASES.gp],
  [/\bheap\b/, BASES.heap],
  [/\bstatic\b/, BASES.static],
  [/\bglobal data\b/, BASES.global],
  [/\(memory map\)/, BASES.mmio],
];

export function statedSizes(lines: readonly string[]): StatedValue<Sizes> | undefined {
  let found: Partial<Record<keyof Sizes, number>> = {};
  let first = 0;
  const finish = (): StatedValue<Sizes> | undefined => {
    const unitWidth = found.unitWidth ?? found.unitHeight;
    if (!unitWidth || !found.width || !found.height) return undefined;
    const unitHeight = found.unitHeight ?? unitWidth;
    const [width, height] = [
      correctTypo(found.width, unitWidth),
      correctTypo(found.height, unitHeight),
    ];
    if (width % unitWidth || height % unitHeight) return undefined;
    return { value: { unitWidth, unitHeight, width, height }, line: first + 1 };
  };

  for (const [i, text] of lines.entries()) {
    const sizes = /\d/.test(text) ? sizesIn(plain(text)) : {};
    if (Object.keys(sizes).length === 0) continue;
    if (Object.keys(found).length === 0 || i - first > SPAN) {
      if (finish()) break;
      [found, first] = [{}, i];
    }
    found = { ...sizes, ...found };
  }
  return finish();
}

/** `near` is the line on which the sizes start, around which a base needs no other label. */
export function statedBase(
  lines: readonly string[],
  near?: number,
): StatedValue<number> | undefined {
  for (const [i, text] of lines.entries()) {
    const isNear = near !== undefined && i + 1 >= near - 3 && i + 1 <= near + SPAN;
    if (near === undefined ? !/display|bitmap/i.test(text) : !isNear) continue;
    const line = plain(text);
    const written = Number(/0x[\da-f]{8}\b/.exec(line)?.[0]);
    const labelled = /bas[ei]|addr|endere|direcci|adres|bitmap|display/.test(line);
    const value =
      Object.values(BASES).find((base) => base === written) ??
      (isNear && labelled ? BASE_WORDS.find(([words]) => words.test(line))?.[1] : undefined);
    // The keyboard's registers are at that address too.
    const isKeyboard = value === BASES.mmio && !/memory map\)|base address for display/.test(line);
    if (value !== undefined && !isKeyboard) return { value, line: i + 1 };
  }
  return undefined;
}

/** Without Markdown, links and list numbers. */
function plain(text: string): string {
  return text
    .slice(0, MAX_LINE)
    .toLowerCase()
    .replace(/<[^>]*>|\]\([^)]*\)|^\W*\d+[.)] |\*\*|[`_]/g, ' ')
    .replace(/\s+/g, ' ');
}

function sizesIn(line: string): Partial<Sizes> {
  const bare = BARE.exec(line)?.slice(1).map(Number);
  if (bare) return { unitWidth: bare[0], unitHeight: bare[1], width: bare[2], height: bare[3] };

  const sizes: Partial<Record<keyof Sizes, number>> = {};
  const matches = [...line.matchAll(NUMBERS)];
  const gaps = line.split(new RegExp(NUMBERS.source)).filter((_, i) => i % 3 === 0);
  const hasAxis = (words: string): boolean => WIDTH.test(words) || HEIGHT.test(words);
  // In "16px for the unit width", and all through such a line, the label follows its number.
  const labelsFollow = !hasAxis(gaps[0]) && !UNIT.test(gaps[0]) && hasAxis(gaps[1] ?? '');
  matches.forEach(([, first, second], i) => {
    const words = gaps[labelsFollow ? i + 1 : i];
    const [x, y] = [Number(first), Number(second ?? first)];
    const both = second !== undefined || WIDTH.test(words) === HEIGHT.test(words);
    const [isX, isY] = [both || WIDTH.test(words), both || HEIGHT.test(words)];
    if (UNIT.test(UNIT.test(words) || DISPLAY.test(words) ? words : line) && x > 0 && x <= 32) {
      if (isX) sizes.unitWidth ??= x;
      if (isY) sizes.unitHeight ??= y;
    } else if (x >= 16 && Math.max(x, y) <= 1024 && y >= 16) {
      const named = DISPLAY.test(words) && (hasAxis(words) || second !== undefined);
      const usual = x >= 64 && (x & (x - 1)) === 0 && (hasAxis(words) || DISPLAY.test(words));
      if (isX && (named || usual)) sizes.width ??= x;
      if (isY && (named || usual)) sizes.height ??= y;
    }
  });
  return sizes;
}

/** Takes a typo such as 521 for the nearest size that the tool offers. */
function correctTypo(size: number, unit: number): number {
  return size % unit === 0 ? size : 2 ** Math.round(Math.log2(size));
}
