/** Cases that press keys and look at the display, on any machine. */
import { convertIndexedToRgb, decode } from 'fast-png';
import { UsageError } from '../../core/diagnostic.ts';
import { hashNumbers } from '../../core/hash.ts';
import { hasStopped } from '../../core/machine.ts';
import { cssColour, type Screen } from '../../core/screen.ts';
import type { Driver } from '../driver.ts';
import type { Area } from '../picture.ts';
import { type Check, requireKnown } from '../rubric.ts';
import type { Submission } from '../submission.ts';
import { standalone } from './groups.ts';
import {
  keyTimes,
  PLAY_OPTIONS,
  type PlayOptions,
  startCase,
  typeInput,
  waitUntilRight,
  waitUntilTime,
} from './play.ts';
import { FromSolution } from './solution.ts';

export interface ShowsOptions extends PlayOptions {
  /** The part of the display that counts. Whatever it leaves unsaid is the display's edge. */
  readonly area?: Partial<Area>;
  /** How many dots may differ. */
  readonly wrongDots?: number;
}

export interface ChangesOptions extends PlayOptions, Pick<ShowsOptions, 'area'> {
  /** Presses that are not under test, such as those that get past a menu. */
  readonly startKeys?: string;
}

type Image = Pick<Screen, 'width' | 'height' | 'pixels' | 'palette'>;

/** How long after the last key, or the first picture, a change is waited for. */
const CHANGE_MS = 2000;
/** A run without keys goes on this much longer, since reading a key shifts a program's timing. */
const MARGIN_MS = 500;

/** A check that the display comes to show this picture, or the PNG file with these bytes. */
export function shows(
  expected: Image | Uint8Array | FromSolution,
  options: ShowsOptions = {},
): Check['run'] {
  requireKnown(options, [...PLAY_OPTIONS, 'area', 'wrongDots'], 'shows');
  const { atMs, area, wrongDots = 0 } = options;
  const given = expected instanceof Uint8Array ? decodePng(expected) : expected;
  const play = (submission: Submission, isRight: (seen: Image) => boolean): Image => {
    const run = startCase(submission, options, true);
    typeInput(run, options);
    if (atMs !== undefined) waitUntilTime(run, atMs);
    else
      waitUntilRight(run, options, () => !!run.machine.screen() && isRight(run.settledPicture()));
    if (run.trouble) submission.fail(run.trouble);
    return run.settledPicture();
  };
  const solve = (solution: Submission): Image => play(solution, () => false);

  return standalone((submission: Submission) => {
    const wanted = given instanceof FromSolution ? submission.ofSolution(solve) : given;
    const seen = play(
      submission,
      (image) => (compare(wanted, image, area)?.count ?? Infinity) <= wrongDots,
    );
    const wrong = compare(wanted, seen, area);
    if (!wrong) {
      // A display's size is detected, and may be a wrong guess.
      submission.review(
        `The display is ${seen.width}x${seen.height}, but the expected picture is ${wanted.width}x${wanted.height}.`,
      );
    }
    if (wrong.count <= wrongDots) return;
    const dots = wrong.count === 1 ? '1 dot differs' : `${wrong.count} dots differ`;
    submission.fail(`${dots} from the expected picture. ${wrong.first}`);
  });
}

/**
 * A check that the keys bring about a picture which the same run never shows without them. With no
 * keys, it checks that the picture changes by itself.
 */
