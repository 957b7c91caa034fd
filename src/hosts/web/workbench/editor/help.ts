/** Completion, hover help and going to a label, from the assembler's own tables. */
import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  moveCompletionSelection,
  selectedCompletion,
} from '@codemirror/autocomplete';
import { type EditorState, type Extension, Prec } from '@codemirror/state';
import { EditorView, hoverTooltip, keymap } from '@codemirror/view';
import { REGISTER_NAMES } from '../../../../machines/mips/registers.ts';
import type { Manual, Name } from './analysis.ts';
import type { Checker } from './checker.ts';
import { WORD } from './languages.ts';

export interface HelpContext {
  readonly path: string;
  readonly checker: Checker;
  goTo(name: Name): void;
  /** What a register or variable holds at this moment of the run. */
  holding(word: string): string | undefined;
}

/** Code, and what it means. */
type Row = readonly [code: string, words: string];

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
const KIND_WORDS = { text: 'label', data: 'variable', constant: 'constant', macro: 'macro' };
const SETS_SERVICE = /\b(?:li|addiu?|ori)[ \t]+\$?v0[ \t,]+(?:\$?(?:zero|0)[ \t,]+)?/i;
const BEFORE_INSTRUCTION = /^\s*(?:[^\s:]+\s*:\s*)*$/;
/** How far above a `syscall` its number is looked for. */
const SERVICE_LINES = 12;

export function mipsHelp(context: HelpContext): Extension {
  const follow = ({ state }: EditorView, at: number | null): boolean => {
    const name = at === null ? undefined : nameAt(context, state, at);
    if (name) context.goTo(name);
    return name !== undefined;
  };
  // Nothing is chosen until the user chooses, so Enter always ends the line that was typed.
  const accept = (view: EditorView): boolean =>
    (selectedCompletion(view.state) !== null || moveCompletionSelection(true)(view)) &&
    acceptCompletion(view);
  return [
    autocompletion({
      override: [(at) => complete(context, at)],
      selectOnOpen: false,
      icons: false,
      interactionDelay: 0,
    }),
    hoverTooltip(({ state }, at) => {
      const word = wordAt(state, at);
      if (!word) return null;
      const value = context.holding(word.text);
      const rows = explain(context, state, at);
      if (value) rows.unshift([value, '']);
      if (rows.length === 0) return null;
      return { pos: word.from, end: word.to, create: () => ({ dom: table(rows) }) };
    }),
    Prec.high(
      keymap.of([
        { key: 'Tab', run: accept },
        { key: 'F2', run: (view) => follow(view, view.state.selection.main.head) },
      ]),
    ),
    EditorView.domEventHandlers({
      mousedown: (event, view) =>
        (event.ctrlKey || event.metaKey) && follow(view, view.posAtCoords(event)),
    }),
  ];
}

function wordAt(state: EditorState, at: number): { text: string; from: number; to: number } | null {
  const range = state.wordAt(at);
  if (!range || !inCode(state, at)) return null;
  return { text: state.sliceDoc(range.from, range.to), from: range.from, to: range.to };
}

