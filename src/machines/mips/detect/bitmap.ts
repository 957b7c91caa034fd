/** Whether a program draws on the Bitmap Display, and how the tool should be set for it. */

import type { Diagnostic } from '../../../core/diagnostic.ts';
import type { Detected, Doubt } from '../../../core/settings.ts';
import { SLEEP } from '../system/services.ts';
import { touchesDevices } from './display.ts';
import type { FlowGraph } from './flow.ts';
import type { SourceOutline } from './outline.ts';
import { coloursIn, findPicture, pictureAt, type StoredPicture } from './picture.ts';
import { type Grid, guessSizes, judgeStated } from './picture-size.ts';
import { BASES, type Sizes, type StatedValue, statedBase, statedSizes } from './stated-settings.ts';
import type { MipsTrial } from './trial.ts';
import type { Variables } from './variables.ts';

/** Comments or a README. */
export interface DocumentText {
  readonly path: string;
  readonly lines: readonly string[];
}

export interface BitmapFinding {
  /**
   * Why the program is thought to use the Bitmap Display. If absent, the other fields apply only
   * when the user chooses that display.
   */
  readonly evidence: string | undefined;
  /** `stated` is from comments alone, so that a replay, which has no README, says the same. */
  readonly size: Detected<{ columns: number; rows: number; stated?: Sizes }>;
  /** Other sizes that may be right. */
  readonly doubt?: Doubt;
  /** The warning for a comment that gives another size than is drawn. */
  readonly disagreement?: Diagnostic;
  readonly base: Detected<number>;
  /** The READMEs that any of this came from. */
  readonly readmes: readonly string[];
}

type SizeFinding = Pick<BitmapFinding, 'size' | 'doubt' | 'disagreement'>;

export interface BitmapClues {
  readonly flow: FlowGraph;
  readonly files: readonly SourceOutline[];
  readonly trial: MipsTrial;
  readonly variables: Variables;
  readmes(): readonly DocumentText[];
}

const MENTIONS_BITMAP = /bit ?map[ _]?(display|tool)|display[ _]?bitmap|pixel|display at 0x/i;
const COLOUR = /\b0x(?:00|ff)?[\da-f]{6}\b/gi;
const DEFAULTS = {
  mars: { base: BASES.static, size: { columns: 512, rows: 256 } },
  saturn: { base: BASES.gp, size: { columns: 64, rows: 64 } },
};
const FROM_TRIAL = 'from its stores in a trial run';

/** A cheap test, which spares most console programs a trial run. */
export function mayDraw(flow: FlowGraph, files: readonly SourceOutline[]): boolean {
  return (
    sleeps(flow) ||
    files.some(
      ({ code, comments }) =>
        code.search(COLOUR) >= 0 ||
        /0x100[014]([08]000)?\b|\$gp\b/i.test(code) ||
        /bitmap|pixel|display at 0x|unit width/i.test(`${code}\n${comments.join('\n')}`),
    )
  );
}

export function findBitmap({ flow, files, trial, variables, readmes }: BitmapClues): BitmapFinding {
  const comments = files.map(({ path, comments }) => ({ path, lines: comments }));
  const defaults = DEFAULTS[flow.image.dialect.devices === 'saturn' ? 'saturn' : 'mars'];
  const seen = findPicture(flow, trial, variables);
  const paints = seen !== undefined && looksPainted(seen, flow, files);
  const mentionsBitmap = files.some(({ comments }) =>
    /bit ?map display/i.test(comments.join('\n')),
  );

  let sizes = firstIn(comments, ({ lines }) => statedSizes(lines));
  const inComments = sizes;
  // A README may be about another program, so it cannot by itself make this one a game.
  if (seen || mentionsBitmap) sizes ??= firstIn(readmes(), ({ lines }) => statedSizes(lines));
  const stated =
    (sizes && firstIn([sizes.document], ({ lines }) => statedBase(lines, sizes.line))) ??
    firstIn(comments, ({ lines }) => statedBase(lines));

  const drawnAt = (base: number): boolean =>
    [...trial.storeRanges.values()].some(({ lowest }) => lowest >= base && lowest < base + 0x8000);
  // Headers are copied from templates, and not always brought up to date.
  const base =
    stated && (!paints || stated.value === seen.base || isDrawnOn(stated.value, trial, variables))
      ? { value: stated.value, evidence: cite(stated) }
      : {
          value: seen?.base ?? defaults.base,
          evidence: seen ? FROM_TRIAL : "the tool's own default",
        };
  const picture = pictureAt(base.value, trial, variables);

  let evidence: string | undefined;
  if (inComments) evidence = `its settings are given in ${inComments.document.path}`;
  else if (paints) evidence = 'it stores colours, a word each, in a trial run';
  else if (sizes && touchesDevices(flow))
    evidence = `its settings are given in ${sizes.document.path}`;
  else if (mentionsBitmap || (stated && stated.value !== BASES.static && drawnAt(stated.value)))
    evidence = 'its comments speak of it';
  const guesses = picture.stored.some(Boolean) ? guessSizes(flow, picture) : [];
  return {
    evidence,
    base,
    ...(sizes
      ? statedSize(sizes, inComments?.value, picture, guesses)
      : guessedSize(guesses, defaults.size)),
    readmes: sizes && !inComments ? [sizes.document.path] : [],
  };
}

