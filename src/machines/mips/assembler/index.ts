/**
 * The MIPS assembler. It turns source files into an image with the same machine code as MARS, and
 * explains mistakes in words that a beginner can act on.
 */

import { LoadError } from '../../../core/diagnostic.ts';
import type { Folder } from '../../../core/files.ts';
import type { AssemblyDiagnostic, MipsImage, Place, TextSegment } from '../image.ts';
import { layoutIn, withHeapAbove } from '../layout.ts';
import { MipsAssembly } from './assembly.ts';
import { textOf } from './constants.ts';
import { type AssemblyOptions, DEFAULT_OPTIONS } from './options.ts';
import { AssemblyAborted } from './report.ts';
import { MipsSources } from './sources.ts';
import { Lexer } from './tokens.ts';
import { AssemblyUnit } from './unit.ts';

export { type Help, helpFor } from './vocabulary.ts';
export type { AssemblyOptions };

/** A macro or an `.eqv` constant. */
export interface Definition extends Place {
  readonly name: string;
  readonly column: number;
  readonly kind: 'macro' | 'constant';
  /** A macro's parameters, or a constant's value. */
  readonly detail: string;
}

/** All that can be learnt of a program, even while it has errors. */
export interface AssemblyResult {
  /** Fit to run only if there are no errors. */
  readonly image: MipsImage;
  readonly definitions: readonly Definition[];
  /** The first is the one that MARS would report first. */
  readonly errors: readonly AssemblyDiagnostic[];
}

/**
 * Assembles files of a folder into one program, placing them in the order given.
 * Throws a LoadError that lists the errors, and then the warnings.
 */
export function assemble(
  folder: Folder,
  paths: readonly string[],
  options: Partial<AssemblyOptions> = {},
): MipsImage {
  const { image, errors } = analyse(folder, paths, options);
  if (errors.length > 0) throw new LoadError([...errors, ...image.warnings]);
  return image;
}

export function analyse(
  folder: Folder,
  paths: readonly string[],
  options: Partial<AssemblyOptions> = {},
): AssemblyResult {
  const given = { ...DEFAULT_OPTIONS, ...options };
  const assembly = new MipsAssembly({ ...given, layout: layoutIn(given.dialect, given.layout) });
  const { dialect, layout, delayedBranching, startAtMain } = assembly.options;
  const { report, symbols, code, memory } = assembly;
  const sources = new MipsSources(folder, new Lexer(dialect), assembly.vocabulary, report);
  const units: AssemblyUnit[] = [];
  let text: TextSegment[] = [];
  let entry = layout.text.start;
  try {
    for (const path of paths) units.push(new AssemblyUnit(assembly, sources.lines(path)));
    for (const unit of units) unit.layOut();
    for (const unit of units) unit.finish();
    if (dialect.mainCall) entry = findCalledMain(assembly, paths[0]) ?? entry;
    else if (startAtMain) entry = findMain(assembly, paths[0]) ?? entry;
    entry = assembly.entry?.() ?? entry;
    text = code.encode();
  } catch (error) {
    if (!(error instanceof AssemblyAborted)) throw error;
  }
  const image = {
    dialect,
    layout: dialect.memory ? withHeapAbove(layout, assembly.next['.data']) : layout,
    delayedBranching,
    entry,
    text,
    data: memory.segments(),
    dataEnd: assembly.next['.data'],
    farTargets: code.farTargets,
    symbols: symbols.all,
    sources: sources.texts,
    warnings: report.warnings,
  };
  return { image, definitions: units.flatMap(definitionsOf), errors: report.errors };
}

function findMain({ symbols, options, report }: MipsAssembly, file: string): number | undefined {
  const main = symbols.globals.get('main');
  if (main?.kind === 'text') return main.address;
  const local = symbols.all.find(({ name }) => name === 'main');
  const problem = {
    message: 'There is no global label "main" in the code to start at.',
    remedy: main
      ? 'Put .text on a line before "main:".'
      : `Add ".globl main"${local ? '' : ', and put "main:" where the program starts'}.`,
  };
  if (options.dialect.fork) report.error({ file, line: 1 }, undefined, problem);
  else if (local) report.warn(local, local, problem);
  return undefined;
}

function findCalledMain(
  { symbols, options, report }: MipsAssembly,
  file: string,
): number | undefined {
  const main = symbols.globals.get('main') ?? symbols.all.find(({ name }) => name === 'main');
  if (main?.kind === 'text') return main.address;
  report.error(main ?? { file, line: 1 }, undefined, {
    message: `There is no label "main" in the code for ${options.dialect.tool} to call.`,
    remedy: main ? 'Put .text on a line before "main:".' : 'Put "main:" where the program starts.',
  });
  return undefined;
}

function definitionsOf({ constants, assignments, macros }: AssemblyUnit): Definition[] {
  const allMacros = [...macros.defined.values()].flatMap((overloads) => [...overloads.values()]);
  return [...constants.defined.values(), ...assignments.defined.values(), ...allMacros].map(
    (each) => ({
      ...each.place,
      name: each.name.text,
      column: each.name.column,
      kind: 'body' in each ? 'macro' : 'constant',
      detail: 'body' in each ? each.parameters.join(', ') : textOf(each.tokens),
    }),
  );
}
