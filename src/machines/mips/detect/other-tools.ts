/** Whether a program that MARS would refuse, or stop, is written for SPIM, mipsy or Saturn. */
import type { Diagnostic } from '../../../core/diagnostic.ts';
import { HELD_KEYS } from '../board/saturn-board.ts';
import { DIALECTS, type Dialect } from '../dialect.ts';
import { callChain, type Place, placeOf } from '../image.ts';
import { within } from '../layout.ts';
import { addressOf, type FlowGraph, type FlowNode, isLoad } from './flow.ts';
import { walkMain } from './main-return.ts';
import { definesMain, type SourceOutline } from './outline.ts';
import { textAccess } from './settings-clues.ts';

export interface Attempt {
  /** Absent if it does not assemble. */
  readonly flow?: FlowGraph;
  readonly errors: readonly Diagnostic[];
}

/** The line that keeps a program from running in MARS. */
export interface Obstacle extends Place {
  /** What MARS does, such as "refuses this line". */
  readonly effect: string;
}

export interface OtherTool {
  readonly dialect: Dialect;
  readonly evidence: string;
  readonly obstacle: Obstacle;
  /** A dialect that fits as well. */
  readonly rival?: Dialect;
}

export interface ToolClues {
  readonly files: readonly SourceOutline[];
  /** The best that any build of MARS makes of the program. */
  readonly best: Attempt;
  attempt(dialect: Dialect): Attempt;
  /** Whether something that cannot be a slip, such as a comment, points to the dialect. */
  isMarked(dialect: Dialect): boolean;
}

const { mars, spim, mipsy, saturn } = DIALECTS;
/** One sign may be a slip by a student whose course uses MARS. */
const ENOUGH_SIGNS = 2;

export const POP = /(^|:)\s*pop\s/i;
const ASSIGNMENT = /^[ \t]*([\w.]+)[ \t]*=/gm;
const EXIT_CALL = /\$v0[ \t,]+(\$\w+[ \t,]+)?(10|17|0x0*a)\b/i;

export function findOtherTool(clues: ToolClues): OtherTool | undefined {
  const { flow } = clues.best;
  return flow
    ? (forReturn(clues, flow) ?? forOwnCode(clues, flow) ?? forSaturn(clues, flow))
    : forRefusal(clues);
}

/**
 * For a program that stays with MARS: another tool that takes it, where MARS refuses it over what
 * may be one slip, or where it is valid for both but names the other.
 */
export function findPossibleTool(clues: ToolClues): Dialect | undefined {
  const { flow } = clues.best;
  const candidates = flow
    ? [mipsy, spim].filter((each) => clues.isMarked(each))
    : [...consoleDialects(clues), saturn].sort(
        (a, b) => Number(clues.isMarked(b)) - Number(clues.isMarked(a)),
      );
  return candidates.find((each) => clues.attempt(each).flow);
}

/** MARS calls no `main`, so it stops a program whose `main` returns. */
function forReturn(clues: ToolClues, flow: FlowGraph): OtherTool | undefined {
  const main = walkMain(flow);
  if (!main?.returnsAt) return undefined;
  // A program that also has an exit call may have reached a function's `jr $ra` by a slip.
  const exits = flow.steps.some(
    ({ op, v0Value }) => op === 'syscall' && [10, 17].includes(v0Value),
  );
  if (exits && !main.savesReturnAddress && !clues.isMarked(spim) && !clues.isMarked(mipsy)) {
    return undefined;
  }
  const [dialect, rival] = consoleDialects(clues).filter((each) => clues.attempt(each).flow);
  const obstacle = obstacleAt(
    flow,
    main.returnsAt,
    'stops at this jr $ra, since nothing calls main there',
  );
  if (!dialect || !obstacle) return undefined;
  return {
    dialect,
    rival,
    obstacle,
    evidence: `main returns on line ${obstacle.line}, where MARS would stop`,
  };
}

/**
 * MARS stops a program that accesses its own instructions. That may be a slip, so a mark of another
 * tool is needed too.
 */
function forOwnCode(clues: ToolClues, flow: FlowGraph): OtherTool | undefined {
  const access = flow.image.layout.compact ? undefined : textAccess(flow);
  const obstacle = access && obstacleAt(flow, access, 'stops at this access to the code');
  const dialect = obstacle && findPossibleTool(clues);
  return dialect && { dialect, obstacle, evidence: `MARS would stop on line ${obstacle.line}` };
}

