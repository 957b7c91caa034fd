/**
 * This folder translates Keil's dialect of C into C that SDCC compiles as Keil would have. This
 * file lists the passes. They work after the preprocessor, so they see through macros and
 * conditionals. Every token stays on its line.
 */
import type { Diagnostic } from '../../../core/diagnostic.ts';
import { BitRam, declareRegister, placeNames, standInRegisters } from './addresses.ts';
import { warnOfByteOrder } from './byte-order.ts';
import { translateExpressions, translateNops } from './expressions.ts';
import { matchLetterCase, translateCalls, translateParameters } from './functions.ts';
import { hasKeilSyntax, translateKeywords, USE_KEIL } from './keywords.ts';
import { Translation } from './translation.ts';
import type { CUnit } from './unit.ts';
import { moveArrays, placeLocals, translateExterns, translateInitialisers } from './variables.ts';

export interface TranslatedProgram {
  readonly isKeil: boolean;
  /** The text of each unit, in their order. After an error there may be none. */
  readonly texts: readonly string[];
  /** SDCC's options for compiling them. */
  readonly options: readonly string[];
  /** Files are named as the preprocessor named them. */
  readonly diagnostics: readonly Diagnostic[];
}

export interface TranslationOptions {
  /** A project file says that it is Keil's. Otherwise the source has to show that. */
  readonly isKeil: boolean;
  /** Makes room in internal RAM by moving the arrays that name no memory to external RAM. */
  readonly arraysInXdata?: boolean;
  /** It will be built with `--stack-auto`, under which a local variable can name no memory. */
  readonly localsOnStack?: boolean;
}

const SDCC_KEYWORD = /^__(?:s?bit|sfr|interrupt|code|[ipx]?data|asm)\b/;
const PRAGMA_ASM = /^#pragma\s+asm\b/im;
const KEIL_OPTIONS = [
  '--fsigned-char',
  // Keil reads a variable afresh in each iteration of a loop, so programs leave out `volatile`.
  '--nogcse',
  '--noinvariant',
  // SDCC's usual start-up code for external RAM writes to P2.
  '--no-xinit-opt',
];

/** The unit with `main` comes first. SDCC's own dialect only gains what it lacks to link and run. */
export function translateProgram(
  units: readonly CUnit[],
  wanted: TranslationOptions,
): TranslatedProgram {
  const isKeil = wanted.isKeil || units.some(hasKeilSyntax) || showsKeilByHeaders(units);
  const translations = units.map((unit) => new Translation(unit));
  const ram = new BitRam();
  if (isKeil) {
    const diagnostics = units.flatMap((unit) => whyUnreadable(unit) ?? []);
    if (diagnostics.length > 0) return { isKeil, texts: [], options: [], diagnostics };
    const writers = translations.map((translation) => placeNames(translation, ram));
    for (const write of writers) write();
    matchLetterCase(translations);
    for (const pass of [
      translateKeywords,
      translateParameters,
      translateExterns,
      translateInitialisers,
      translateExpressions,
      warnOfByteOrder,
    ]) {
      for (const translation of translations) pass(translation);
    }
  } else for (const translation of translations) declareStandIns(translation);
  const definitions = translations.flatMap((translation) =>
    translation.unit.functions.map((declared) => ({ translation, declared })),
  );
  for (const translation of translations) {
    if (isKeil) translateCalls(translation, definitions);
    if (wanted.arraysInXdata) moveArrays(translation);
    if (wanted.localsOnStack) placeLocals(translation);
    translateNops(translation);
  }

  declareHandlers(translations);
  translations[0].edits.insert(units[0].tokens.length, ram.reservation());
  // Overlaid variables of a function that a handler calls would overwrite those of any other.
  const hasHandler = units.some((unit) => handlersOf(unit).length > 0);
  return {
    isKeil,
    texts: translations.map((translation) => translation.finish()),
    options: isKeil ? [...KEIL_OPTIONS, ...(hasHandler ? ['--nooverlay'] : [])] : [],
    diagnostics: translations.flatMap(({ diagnostics }) => diagnostics),
  };
}

export function handlersOf({ functions, tokens }: CUnit): { name: string; vector: number }[] {
  return functions.flatMap(({ name, attributes }) => {
    const vector = tokens.value(attributes.get('interrupt') ?? [0, 0]);
    return Number.isNaN(vector) ? [] : [{ name, vector }];
  });
}

/** SDCC makes the vector table from the handlers that the file with `main` declares. */
function declareHandlers(translations: readonly Translation[]): void {
  const [main] = translations;
  for (const own of translations) {
    const { unit, edits } = own;
    for (const { name, vector } of handlersOf(unit)) {
      for (const { specifiers } of unit.declared.filter((each) => each.name === name)) {
        const at = unit.tokens.find(['static'], ...specifiers);
        if (at < specifiers[1]) edits.replace(at, '');
      }
      const attribute = `__interrupt(${vector})`;
      // In Keil a prototype never says `interrupt`.
      for (const each of new Set([main, own])) {
        for (const declared of each.unit.declared) {
          const isBare =
            declared.name === name && declared.parameters && !declared.attributes.has('interrupt');
          if (isBare) each.edits.insert(declared.declarator[1], attribute);
        }
      }
      if (!main.unit.declares(name))
        main.edits.insert(main.unit.tokens.length, `void ${name}(void) ${attribute};`);
    }
  }
}

/**
 * `reg52.h`, with no variable that Keil would take for a keyword, and none of SDCC's keywords outside
 * its own headers, which are named by their folder.
 */
function showsKeilByHeaders(units: readonly CUnit[]): boolean {
  const isSdcc = ({ tokens, plainWords }: CUnit): boolean =>
    plainWords.size > 0 ||
    tokens.list.some(({ text, file }) => SDCC_KEYWORD.test(text) && !/[\\/]|^keil-/.test(file));
  return units.some(standInRegisters) && !units.some(isSdcc);
}

function declareStandIns({ unit, edits }: Translation): void {
  const { at = 0, used = [] } = standInRegisters(unit) ?? {};
  for (const [name, register] of used) edits.insert(at, declareRegister(name, register));
}

/** What would make statements read as declarations, and so move SDCC's errors to other lines. */
function whyUnreadable({ tokens }: CUnit): Diagnostic | undefined {
  const assembly = tokens.list.find(({ space }) => PRAGMA_ASM.test(space));
  if (assembly) {
    const { file, line, space } = assembly;
    const linesAbove = space.slice(space.search(PRAGMA_ASM)).split('\n').length - 1;
    const message = "SDCC cannot take Keil's assembly after #pragma asm.";
    return { severity: 'error', file, line: line - linesAbove, message, remedy: USE_KEIL };
  }
  if (tokens.unmatched === undefined) return undefined;
  const { file, line, text } = tokens.list[tokens.unmatched];
  const message = `This ${text} ${'([{'.includes(text) ? 'is never closed' : 'closes nothing'}.`;
  return { severity: 'error', file, line, message };
}
