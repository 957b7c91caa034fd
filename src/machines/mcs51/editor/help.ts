/** Completion and hover help for the 8051, from the assembler's own tables. */
import {
  type DefinedName,
  type HelpRow,
  type LanguageHelp,
  type Suggestion,
  suggestName,
} from '../../../core/language.ts';
import type { Mcs51Manual } from './analysis.ts';

const BEFORE_STATEMENT = /^\s*(?:[\w?]+\s*:\s*)*$/;
const JUMP = /\b(?:[sal]?jmp|[al]?call|jn?[cz])\s+$/i;

export const MCS51_HELP: LanguageHelp<Mcs51Manual> = {
  explain(word, isDefined, { manual }) {
    const [name] = word.toUpperCase().split('.');
    const entry = [...manual.statements, ...manual.operands].find(([each]) => each === name);
    return isDefined ? [] : [...(entry?.[1] ?? [])];
  },

  complete({ word, before, isExplicit }, { manual, names }) {
    if ((!word && !isExplicit) || /^\d/.test(word)) return null;
    const named = (wanted: (name: DefinedName) => boolean): Suggestion[] =>
      names.filter(wanted).map(suggestName);
    // What is offered is in the letter case that is being typed.
    const builtIn = ([name, info]: readonly [string, readonly HelpRow[]]): Suggestion => ({
      label: /[a-z]/.test(word) ? name.toLowerCase() : name,
      info,
    });
    if (BEFORE_STATEMENT.test(before)) {
      return [...manual.statements.map(builtIn), ...named(({ kind }) => kind === 'macro')];
    }
    if (JUMP.test(before)) return named(({ kind }) => kind === 'text');
    return [...manual.operands.map(builtIn), ...named(({ kind }) => kind !== 'macro')];
  },
};