function doubtOf(guesses: readonly Grid[]): Doubt | undefined {
  if (guesses.length === 1) return undefined;
  const names = guesses.map(nameOf);
  const seen =
    names.length > 0
      ? `what it draws fits ${names.join(' or ')}`
      : 'it drew nothing in a trial run';
  return {
    others: names.slice(1),
    reason: `The program does not state the size of its display, and ${seen}.`,
  };
}

function guessedSize(guesses: readonly Grid[], byDefault: Grid): SizeFinding {
  const size =
    guesses.length > 0
      ? { value: guesses[0], evidence: `guessed ${FROM_TRIAL}` }
      : { value: byDefault, evidence: "the tool's own default" };
  return { size, doubt: doubtOf(guesses) };
}

/** A header that was copied from a template may not have been brought up to date. */
function statedSize(
  sizes: Cited<Sizes>,
  inComments: Sizes | undefined,
  picture: StoredPicture,
  guesses: readonly Grid[],
): SizeFinding {
  const stated = gridOf(sizes.value);
  const size = { value: { ...stated, stated: inComments }, evidence: cite(sizes) };
  const verdict = judgeStated(picture, stated, guesses);
  if (verdict === 'fits') return { size };
  const others = guesses.map(nameOf);
  const reason = `The display is said to be ${nameOf(stated)}, but what is drawn fits ${others[0]}.`;
  // A replay has no README, so only a comment can be warned of.
  const disagreement: Diagnostic | undefined = inComments && {
    severity: 'warning',
    message: reason,
    remedy:
      'Bring this comment up to date, since graders set their display by it. To choose the size, set bitmap.',
    file: sizes.document.path,
    line: sizes.line,
  };
  if (verdict === 'doubtful') return { size, disagreement, doubt: { others, reason } };
  return {
    size: {
      value: guesses[0],
      evidence: `${FROM_TRIAL}, which contradict the size ${cite(sizes)}`,
    },
    disagreement,
    doubt: { others: [nameOf(stated), ...others.slice(1)], reason },
  };
}

function nameOf({ columns, rows }: Grid): string {
  return `${columns}x${rows}`;
}

function gridOf({ unitWidth, unitHeight, width, height }: Sizes): Grid {
  return { columns: width / unitWidth, rows: height / unitHeight };
}

function isDrawnOn(base: number, trial: MipsTrial, variables: Variables): boolean {
  return coloursIn(pictureAt(base, trial, variables), 0x2000).length > 0;
}

/**
 * An array of numbers is no picture. Its values must be the source's colours, or look like colours.
 */
function looksPainted(
  picture: StoredPicture,
  flow: FlowGraph,
  files: readonly SourceOutline[],
): boolean {
  const written = new Set(files.flatMap(({ code }) => code.match(COLOUR) ?? []).map(Number));
  const colours = coloursIn(picture, Number.POSITIVE_INFINITY);
  const most = (test: (colour: number) => boolean): boolean =>
    colours.filter(test).length * 2 > colours.length;
  if (most((colour) => written.has(colour) && colour >>> 24 === 0)) return true;
  const mentionsDisplay = files.some(({ code, comments }) =>
    MENTIONS_BITMAP.test(`${code}\n${comments.join('\n')}`),
  );
  const isBright = (colour: number): boolean =>
    [0, 0xff].includes(colour >>> 24) && (colour >= 0x8000 || colour === 0xff);
  const isLikely = sleeps(flow) || touchesDevices(flow) || picture.base === BASES.gp;
  const hasFewColours = colours.length >= 512 && new Set(colours).size * 8 < colours.length;
  return ((mentionsDisplay || isLikely) && most(isBright)) || (isLikely && hasFewColours);
}

function sleeps(flow: FlowGraph): boolean {
  return flow.steps.some(({ op, v0Value }) => op === 'syscall' && v0Value === SLEEP);
}

type Cited<T> = StatedValue<T> & { readonly document: DocumentText };

function firstIn<T>(
  documents: readonly DocumentText[],
  read: (document: DocumentText) => StatedValue<T> | undefined,
): Cited<T> | undefined {
  for (const document of documents) {
    const statement = read(document);
    if (statement) return { ...statement, document };
  }
  return undefined;
}

function cite({ document, line }: Cited<unknown>): string {
  return `from line ${line} of ${document.path}`;
}
