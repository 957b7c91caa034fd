/** Assembles what is left of a line after its labels: an instruction or a directive. */
import { didYouMean } from '../../../core/spelling.ts';
import { type AssemblySymbol, fail, LineError } from './assembly.ts';
import { DIRECTIVES, type Directive, SYNONYMS, startBareSegment } from './directives.ts';
import { encode } from './encode.ts';
import { FORMS, isMnemonic } from './forms.ts';
import type { Pass } from './pass.ts';
import { isName, shown, splitAtCommas } from './tokens.ts';

function directiveOf(word = ''): Directive | undefined {
  const key = word.toUpperCase();
  return DIRECTIVES.get(SYNONYMS.get(key) ?? key);
}

export function defineLabel(pass: Pass, name: string): void {
  const { address: number, place, segments } = pass;
  const label: AssemblySymbol = {
    name,
    kind: 'label',
    number,
    space: segments.current.space,
    place,
  };
  pass.label = label;
  try {
    pass.symbols.define(label);
  } catch (error) {
    // The rest of the line still takes its room.
    if (!(error instanceof LineError)) throw error;
    pass.error(error.message, error.remedy);
  }
}

export function assembleStatement(
  pass: Pass,
  written: readonly string[],
  macros: Iterable<string>,
): void {
  // Some assemblers write `.org`, `name .equ 1` or `name: equ 1`.
  const isMark = (token: string, i: number): boolean =>
    i < 2 && (token === '.' || token === ':') && directiveOf(written[i + 1]) !== undefined;
  const [first, ...rest] = written.filter((token, i) => !isMark(token, i));
  if (first === undefined) return;
  const word = first.toUpperCase();
  const [directive, naming] = [directiveOf(first), directiveOf(rest[0])];
  if (isMnemonic(word) && !(naming?.takesName && /^[\w?]/.test(rest[1] ?? ''))) {
    pass.emit(encode(word, splitAtCommas(rest), pass), true);
  } else if (
    naming?.takesName &&
    isName(first) &&
    word !== 'EXTRN' &&
    word !== 'EXTERN' &&
    rest.length > 1
  ) {
    naming.run(pass, rest.slice(1), first);
  } else if (directive && !directive.takesName) directive.run(pass, rest, '');
  else if (directive && isName(rest[0]) && rest[1] === ',')
    directive.run(pass, rest.slice(2), rest[0]);
  else if (startBareSegment(pass, first, rest)) pass.label = undefined;
  else if (directive) fail(`${word} needs a name before it, as in: ${directive.syntax}`);
  else if (
    isName(first) &&
    rest.length > 0 &&
    (isMnemonic(rest[0].toUpperCase()) || /^D[BWS]$/i.test(rest[0]))
  ) {
    pass.warn(`The label ${first} has no colon, which Keil and most other assemblers need.`);
    defineLabel(pass, first);
    assembleStatement(pass, rest, macros);
  } else refuse(first, rest, macros);
}

function refuse(first: string, rest: readonly string[], macros: Iterable<string>): never {
  if (first === '.' && /^(?:area|module|globl)$/i.test(rest[0] ?? '')) {
    fail(
      "This is for SDCC's assembler, whose directives differ from Intel's and Keil's.",
      'Open the C file or the .ihx file instead.',
    );
  }
  if (rest[0] === ':')
    fail(`${shown(first)} cannot be a label.`, 'A name starts with a letter, _ or ?.');
  const guess = didYouMean(first.toUpperCase(), [
    ...FORMS.keys(),
    'CALL',
    ...DIRECTIVES.keys(),
    ...macros,
  ]);
  const remedy =
    guess ?? (rest.length === 0 && isName(first) ? `If it is a label, write ${first}:` : undefined);
  return fail(`${shown(first)} is not an 8051 instruction.`, remedy);
}
