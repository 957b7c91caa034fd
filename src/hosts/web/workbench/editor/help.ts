/** Completion, hover help and going to a label, for any assembly language. */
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
import {
  type DefinedName,
  type HelpPlace,
  type HelpRow,
  type Language,
  type LanguageHelp,
  NAME_KINDS,
} from '../../../../core/language.ts';
import type { ProjectChecker } from './checker.ts';
import { WORD } from './languages.ts';

export interface HelpContext {
  readonly path: string;
  readonly checker: ProjectChecker;
  goTo(name: DefinedName): void;
  /** What a register or variable holds at this moment of the run. */
  holding(word: string): string | undefined;
}

export function helpFor(language: Language, context: HelpContext): Extension {
  // If the language's help cannot be fetched, labels are still explained and followed.
  const help = language.help?.().catch(() => undefined);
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
      override: [async (at) => complete(context, await help, at)],
      selectOnOpen: false,
      icons: false,
      interactionDelay: 0,
    }),
    hoverTooltip(async ({ state }, at) => {
      const word = wordAt(state, at);
      if (!word) return null;
      const value = context.holding(word.text);
      const rows = explain(context, await help, state, at);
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
  const [{ line: comment }] = state.languageDataAt<{ line: string }>('commentTokens', at);
  const unquoted = before.replace(/"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'/g, '');
  return !unquoted.includes('"') && !unquoted.includes(comment);
}

/** Of names that are alike, as local labels are, the nearest is meant. */
function nameAt(context: HelpContext, state: EditorState, at: number): DefinedName | undefined {
  const word = wordAt(state, at)?.text;
  const names = context.checker.findings.value?.names ?? [];
  const here = state.doc.lineAt(at).number;
  const functionOf = (line: number): DefinedName | undefined =>
    names.findLast(
      (each) =>
        each.kind === 'text' && each.file === context.path && each.line <= line && !each.isLocal,
    );
  const [ignoresCase] = state.languageDataAt<boolean>('ignoresCase', at);
  const alike = names.filter(({ name }) =>
    ignoresCase ? name.toUpperCase() === word?.toUpperCase() : name === word,
  );
  const inFile = alike.filter(({ file }) => file === context.path);
  return inFile.find(({ line }) => functionOf(line) === functionOf(here)) ?? inFile[0] ?? alike[0];
}

function placeAt({ checker }: HelpContext, state: EditorState, at: number): HelpPlace | null {
  const manual = checker.manual.value;
  if (!manual) return null;
  return {
    manual,
    names: checker.findings.value?.names ?? [],
    line: state.doc.lineAt(at).number,
    textOf: (line) => state.doc.line(line).text,
  };
}

function explain(
  context: HelpContext,
  help: LanguageHelp | undefined,
  state: EditorState,
  at: number,
): HelpRow[] {
  const place = placeAt(context, state, at);
  if (!place) return [];
  const name = nameAt(context, state, at);
  const rows = help?.explain(wordAt(state, at)?.text ?? '', name !== undefined, place) ?? [];
  return name ? [describe(name), ...rows] : rows;
}

function describe({ name, kind, detail, file, line }: DefinedName): HelpRow {
  const code = kind === 'macro' ? `${name}(${detail})` : detail ? `${name} = ${detail}` : name;
  return [code, `A ${NAME_KINDS[kind]}, on line ${line} of ${file}.`];
}

function complete(
  context: HelpContext,
  help: LanguageHelp | undefined,
  at: CompletionContext,
): CompletionResult | null {
  const { from, text: word } = at.matchBefore(WORD) ?? { from: at.pos, text: '' };
  const before = at.state.sliceDoc(at.state.doc.lineAt(from).from, from);
  const place = placeAt(context, at.state, from);
  if (!place || !inCode(at.state, from)) return null;
  const options = help?.complete({ word, before, isExplicit: at.explicit }, place)?.map(
    ({ info, ...rest }): Completion => ({
      ...rest,
      info: typeof info === 'object' ? () => table(info) : info,
    }),
  );
  return options ? { from, options } : null;
}

function table(rows: readonly HelpRow[]): HTMLElement {
  const list = Object.assign(document.createElement('dl'), { className: 'help' });
  for (const [code, words] of rows) {
    list.append(
      Object.assign(document.createElement('dt'), { textContent: code }),
      Object.assign(document.createElement('dd'), { textContent: words }),
    );
  }
  return list;
}