/** MARS assembles these, but a held key or `.entry` means nothing to it. */
function forSaturn(clues: ToolClues, flow: FlowGraph): OtherTool | undefined {
  if (!clues.isMarked(saturn)) return undefined;
  const refusal = refusalIn(clues);
  const page = flow.image.layout.devices.start;
  const held = flow.steps.find((step) => isLoad(step) && within(HELD_KEYS, addressOf(step) - page));
  const entry = flow.image.warnings.find(({ marsText }) => marsText?.includes(' .entry '));
  const obstacle =
    refusal ??
    (held && obstacleAt(flow, held, 'has no held keys for this line to read')) ??
    (entry && { file: entry.file, line: entry.line, effect: 'skips this line' });
  if (!obstacle || !clues.attempt(saturn).flow) return undefined;
  return { dialect: saturn, obstacle, evidence: `line ${obstacle.line} needs Saturn` };
}

/** Of the tools with enough signs, the one that finds the fewest errors. */
function forRefusal(clues: ToolClues): OtherTool | undefined {
  const code = clues.files.map((file) => file.code).join('\n');
  const mayReturn =
    definesMain(code) && /\b(jr|j)[ \t]+\$(ra|31)\b/.test(code) && !EXIT_CALL.test(code);
  const refused = errorsOf(clues.attempt(mars));
  const [best, next] = [...consoleDialects(clues), saturn]
    .map((dialect) => {
      const attempt = clues.attempt(dialect);
      const errors = errorsOf(attempt);
      const accepted = refused.filter(
        (error) => !errors.some((own) => keyOf(own) === keyOf(error)),
      );
      const returns = attempt.flow ? !!walkMain(attempt.flow)?.returnsAt : mayReturn;
      const signs =
        countSlips(clues.files, accepted) +
        Number(clues.isMarked(dialect)) +
        Number(!!dialect.mainCall && returns);
      return { dialect, count: errors.length, first: accepted[0], signs };
    })
    // Saturn's language is so near to MARS's that two slips may be valid in it.
    .filter(
      ({ dialect }) =>
        dialect !== saturn || clues.isMarked(saturn) || /0xffff0|0x10008000/i.test(code),
    )
    .filter(
      ({ count, first, signs }) =>
        first && signs >= ENOUGH_SIGNS && count < errorsOf(clues.best).length,
    )
    .sort(
      (a, b) =>
        a.count - b.count || Number(clues.isMarked(b.dialect)) - Number(clues.isMarked(a.dialect)),
    );
  if (!best) return undefined;
  const obstacle = refusalAt(best.first);
  const rival = next?.count === 0 ? next.dialect : undefined;
  return {
    dialect: best.dialect,
    rival,
    obstacle,
    evidence: `MARS would refuse line ${obstacle.line}`,
  };
}

/** SPIM and mipsy, the likelier first. Constants are far commoner in mipsy's courses. */
function consoleDialects(clues: ToolClues): Dialect[] {
  const assigns = clues.files.some(({ code }) => code.search(ASSIGNMENT) >= 0);
  const isMipsy = clues.isMarked(mipsy) || (assigns && !clues.isMarked(spim));
  return isMipsy ? [mipsy, spim] : [spim, mipsy];
}

/** The lines with errors, less those that follow from another: a constant's use, or a `push`'s `pop`. */
function countSlips(files: readonly SourceOutline[], errors: readonly Diagnostic[]): number {
  const lines = new Map(files.map(({ path, code }) => [path, code.split('\n')]));
  const constants = new Set(
    files.flatMap(({ code }) => Array.from(code.matchAll(ASSIGNMENT), ([, name]) => name)),
  );
  const isSlip = ({ file = '', line = 0 }: Diagnostic): boolean => {
    const text = lines.get(file)?.[line - 1] ?? '';
    if (POP.test(text)) return false;
    return text.includes('=') || !text.match(/[\w.]+/g)?.some((word) => constants.has(word));
  };
  return new Set(errors.filter(isSlip).map(keyOf)).size;
}

function obstacleAt(flow: FlowGraph, { address }: FlowNode, effect: string): Obstacle | undefined {
  const place = placeOf(flow.image, address);
  const [outermost] = place ? callChain(place) : [];
  return outermost && { ...outermost, effect };
}

/** Where stock MARS refuses a program that its Pitt fork takes. */
function refusalIn(clues: ToolClues): Obstacle | undefined {
  const [first] = errorsOf(clues.attempt(mars));
  return first && refusalAt(first);
}

const refusalAt = ({ file = '', line = 1 }: Diagnostic): Obstacle => ({
  file,
  line,
  effect: 'refuses this line',
});
const errorsOf = ({ errors }: Attempt): Diagnostic[] =>
  errors.filter(({ severity }) => severity === 'error');
const keyOf = ({ file, line }: Diagnostic): string => `${file}:${line}`;
