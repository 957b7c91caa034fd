/** Tells display controllers apart by the commands that they are sent. */

/** A byte that firmware wrote, with the pins and the MOVX address as they were. */
export interface DisplayWrite {
  readonly isData: boolean;
  readonly byte: number;
  readonly levels: number;
  readonly address: number;
}

export interface Match {
  /** A `DisplayName`, or the description of a controller that is not modelled. */
  readonly controller: string;
  readonly score: number;
}

/**
 * Commands are matched as text: two hex digits and a space each, with `DD` for a run of data, or
 * `GG` where the run could be Chinese text.
 */
interface Signature {
  readonly controller: string;
  /** RS is high for a command, which follows its parameters. */
  readonly isInverted?: true;
  /** The commands that such firmware sends. */
  readonly valid: RegExp;
  /** One of the first few commands is always of this kind, which chance seldom manages. */
  readonly opening: RegExp;
  /** Sequences that its firmware nearly always sends, each with its weight. */
  readonly landmarks: readonly (readonly [RegExp, number])[];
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

const TEXT_LCD: Signature['landmarks'] = [
  [/^(.. ){0,11}0[c-f] /, 1.5],
  [/^(.. ){0,11}01 /, 0.5],
  [/^(.. ){0,11}0[67] /, 0.5],
  [/[089]. (DD|GG)/, 1.5],
];
const PAGED: Signature['landmarks'] = [
  [/af /, 1],
  [/81 .. /, 0.5],
  [/(b[0-7] [01]. [01].|[01]. [01]. b[0-7]|2[12] .. ..) (DD|GG)/, 3],
];

const SIGNATURES: readonly Signature[] = [
  {
    controller: 'ks0108',
    // The start-up of a character LCD is often copied in by mistake.
    valid: /3[08ef]|[4-7].|b[89a-f]|c0|0[016cf]/,
    opening: /3[08ef]|c0|b[89a-f]/,
    landmarks: [
      [/(b[89a-f] (c0 )?[4-7].|[4-7]. b[89a-f]) (.. ){0,3}(DD|GG)/, 5],
      [/b[89a-f] /, 1],
      [/3f /, 1.5],
      [/3f (.. ){0,3}c0 |c0 (.. ){0,3}3f /, 1.5],
    ],
  },
  {
    controller: 'st7920',
    valid: /0[^0]|[4-9ab].|1[048c]|[23][02468ce]|3f/,
    opening: /[23][0468e]|0c/,
    landmarks: [
      ...TEXT_LCD,
      [/^(.. ){0,7}[23][0468] /, 1.5],
      [/[23][46e] (.. )*[89]. 8. (DD|GG)/, 3],
      [/9[0-9a-f] (DD|GG)/, 1],
      [/[89]. GG/, 1],
    ],
  },
  {
    controller: 'ssd1306',
    valid: /[0-7a-d].|8[01df]|f[01f]|e[23f]/,
    opening: /a[01ef8]|8d|d5|b[0-7]|2[01]/,
    landmarks: [...PAGED, [/8d 14 /, 3], [/a8 [13]f /, 2], [/da [01]2 /, 2]],
  },
  {
    controller: 'an HD44780 character LCD, such as a 1602',
    valid: /0[^0]|[4-9a-e].|1[048c]|[23][0238c]/,
    opening: /[23][8c]/,
    landmarks: [...TEXT_LCD, [/^(.. ){0,7}[23][8c] /, 2], [/[cd]. (DD|GG)/, 2.5]],
  },
  {
    controller: 'an LCD of the ST7565 or SED1565 family',
    valid: /[0-7a].|b[0-8]|c[08]|e[023e]|81|f8/,
    opening: /a[0-3ef]|e2|2[c-f]/,
    landmarks: [...PAGED, [/a[23] /, 1], [/2f /, 1.5], [/e2 /, 0.5]],
  },
  {
    controller: 'a PCD8544 (Nokia 5110) LCD',
    valid: /0[4-9cd]|1[0-7]|2[0-2]|4[0-5]|[89a-e]./,
    opening: /21/,
    landmarks: [[/21 (.. ){1,4}2[02] (.. ){0,3}0[cd] /, 8]],
  },
  {
    controller: 'a colour TFT, such as an ST7735 or ILI9341',
    valid: /./,
    opening: /01|11|28|3[6a]|c[0-9bf]|ef/,
    landmarks: [[/3a (DD|GG) .*2a (DD|GG) 2b (DD|GG) 2c /, 8]],
  },
  {
    controller: 'a T6963C LCD',
    isInverted: true,
    valid: /2[124]|4[0-3]|[89a-f]./,
    opening: /24|[489]./,
    landmarks: [
      [/((DD|GG) 4[0-3] ){2}/, 6],
      [/(DD|GG) 24 (b0 (DD|GG) b2|(DD|GG) c0) /, 6],
    ],
  },
];

/** The controller that these writes suit best. */
export function recognise(transfers: readonly DisplayWrite[]): Match {
  return best(SIGNATURES.map((signature) => match(signature, transfers))) as Match;
}

/** The first of the highest scores. */
export function best<T extends { readonly score: number }>(all: Iterable<T>): T | undefined {
  let top: T | undefined;
  for (const each of all) if (!top || each.score > top.score) top = each;
  return top;
}

function match(signature: Signature, transfers: readonly DisplayWrite[]): Match {
  const { controller, isInverted = false, valid, opening, landmarks } = signature;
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

function textOf(transfers: readonly DisplayWrite[], isInverted: boolean): string {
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