function inCode(state: EditorState, at: number): boolean {
  const before = state.sliceDoc(state.doc.lineAt(at).from, at);
  return !/["#]/.test(before.replace(/"(?:[^"\\]|\\.)*"|'(?:[^\\]|\\.)'/g, ''));
}

/** Of names that are alike, as local labels are, the nearest is meant. */
function nameAt(context: HelpContext, state: EditorState, at: number): Name | undefined {
  const word = wordAt(state, at)?.text;
  const names = context.checker.findings.value?.names ?? [];
  const here = state.doc.lineAt(at).number;
  const functionOf = (line: number): Name | undefined =>
    names.findLast(
      (each) =>
        each.kind === 'text' &&
        each.file === context.path &&
        each.line <= line &&
        !each.name.startsWith('_'),
    );
  const alike = names.filter(({ name }) => name === word);
  const inFile = alike.filter(({ file }) => file === context.path);
  return inFile.find(({ line }) => functionOf(line) === functionOf(here)) ?? inFile[0] ?? alike[0];
}

function explain(context: HelpContext, state: EditorState, at: number): Row[] {
  const word = wordAt(state, at)?.text ?? '';
  const manual = context.checker.manual.value;
  const name = nameAt(context, state, at);
  if (!manual) return [];
  const onNumber = SETS_SERVICE.test(state.doc.lineAt(at).text) && (name || /^\d/.test(word));
  const service = word.toLowerCase() === 'syscall' || onNumber ? serviceAt(context, state, at) : [];
  if (name) return [describe(name), ...service];
  if (service.length > 0) return service;
  const register = word.replace('$', '');
  const number = /^\$\d+$/.test(word) ? Number(register) : REGISTER_NAMES.indexOf(register);
  if (REGISTER_NAMES[number]) {
    return [[`$${REGISTER_NAMES[number]} ($${number})`, jobOf(REGISTER_NAMES[number])]];
  }
  return formsOf(manual, word.toLowerCase());
}

function serviceAt({ checker }: HelpContext, state: EditorState, at: number): Row[] {
  const last = state.doc.lineAt(at).number;
  for (let line = last; line > Math.max(0, last - SERVICE_LINES); line--) {
    const [code] = state.doc.line(line).text.split('#');
    const word = code.split(SETS_SERVICE)[1]?.trim();
    if (word === undefined) {
      if (line < last && /\b(syscall|jal)\b|^\s*\w+\s+\$?v0\b/i.test(code)) break;
      continue;
    }
    const constant = checker.findings.value?.names.find(({ name }) => name === word);
    const wanted = Number(constant?.detail ?? word);
    const service = checker.manual.value?.services.find(({ number }) => number === wanted);
    return service ? [[`syscall ${service.number}: ${service.name}`, service.help]] : [];
  }
  return [];
}

function jobOf(register: string): string {
  return REGISTER_JOBS.find(([pattern]) => pattern.test(register))?.[1] ?? '';
}

function describe({ name, kind, detail, file, line }: Name): Row {
  const code = kind === 'macro' ? `${name}(${detail})` : detail ? `${name} = ${detail}` : name;
  return [code, `A ${KIND_WORDS[kind]}, on line ${line} of ${file}.`];
}

function formsOf({ forms }: Manual, word: string): Row[] {
  return forms.filter(({ name }) => name === word).map(({ syntax, help }) => [syntax, help]);
}

function complete({ checker }: HelpContext, at: CompletionContext): CompletionResult | null {
  const manual = checker.manual.value;
  const typed = at.matchBefore(WORD);
  const from = typed?.from ?? at.pos;
  const before = at.state.sliceDoc(at.state.doc.lineAt(from).from, from);
  const wantsService = before.split(SETS_SERVICE)[1] === '' && /\s$/.test(before);
  if (!manual || !inCode(at.state, from) || !(typed || at.explicit || wantsService)) return null;

  const named = (wanted: (name: Name) => boolean): Completion[] =>
    (checker.findings.value?.names ?? []).filter(wanted).map(({ name, kind, detail }) => ({
      label: name,
      detail: detail || KIND_WORDS[kind],
    }));
  let options: Completion[];
  if (BEFORE_INSTRUCTION.test(before)) {
    const firsts = new Map(manual.forms.toReversed().map((form) => [form.name, form]));
    options = [...firsts.values()].map(({ name, syntax }) => ({
      label: name,
      detail: syntax.slice(name.length),
      info: () => table(formsOf(manual, name)),
    }));
    options.push(...named(({ kind }) => kind === 'macro'));
  } else if (wantsService) {
    options = manual.services.map(({ number, name, help }) => ({
      label: `${number} ${name}`,
      apply: String(number),
      info: help,
      boost: 99 - number,
    }));
    options.push(...named(({ kind }) => kind === 'constant'));
  } else if (/^\d/.test(typed?.text ?? '')) return null;
  else {
    const sign = manual.bareRegisters && !typed?.text.startsWith('$') ? '' : '$';
    options = REGISTER_NAMES.map((name) => ({ label: sign + name, info: jobOf(name) }));
    options.push(...named(({ kind }) => kind !== 'macro'));
  }
  return { from, options };
}

function table(rows: readonly Row[]): HTMLElement {
  const list = Object.assign(document.createElement('dl'), { className: 'help' });
  for (const [code, words] of rows) {
    list.append(
      Object.assign(document.createElement('dt'), { textContent: code }),
      Object.assign(document.createElement('dd'), { textContent: words }),
    );
  }
  return list;
}
