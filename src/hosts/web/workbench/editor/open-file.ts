import { closeCompletion } from '@codemirror/autocomplete';
import {
  defaultKeymap,
  history,
  historyKeymap,
  indentLess,
  insertNewlineKeepIndent,
  insertTab,
} from '@codemirror/commands';
import { indentUnit } from '@codemirror/language';
import { presentableDiff } from '@codemirror/merge';
import { highlightSelectionMatches, search, searchKeymap } from '@codemirror/search';
import {
  ChangeSet,
  EditorState,
  type Extension,
  type Text,
  Transaction,
  type TransactionSpec,
} from '@codemirror/state';
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightActiveLineGutter,
  highlightSpecialChars,
  keymap,
} from '@codemirror/view';
import { type Decoded, decodeFile } from '../project/text.ts';
import { highlighting } from './languages.ts';

/** After this long, two very different texts are matched roughly. */
const DIFF_MS = 200;
const NOT_TEXT = 'This file is not text. It stays in the project as it is.';

/** Keeps the indent, or after a label takes the one that the file's instructions have. */
function newLine(view: EditorView): boolean {
  const { state } = view;
  const { from, to } = state.selection.main;
  const before = state.sliceDoc(state.doc.lineAt(from).from, from);
  if (state.readOnly || !/^[^\s#]+:$/.test(before) || to < state.doc.lineAt(to).to) {
    return insertNewlineKeepIndent(view);
  }
  const indent = /^[ \t]+(?=\w)/m.exec(state.doc.toString())?.[0] ?? '\t';
  view.dispatch(state.replaceSelection(`\n${indent}`), {
    scrollIntoView: true,
    userEvent: 'input',
  });
  return true;
}

const BASICS: Extension = [
  history(),
  drawSelection(),
  highlightSpecialChars(),
  highlightActiveLine(),
  highlightActiveLineGutter(),
  highlightSelectionMatches({ minSelectionLength: 2 }),
  highlighting,
  search({ top: true }),
  indentUnit.of('\t'),
  EditorState.tabSize.of(8),
  EditorView.darkTheme.of(true),
  keymap.of([
    { key: 'Tab', run: insertTab, shift: indentLess },
    { key: 'Enter', run: newLine },
    { key: 'Escape', run: closeCompletion },
    ...defaultKeymap,
    ...historyKeymap,
    ...searchKeymap,
  ]),
];

/** Where a line has gone after some changes. It follows its first character of code. */
export function mapLine(line: number, before: Text, changes: ChangeSet, after: Text): number {
  const { from, text } = before.line(Math.max(1, Math.min(line, before.lines)));
  return after.lineAt(changes.mapPos(from + Math.max(0, text.search(/\S/)), 1)).number;
}

/** One file in the editor, and how its text has drifted from the one that is running. */
export class OpenFile {
  state: EditorState;
  /** The file as it was last read or written. */
  bytes: string;
  /** Restores where it was scrolled to. */
  scroll: ReturnType<EditorView['scrollSnapshot']> | undefined;
  #decoded: Decoded | null;
  #running: Text;
  #drift: ChangeSet;

  constructor(path: string, bytes: string, editable: boolean, extensions: Extension) {
    this.bytes = bytes;
    this.#decoded = decodeFile(bytes);
    this.state = EditorState.create({
      doc: this.#decoded?.text ?? NOT_TEXT,
      extensions: [
        this.#decoded ? extensions : [],
        BASICS,
        EditorState.readOnly.of(!editable || !this.#decoded),
        EditorView.contentAttributes.of({ 'aria-label': path, tabindex: '0' }),
      ],
    });
    this.#running = this.state.doc;
    this.#drift = ChangeSet.empty(this.state.doc.length);
  }

  get isLegacy(): boolean {
    return this.#decoded?.legacy ?? false;
  }

  apply({ state, changes, docChanged }: Transaction): void {
    this.state = state;
    if (docChanged) this.#drift = this.#drift.compose(changes);
  }

  /** Writes the text, in the file's own encoding and line ends. */
  encode(): string {
    this.bytes = this.#decoded?.encode(this.state.doc.toString()) ?? this.bytes;
    return this.bytes;
  }

  /** The small changes that give a file from elsewhere, so the cursor and breakpoints stay. */
  changeTo(bytes: string): TransactionSpec {
    this.bytes = bytes;
    this.#decoded = decodeFile(bytes);
    const [old, text] = [this.state.doc.toString(), this.#decoded?.text ?? NOT_TEXT];
    const changes = presentableDiff(old, text, { timeout: DIFF_MS }).map((each) => ({
      from: each.fromA,
      to: each.toA,
      insert: text.slice(each.fromB, each.toB),
    }));
    return {
      changes,
      annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
    };
  }

  /** The text as it is now has been started. */
  started(): void {
    this.#running = this.state.doc;
    this.#drift = ChangeSet.empty(this.state.doc.length);
  }

  shownLine(runningLine: number): number {
    return mapLine(runningLine, this.#running, this.#drift, this.state.doc);
  }

  runningLine(shownLine: number): number {
    return mapLine(shownLine, this.state.doc, this.#drift.invert(this.#running), this.#running);
  }
}
