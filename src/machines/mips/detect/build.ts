/** Finds the dialect and the files with which a program assembles. */
import { LoadError } from '../../../core/diagnostic.ts';
import type { Doubt } from '../../../core/settings.ts';
import { assemble } from '../assembler/index.ts';
import { DIALECTS, type Dialect, type DialectName } from '../dialect.ts';
import { LAYOUTS, type LayoutName } from '../layout.ts';
import { looksFramed } from './display.ts';
import { FlowGraph } from './flow.ts';
import { handlerFile, linkedFiles, wholeFolder } from './link.ts';
import {
  type Attempt,
  findOtherTool,
  findPossibleTool,
  type OtherTool,
  POP,
} from './other-tools.ts';
import { definedIn, type Outlines } from './outline.ts';
import { awaitsHandler, resultReaders, usesMovedResults } from './settings-clues.ts';
import { isMarked } from './tool-marks.ts';

/** The entry alone, with the files whose global labels it needs, or with all beside it. */
export const SCOPES = ['file', 'linked', 'folder'] as const;

export type BuildScope = (typeof SCOPES)[number];

/** What to assemble. Options that are left out are detected. */
export interface BuildRequest {
  readonly entry: string;
  readonly layout: LayoutName;
  readonly delayedBranching: boolean;
  readonly scope?: BuildScope;
  readonly dialect?: DialectName;
}

export interface Build extends Attempt {
  readonly scope: BuildScope;
  readonly paths: readonly string[];
  readonly dialect: Dialect;
  /** Why the dialect is not stock MARS. */
  readonly evidence?: string;
  /** Why no build of MARS will do, if the dialect was detected. */
  readonly otherTool?: OtherTool;
  /** A tool that takes the program too, on evidence that is too weak to leave MARS for. */
  readonly possibleTool?: Dialect;
}

const FORKS = Object.values(DIALECTS).filter(({ fork }) => fork);
const REGISTER = /(?<![\w.%$])(\$?)([tsavk]\d|sp|ra|zero)(?![\w.:])/g;
const PUSH = /(^|:)[ \t]*push[ \t]+\$?\w+[ \t]*$/im;

export class Builder {
  readonly #outlines: Outlines;
  readonly #attempts = new Map<string, Attempt>();
  readonly #evidence = new Map<string, string | undefined>();

  constructor(outlines: Outlines) {
    this.#outlines = outlines;
  }

  build(request: BuildRequest): Build {
    const { entry, scope } = request;
    const outlines = this.#outlines;
    if (scope === 'folder') return this.#best(request, scope, wholeFolder(outlines, entry));
    if (scope === 'file') return this.#best(request, scope, [entry]);

    // A program that stands alone never looks at its neighbours.
    const [likeliest] = this.#dialects(request, [entry]).dialects;
    const alone = this.#attempt(request, [entry], likeliest).flow;
    let paths = alone ? [entry] : linkedFiles(outlines, entry);
    const scopeOf = (): BuildScope => scope ?? (paths.length > 1 ? 'linked' : 'file');
    const build = this.#best(request, scopeOf(), paths);
    const handler = build.flow && awaitsHandler(build.flow) && handlerFile(outlines, entry);
    if (!handler) return build;
    paths = [...paths, handler];
    const handled = this.#best(request, scopeOf(), paths);
    return handled.flow ? handled : build;
  }

  /** The other dialects that fit as well, such as builds of MARS whose results it may read. */
  doubt(
    request: BuildRequest,
    { flow, dialect, paths, otherTool, possibleTool }: Build,
  ): Doubt | undefined {
    if (possibleTool) {
      const { name, tool } = possibleTool;
      return {
        others: [name],
        reason: `It was taken for MARS's, but it may be written for ${tool}.`,
      };
    }
    if (otherTool?.rival) {
      const { name, tool } = otherTool.rival;
      return {
        others: [name],
        reason: `The program is valid for both ${dialect.tool} and ${tool}.`,
      };
    }
    if (!flow || dialect.tool !== 'MARS') return undefined;
    const { a0, v0 } = resultReaders(flow);
    const [here, there] = dialect.resultsInV0 ? [v0, a0] : [a0, v0];
    // A program for stock MARS is suspected only if it never reads a result where MARS puts it.
    const isUnsure = dialect.fork
      ? there.length > 0 || (here.length === 0 && usesMovedResults(flow))
      : there.length > 0 && here.length === 0;
    const others = (isUnsure ? FORKS : [])
      .filter((other) => other.resultsInV0 !== dialect.resultsInV0)
      .filter((other) => this.#attempt(request, paths, other).flow)
      .map(({ name }) => name);
    const reason =
      'Builds of MARS give the time, random numbers and answers to dialogs in different ' +
      `registers, and the program does not show which it is for. It was run as ${dialect.build}.`;
    return others.length > 0 ? { others, reason } : undefined;
  }

  /** A program keeps the meaning that it has in MARS, unless it cannot run there. */
  #best(request: BuildRequest, scope: BuildScope, paths: readonly string[]): Build {
    const best = this.#bestInMars(request, scope, paths);
    if (request.dialect) return best;
    const files = paths.flatMap((path) => this.#outlines.unit(path).files);
    const attempt = (dialect: Dialect): Attempt => this.#attempt(request, paths, dialect);
    const { root } = this.#outlines.folder;
    const clues = {
      files,
      best,
      attempt,
      isMarked: (each: Dialect) => isMarked(each, files, root),
    };
    const otherTool = findOtherTool(clues);
    if (!otherTool) return { ...best, possibleTool: findPossibleTool(clues) };
    const { dialect, evidence } = otherTool;
    return { scope, paths, dialect, evidence, otherTool, ...attempt(dialect) };
  }

  /**
   * Builds with the first dialect that assembles the program and returns results in the registers
   * that it reads. Failing that, gives the build with the fewest errors.
   */
  #bestInMars(request: BuildRequest, scope: BuildScope, paths: readonly string[]): Build {
    const tryEach = (dialects: readonly Dialect[], evidence?: string): Build[] => {
      const builds: Build[] = [];
      for (const dialect of dialects) {
        const known = builds.find(({ flow }) => flow)?.flow;
        if (known && !resultRegistersMatch(known, dialect)) continue;
        const attempt = this.#attempt(request, paths, dialect);
        const build = { scope, paths, dialect, ...attempt };
        builds.push({ ...build, evidence: dialect.fork ? evidence : undefined });
        if (attempt.flow && resultRegistersMatch(attempt.flow, dialect)) {
          return [
            {
              ...build,
              evidence: dialect.fork ? withVersionEvidence(evidence, builds) : undefined,
            },
          ];
        }
      }
      return builds.sort((a, b) => a.errors.length - b.errors.length);
    };
    const { dialects, evidence } = this.#dialects(request, paths);
    const [build] = tryEach(dialects, evidence);
    if (request.dialect || build.dialect.fork || !build.flow || !looksFramed(build.flow)) {
      return build;
    }
    const [fork] = tryEach(FORKS, 'it draws in frames, which only the Pitt fork shows');
    return fork.flow ? fork : build;
  }

