/** Completion and hover help for MIPS, from the assembler's own tables. */
import {
  type DefinedName,
  type HelpPlace,
  type HelpRow,
  type LanguageHelp,
  type Suggestion,
  suggestName,
} from '../../../core/language.ts';
import { REGISTER_NAMES } from '../registers.ts';
import type { MipsManual } from './analysis.ts';

const REGISTER_JOBS: readonly [RegExp, string][] = [
  [/^zero/, 'Always 0.'],
  [/^at/, "The assembler's own. Pseudo-instructions overwrite it."],
  [/^v/, "A function's result. $v0 also chooses the system call."],
  [/^a/, 'An argument. A call may change it.'],
  [/^t/, 'A temporary. A call may change it.'],
  [/^sp/, 'The stack pointer. A function must put it back.'],
  [/^s/, 'Saved: a function must put it back.'],
  [/^k/, 'For the exception handler alone.'],
  [/^gp/, 'The global pointer.'],
  [/^fp/, 'The frame pointer. A function must put it back.'],
  [/^ra/, 'The return address, which jal sets.'],
];
const SETS_SERVICE = /\b(?:li|addiu?|ori)[ \t]+\$?v0[ \t,]+(?:\$?(?:zero|0)[ \t,]+)?/i;
const BEFORE_INSTRUCTION = /^\s*(?:[^\s:]+\s*:\s*)*$/;
/** How far above a `syscall` its number is looked for. */
const SERVICE_LINES = 12;

export const MIPS_HELP: LanguageHelp<MipsManual> = {
  explain(word, isDefined, place) {
    const onNumber = SETS_SERVICE.test(place.textOf(place.line)) && (isDefined || /^\d/.test(word));
    const service = word.toLowerCase() === 'syscall' || onNumber ? serviceAt(place) : [];
    if (isDefined || service.length > 0) return service;
    const register = word.replace('$', '');
    const number = /^\$\d+$/.test(word) ? Number(register) : REGISTER_NAMES.indexOf(register);
    if (REGISTER_NAMES[number]) {
      return [[`$${REGISTER_NAMES[number]} ($${number})`, jobOf(REGISTER_NAMES[number])]];
    }
    return formsOf(place.manual, word.toLowerCase());
  },

  complete({ word, before, isExplicit }, { manual, names }) {
    const wantsService = before.split(SETS_SERVICE)[1] === '' && /\s$/.test(before);
    if (!word && !isExplicit && !wantsService) return null;
    const named = (wanted: (name: DefinedName) => boolean): Suggestion[] =>
      names.filter(wanted).map(suggestName);

    if (BEFORE_INSTRUCTION.test(before)) {
      const firsts = new Map(manual.forms.toReversed().map((form) => [form.name, form]));
      const instructions = [...firsts.values()].map(({ name, syntax }) => ({
        label: name,
        detail: syntax.slice(name.length),
        info: formsOf(manual, name),
      }));
      return [...instructions, ...named(({ kind }) => kind === 'macro')];
    }
    if (wantsService) {
      const services = manual.services.map(({ number, name, help }) => ({
        label: `${number} ${name}`,
        apply: String(number),
        info: help,
        boost: 99 - number,
      }));
      return [...services, ...named(({ kind }) => kind === 'constant')];
    }
    if (/^\d/.test(word)) return null;
    const sign = manual.bareRegisters && !word.startsWith('$') ? '' : '$';
    const registers = REGISTER_NAMES.map((name) => ({ label: sign + name, info: jobOf(name) }));
    return [...registers, ...named(({ kind }) => kind !== 'macro')];
  },
};

/** The system call whose number is set on this line or just above it. */
function serviceAt({ manual, names, line: last, textOf }: HelpPlace<MipsManual>): HelpRow[] {
  for (let line = last; line > Math.max(0, last - SERVICE_LINES); line--) {
    const [code] = textOf(line).split('#');
    const word = code.split(SETS_SERVICE)[1]?.trim();
    if (word === undefined) {
      if (line < last && /\b(syscall|jal)\b|^\s*\w+\s+\$?v0\b/i.test(code)) break;
      continue;
    }
    const wanted = Number(names.find(({ name }) => name === word)?.detail ?? word);
    const service = manual.services.find(({ number }) => number === wanted);
    return service ? [[`syscall ${service.number}: ${service.name}`, service.help]] : [];
  }
  return [];
}

function jobOf(register: string): string {
  return REGISTER_JOBS.find(([pattern]) => pattern.test(register))?.[1] ?? '';
}

function formsOf({ forms }: MipsManual, word: string): HelpRow[] {
  return forms.filter(({ name }) => name === word).map(({ syntax, help }) => [syntax, help]);
}