export function pictureChanges(options: ChangesOptions = {}): Check['run'] {
  requireKnown(options, [...PLAY_OPTIONS, 'area', 'startKeys'], 'pictureChanges');
  const { keys = '', startKeys = '', atMs, area } = options;
  return standalone((submission: Submission) => {
    const start = (script: string): Driver => {
      const run = startCase(submission, { ...options, keys: script.trim() }, true);
      typeInput(run, options);
      return run;
    };
    const control = keys ? start(startKeys) : undefined;
    const run = start(`${startKeys} ${keys}`);
    const { firstMs, lastMs } = keyTimes(run, keys || startKeys);
    const [fromMs, untilMs] = [keys ? firstMs : lastMs, atMs ?? lastMs + CHANGE_MS];
    const known = new Set(control && pictureHashes(control, fromMs, untilMs + MARGIN_MS, area));
    for (const hash of pictureHashes(run, fromMs, untilMs, area)) {
      if (known.size > 0 && !known.has(hash)) return;
      known.add(hash);
    }
    const still = keys
      ? `The keys (${keys}) made no difference to the picture`
      : 'The picture did not change';
    submission.fail(run.trouble ?? `${still} by ${untilMs / 1000} s.`, run);
  });
}

/** A hash of each finished frame between two times. */
function* pictureHashes(
  run: Driver,
  fromMs: number,
  untilMs: number,
  area?: Partial<Area>,
): Generator<number> {
  waitUntilTime(run, fromMs);
  // A Pi has no display until its program asks for one.
  run.waitUntil(() => run.machine.screen(), Math.max(0, untilMs - run.timeMs));
  let picture: Image | undefined = run.settledPicture();
  while (picture) {
    const { left, top, right, bottom } = edgesOf(picture, area);
    let hash = 0;
    for (let y = top; y < bottom; y++) {
      const row = y * picture.width;
      hash = hashNumbers(picture.pixels.subarray(row + left, row + right), hash + 1);
    }
    yield hash;
    if (hasStopped(run) || run.timeMs >= untilMs) return;
    picture = run.nextPicture(untilMs - run.timeMs);
  }
}

/** Undefined if the sizes do not fit. A saved picture may have several pixels for each dot. */
function compare(
  wanted: Image,
  seen: Image,
  area?: Partial<Area>,
): { count: number; first: string } | undefined {
  const scale = wanted.width / seen.width;
  if (!Number.isInteger(scale) || wanted.height !== scale * seen.height) return undefined;
  const { left, top, right, bottom } = edgesOf(seen, area);
  let [count, first] = [0, ''];
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const should = colourAt(wanted, x * scale, y * scale);
      const was = colourAt(seen, x, y);
      if (should === was || count++ > 0) continue;
      first = `At x ${x}, y ${y}, expected ${cssColour(should)} but saw ${cssColour(was)}.`;
    }
  }
  return { count, first };
}

function edgesOf(
  image: Image,
  { x = 0, y = 0, width = Infinity, height = Infinity }: Partial<Area> = {},
): Record<'left' | 'top' | 'right' | 'bottom', number> {
  if (x >= image.width || y >= image.height) {
    throw new UsageError(`The area lies outside the display of ${image.width}x${image.height}.`);
  }
  const [right, bottom] = [Math.min(image.width, x + width), Math.min(image.height, y + height)];
  return { left: x, top: y, right, bottom };
}

function colourAt({ pixels, width, palette }: Image, x: number, y: number): number {
  const pixel = pixels[y * width + x];
  return (palette ? palette[pixel] : pixel) & 0xff_ffff;
}

function decodePng(bytes: Uint8Array): Image {
  let png: ReturnType<typeof decode>;
  try {
    png = decode(bytes);
  } catch {
    throw new UsageError('The expected picture is not a PNG file.');
  }
  const { width, height, palette, depth } = png;
  if (!palette && depth !== 8) throw new UsageError('Save the picture with 8 bits a channel.');
  const data = palette ? convertIndexedToRgb(png) : png.data;
  const channels = data.length / (width * height);
  const [green, blue] = channels >= 3 ? [1, 2] : [0, 0];
  const pixels = new Uint32Array(width * height).map((_, i) => {
    const at = i * channels;
    return (data[at] << 16) | (data[at + green] << 8) | data[at + blue];
  });
  return { width, height, pixels, palette: null };
}
