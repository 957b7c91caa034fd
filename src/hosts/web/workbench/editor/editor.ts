/**
 * This folder is the workbench's editor, which is built on CodeMirror. It highlights source, offers
 * help, and assembles the project in a worker to mark errors as they are typed.
 */
import { type Extension, Transaction } from '@codemirror/state';
import { EditorView } from '@codemirror/view';
import { batch, computed, signal } from '@preact/signals';
import type { SourceLine } from '../../../../debug/api.ts';
import type { ProjectFiles } from '../../../storage/projects.ts';
import { gutters } from './marks.ts';
import { mapLine, OpenFile } from './open-file.ts';

export interface EditorOwner {
  extensionsFor(path: string): Extension;
  editable(): boolean;
  write(path: string, bytes: string): void;
}

/** A project with no more sources than this has a tab for each from the start. */
const FEW_FILES = 5;

const endingOf = (path: string): string => path.slice(path.lastIndexOf('.'));

/** The editor: one view, the files that have been opened, and the breakpoints. */
export class Editor {
  readonly path = signal('');
  readonly tabs = signal<readonly string[]>([]);
  /** At the lines that are shown, which edits may have moved from those that are running. */
  readonly breakpoints = signal<readonly SourceLine[]>([]);
  readonly #cursorLine = signal(1);
  readonly cursor = computed<SourceLine>(() => ({
    file: this.path.value,
    line: this.#cursorLine.value,
  }));
  /** The text has been changed since the user last asked the program to move. */
  typing = false;
  readonly view = new EditorView({
    dispatchTransactions: (transactions, view) => {
      view.update(transactions);
      for (const transaction of transactions) this.#apply(this.path.peek(), transaction);
    },
  });
  readonly #owner: EditorOwner;
  readonly #openFiles = new Map<string, OpenFile>();
  #files = new Map<string, string>();

  constructor(owner: EditorOwner) {
    this.#owner = owner;
  }

  /** Takes the files as they are now, wherever they were changed. */
  follow(files: ProjectFiles, first: string): void {
    this.#files = new Map(files);
    const has = (path: string): boolean => this.#files.has(path);
    batch(() => {
      for (const [path, opened] of this.#openFiles) {
        const bytes = this.#files.get(path);
        if (bytes === undefined) this.#openFiles.delete(path);
        else if (bytes === opened.bytes) continue;
        else if (path === this.path.value) this.view.dispatch(opened.changeTo(bytes));
        else this.#apply(path, opened.state.update(opened.changeTo(bytes)));
      }
      // Files that go while a program loads again must be opened afresh when they come back.
      if (files.length === 0) this.path.value = '';
      if (!this.tabs.value.every(has)) this.tabs.value = this.tabs.value.filter(has);
      // There are no files until a program has loaded.
      if (files.length > 0 && !this.breakpoints.value.every(({ file }) => has(file))) {
        this.breakpoints.value = this.breakpoints.value.filter(({ file }) => has(file));
      }
      const alike = [...this.#files.keys()].filter((path) => endingOf(path) === endingOf(first));
      if (this.path.value === '' && alike.length <= FEW_FILES && has(first)) {
        this.tabs.value = [...new Set([first, ...alike])];
      }
      if (!has(this.path.value)) this.open(first);
    });
  }

  open(path: string): void {
    const bytes = this.#files.get(path);
    if (bytes === undefined || path === this.path.peek()) return;
    const leaving = this.#openFiles.get(this.path.peek());
    if (leaving) leaving.scroll = this.view.scrollSnapshot();
    const opened =
      this.#openFiles.get(path) ??
      new OpenFile(path, bytes, this.#owner.editable(), [
        gutters((line) => this.toggleBreakpoint({ file: path, line })),
        this.#owner.extensionsFor(path),
      ]);
    this.#openFiles.set(path, opened);
    this.view.setState(opened.state);
    batch(() => {
      this.path.value = path;
      if (!this.tabs.peek().includes(path)) this.tabs.value = [...this.tabs.peek(), path];
      this.view.dispatch({ effects: opened.scroll ?? EditorView.scrollIntoView(0) });
    });
  }

  closeTab(path: string): void {
    const others = this.tabs.value.filter((each) => each !== path);
    if (path === this.path.value) this.open(others[Math.max(0, this.tabs.value.indexOf(path) - 1)]);
    this.tabs.value = others;
  }

  /** Puts the cursor on a line. One that is well in view already is not scrolled to. */
  show({ file, line }: SourceLine): void {
    const sameFile = file === this.path.peek();
    this.open(file);
    if (file !== this.path.peek()) return;
    const { view } = this;
    const { from, text } = view.state.doc.line(Math.max(1, Math.min(line, view.state.doc.lines)));
    const { top, height } = view.lineBlockAt(from);
    const offset = top - view.scrollDOM.scrollTop;
    const inView = sameFile && offset > height && offset < view.scrollDOM.clientHeight - 3 * height;
    view.dispatch({
      selection: { anchor: from + Math.max(0, text.search(/\S/)) },
      effects: inView ? [] : EditorView.scrollIntoView(from, { y: 'center' }),
    });
  }

  toggleBreakpoint({ file, line }: SourceLine): void {
    const all = this.breakpoints.value;
    const others = all.filter((each) => each.file !== file || each.line !== line);
    this.breakpoints.value = others.length < all.length ? others : [...all, { file, line }];
  }

  /** Whether the open file is in some old encoding, as of its last change. */
  get isLegacy(): boolean {
    return this.#openFiles.get(this.path.value)?.isLegacy ?? false;
  }

  /** The texts as they are now have been started. */
  started(): void {
    for (const opened of this.#openFiles.values()) opened.started();
    this.typing = false;
  }

  /** Where a line of the running program is now. */
  shown({ file, line }: SourceLine): SourceLine {
    return { file, line: this.#openFiles.get(file)?.shownLine(line) ?? line };
  }

  running({ file, line }: SourceLine): SourceLine {
    return { file, line: this.#openFiles.get(file)?.runningLine(line) ?? line };
  }

  #apply(path: string, transaction: Transaction): void {
    const opened = this.#openFiles.get(path);
    if (!opened) return;
    const { startState, changes, state } = transaction;
    opened.apply(transaction);
    batch(() => {
      if (path === this.path.peek()) {
        this.#cursorLine.value = state.doc.lineAt(state.selection.main.head).number;
      }
      if (!transaction.docChanged) return;
      this.typing = this.view.hasFocus;
      const moved = this.breakpoints.value.map(({ file, line }) => ({
        file,
        line: file === path ? mapLine(line, startState.doc, changes, state.doc) : line,
      }));
      this.breakpoints.value = [
        ...new Map(moved.map((each) => [`${each.line} ${each.file}`, each])).values(),
      ];
      if (!transaction.annotation(Transaction.remote)) this.#owner.write(path, opened.encode());
    });
  }
}
