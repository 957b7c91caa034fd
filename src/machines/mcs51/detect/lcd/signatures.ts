/** Tells display controllers apart by the commands that they are sent. */
import { CONTROLLERS } from '../../parts/lcd/controllers/index.ts';
import type { LcdType } from '../../parts/lcd/controllers/type.ts';
import type { BusName } from '../../parts/lcd/links/index.ts';
import type { LcdByte } from '../../parts/lcd/links/link.ts';

/** A byte that firmware wrote, with the pins and the MOVX address as they were. */
export interface DisplayWrite extends LcdByte {
  readonly levels: number;
  readonly address: number;
}

export interface ControllerMatch {
  /** The name of one of `CONTROLLERS`, or `tft`. */
  readonly controller: string;
  readonly score: number;
}

/** Enough to take in the start-up and the first drawing. */
export const ENOUGH_COMMANDS = 200;
/** The least score that counts as recognised. */
export const RECOGNISED = 3;

const OPENING = 4;
/** Later commands are more varied, so validity is judged on this many. */
const JUDGED = 24;
const MIN_VALID = 0.75;
const WORDS = Array.from({ length: 256 }, (_, byte) => byte.toString(16).padStart(2, '0'));

type Known = Pick<LcdType, 'name' | 'buses' | 'invertsRs' | 'signature'>;

/** It is not modelled, but must not be taken for something that is. */
const TFT: Known = {
  name: 'tft',
  buses: ['spi', '8080', 'parallel', 'mapped'],
  signature: {
    valid: /./,
    opening: /01|11|28|3[6a]|c[0-9bf]|ef/,
    landmarks: [[/3a (DD|GG) .*2a (DD|GG) 2b (DD|GG) 2c /, 8]],
  },
};

/** The controller that these writes suit best, of those that have the bus. `isData` is RS being high. */
export function recognise(transfers: readonly LcdByte[], bus?: BusName): ControllerMatch {
  const known = [...CONTROLLERS, TFT].filter(({ buses }) => !bus || buses.includes(bus));
  return best(known.map((each) => match(each, transfers))) as ControllerMatch;
}

/** The first of the highest scores. */
export function best<T extends { readonly score: number }>(all: Iterable<T>): T | undefined {
  let top: T | undefined;
  for (const each of all) if (!top || each.score > top.score) top = each;
  return top;
}

function match(known: Known, transfers: readonly LcdByte[]): ControllerMatch {
  const { name: controller, invertsRs: isInverted = false } = known;
  const { valid, opening, landmarks } = known.signature;
  // Every start-up is a run of commands.
  const isRun = [1, 2, 3].some((i) => transfers[i]?.isData === false && !transfers[i - 1].isData);
  if (!isRun && !isInverted) return { controller, score: 0 };
  const commands: string[] = [];
  for (const { isData, byte } of transfers) {
    if (isData === isInverted) commands.push(WORDS[byte]);
    const isWrong = commands.length === OPENING && !commands.some((word) => opening.test(word));
    if (isWrong) return { controller, score: 0 };
    if (commands.length === JUDGED) break;
  }
  if (!commands.some((word) => opening.test(word))) return { controller, score: 0 };
  // Noise matches a few typical sequences by chance, but many of its commands are not valid.
  const share = commands.filter((word) => valid.test(word)).length / commands.length;
  if (!(share > MIN_VALID)) return { controller, score: 0 };
  const text = textOf(transfers, isInverted);
  const weight = landmarks.reduce(
    (sum, [pattern, each]) => sum + (pattern.test(text) ? each : 0),
    0,
  );
  // Only a stray strobe puts data before the first command.
  const isOrderly = isInverted || !transfers[0].isData;
  return { controller, score: weight * share ** 4 * (isOrderly ? 1 : 0.6) };
}

function textOf(transfers: readonly LcdByte[], isInverted: boolean): string {
  const words: string[] = [];
  /** In a run of data, how many bytes in a row could be halves of characters. Otherwise -1. */
  let wide = -1;
  for (const { isData, byte } of transfers) {
    if (words.length > 2 * ENOUGH_COMMANDS) break;
    if (isData === isInverted) {
      words.push(WORDS[byte]);
      wide = -1;
      continue;
    }
    if (wide < 0) words.push('DD');
    wide = byte > 0xa0 && byte < 0xff ? Math.max(wide, 0) + 1 : 0;
    if (wide === 2) words[words.length - 1] = 'GG';
  }
  return `${words.join(' ')} `;
}