  #dialects(
    request: BuildRequest,
    paths: readonly string[],
  ): { dialects: Dialect[]; evidence?: string } {
    if (request.dialect) return { dialects: [DIALECTS[request.dialect]] };
    const evidence = this.#forkEvidence(paths);
    // What looks like the fork's syntax may lie in an unused macro.
    if (!evidence || this.#attempt(request, paths, DIALECTS.mars).flow) {
      return { dialects: [DIALECTS.mars] };
    }
    return { dialects: [...FORKS, DIALECTS.mars], evidence };
  }

  #forkEvidence(paths: readonly string[]): string | undefined {
    const key = JSON.stringify(paths);
    if (!this.#evidence.has(key)) {
      const code = paths.map((path) => this.#outlines.unit(path).code).join('\n');
      this.#evidence.set(key, forkEvidence(code));
    }
    return this.#evidence.get(key);
  }

  #attempt(
    { layout, delayedBranching }: BuildRequest,
    paths: readonly string[],
    dialect: Dialect,
  ): Attempt {
    const key = JSON.stringify([paths, dialect.name, layout, delayedBranching]);
    let attempt = this.#attempts.get(key);
    try {
      const options = { dialect, layout: LAYOUTS[layout], delayedBranching };
      attempt ??= {
        flow: new FlowGraph(assemble(this.#outlines.folder, paths, options)),
        errors: [],
      };
    } catch (error) {
      if (!(error instanceof LoadError)) throw error;
      attempt = { errors: error.diagnostics };
    }
    this.#attempts.set(key, attempt);
    return attempt;
  }
}

/**
 * Why the code seems written for the Pitt fork. One or two lines whose registers have no `$` do not
 * count, nor does one `push` or binary number: they are slips, which stock MARS would reject.
 */
function forkEvidence(code: string): string | undefined {
  const defined = definedIn(code);
  let [bare, marked] = [0, 0];
  const lines = { bare: 0, push: 0, binary: 0, otherBare: 0 };
  for (const line of code.split('\n')) {
    const bareBefore = bare;
    for (const [, dollar, name] of line.matchAll(REGISTER)) {
      if (dollar) marked++;
      else if (!defined.has(name)) bare++;
    }
    if (bare > bareBefore) lines.bare++;
    if (!defined.has('push') && PUSH.test(line)) lines.push++;
    else if (/\b0b[01]+\b/i.test(line)) lines.binary++;
    else if (bare > bareBefore && !POP.test(line)) lines.otherBare++;
  }
  const isHabit = lines.bare >= 3 ? bare >= marked / 50 : lines.bare > marked;
  if (isHabit) return 'registers are written with no $';
  if (lines.push + lines.binary + Math.min(lines.otherBare, 1) < 2) return undefined;
  return lines.push > 0 ? 'it uses push and pop' : 'it has binary numbers';
}

function resultRegistersMatch(flow: FlowGraph, dialect: Dialect): boolean {
  const { a0, v0 } = resultReaders(flow);
  return a0.length === v0.length || dialect.resultsInV0 === v0.length > a0.length;
}

/** `tried` ends with the build that was chosen. */
function withVersionEvidence(
  evidence: string | undefined,
  tried: readonly Build[],
): string | undefined {
  if (!evidence || tried.length === 1) return evidence;
  return tried.at(-1)?.dialect.resultsInV0
    ? `${evidence}, and newer builds reject it`
    : `${evidence}, and it takes time or random numbers from a0`;
}
