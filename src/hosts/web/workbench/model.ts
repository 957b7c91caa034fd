import type { Extension } from '@codemirror/state';
import { computed, effect, signal, untracked } from '@preact/signals';
import type { CodeLocation, Move, SourceLine } from '../../../debug/api.ts';
import { isNamedLikeCode } from '../../../load/kinds.ts';
import { isRun } from '../../playback/live.ts';
import { isLoading } from '../../playback/state.ts';
import type { ProjectFiles } from '../../storage/projects.ts';
import type { PagePlayback } from '../play/page-playback.ts';
import { DebugClient } from './debugger/client.ts';
import { persistBreakpoints } from './debugger/stored-breakpoints.ts';
import { ProjectChecker } from './editor/checker.ts';
import { Editor } from './editor/editor.ts';
import { extensionsFor } from './editor/language-support.ts';
import { followDebugger } from './follow-debugger.ts';
import { inOrder, outlastsEdits, type WorkbenchProblem } from './problem-list.ts';
import { languageOf } from './project/language.ts';
import { utf8 } from './project/text.ts';
import { projectName, Workspace } from './project/workspace.ts';

export type DialogName = 'Files' | 'Go to' | 'Hand in' | 'Share';

const CANNOT_RUN = 'The program cannot run until its errors are mended.';
const MODELS = new WeakMap<PagePlayback, WorkbenchModel>();

/** The model lasts as long as playback does, so that leaving the workbench loses nothing. */
export function modelOf(playback: PagePlayback): WorkbenchModel {
  const model = MODELS.get(playback) ?? untracked(() => new WorkbenchModel(playback));
  MODELS.set(playback, model);
  return model;
}

/** Joins the parts of the workbench: the files, the editor, the assembler and the debugger. */
export class WorkbenchModel {
  readonly playback: PagePlayback;
  readonly workspace: Workspace;
  readonly debug: DebugClient;
  readonly checker = new ProjectChecker();
  readonly editor = new Editor({
    extensionsFor: (path) => this.#extensionsFor(path),
    editable: () => this.workspace.work.peek() !== null,
    write: (path, bytes) => {
      this.workspace.write(path, bytes);
      // A game does not play on unwatched while its code is being changed.
      if (!this.playback.signals.paused.value) this.playback.autoPause();
    },
  });
  /** The panel that is chosen under the editor, beside it and under the display. */
  readonly panels = { under: signal(''), state: signal(''), side: signal('') };
  /** What the memory panel is looking at. */
  readonly memoryAt = signal('');

  /** What the machine code is shown around, if not the next instruction. */
  readonly listingAt = signal<number | SourceLine | undefined>(undefined);
  readonly dialog = signal<DialogName | null>(null);

  readonly replaying = computed(() => isLoading(this.playback.signals.state.value));
  readonly hasProject = computed(() => this.workspace.work.value !== null);
  readonly hasSource = computed(() => this.editor.path.value !== '');
  readonly hasCpu = computed(() => this.debug.outline.value?.hasCpu !== false);

  /** The project's files, or else whatever source the debugger has. */
  readonly files = computed((): ProjectFiles => {
    const files = this.workspace.work.value?.files;
    if (files || this.workspace.expected.value) return files ?? [];
    const { signals, request } = this.playback;
    if (signals.diagnostics.value.length > 0 && request.failure) return request.blamedFiles ?? [];
    return [...(this.debug.outline.value?.sources ?? [])].map(([path, text]) => [path, utf8(text)]);
  });

  /** The assembler's diagnostics for the current text, and then the run's. */
  readonly problems = computed((): WorkbenchProblem[] => {
    const typed = this.checker.findings.value?.diagnostics ?? [];
    const isStale = this.workspace.stale.value;
    const hasStarted = this.playback.signals.started.value !== null;
    const run = [this.debug.fault.value ?? [], this.debug.diagnostics.value]
      .flat()
      .filter((each) => !isStale || outlastsEdits(each))
      .map(
        (each): WorkbenchProblem => ({
          ...each,
          ...(each.file && each.line && this.editor.shown({ file: each.file, line: each.line })),
          inRun: hasStarted && each.severity !== 'info' ? each : undefined,
        }),
      );
    return inOrder([...typed, ...run]);
  });

  constructor(playback: PagePlayback) {
    const { editor, checker } = this;
    this.playback = playback;
    this.workspace = new Workspace(playback, () => editor.started());
    this.debug = new DebugClient(playback, () =>
      editor.breakpoints.value.map((at) => editor.running(at)),
    );
    const { workspace, debug } = this;
    const { addresses, watchpoints } = debug;
    const name = (): string => {
      const project = workspace.sync.value?.project.peek();
      return project ? projectName(project) : playback.request.name;
    };
    const stops = [
      persistBreakpoints({ lines: editor.breakpoints, addresses, watchpoints }, name),
      ...debug.follow(),
      effect(() => void workspace.borrow()),
      effect(() => {
        const files = this.files.value;
        const first = workspace.work.value?.entry ?? firstSource(files);
        untracked(() => editor.follow(files, first));
      }),
      effect(() => {
        const work = workspace.work.value;
        if (work) checker.check({ ...work, choices: workspace.choices() });
      }),
      // A message goes once its errors are mended, or once the code that faulted has changed.
      effect(() => {
        const hasErrors = this.problems.value.some(({ severity }) => severity === 'error');
        const isOldFault = workspace.stale.value && debug.view.peek()?.stop?.reason === 'fault';
        const isOutdated = debug.message.peek() === CANNOT_RUN ? !hasErrors : isOldFault;
        if (isOutdated) debug.message.value = '';
      }),
      editor.cursor.subscribe((line) => {
        this.listingAt.value = line.file ? editor.running(line) : undefined;
      }),
      ...followDebugger(this),
    ];
    playback.lifetime.signal.addEventListener('abort', () => {
      for (const stop of stops) stop();
      checker.close();
      workspace.sync.value?.close();
      editor.view.destroy();
    });
  }

  /** Shows a line of the running program, wherever edits have moved it. */
  show(line: SourceLine | null | undefined): void {
    if (line) this.editor.show(this.editor.shown(line));
  }

  showSite({ line, address }: CodeLocation): void {
    this.show(line);
    this.listingAt.value = address;
  }

  /**
   * Makes a move in the code as it is shown, so changed code is first replayed to this moment. The
   * exception is Run in a program with no display. That restarts it, because replaying would pass
   * its breakpoints.
   */
  async go(move: Move): Promise<void> {
    if (this.workspace.stale.value && !(await this.#assembles())) return;
    const isChanged = this.workspace.stale.value;
    const runsChangedCode = isChanged && isRun(move);
    if (runsChangedCode && !this.playback.signals.hasScreen.value) this.playback.reload();
    else if (isChanged) this.#replayToLine();
    this.editor.typing = false;
    this.debug.go(runsChangedCode ? { to: 'breakpoint', afterReplay: true } : move);
  }

  /**
   * Runs the code as it stands, on the same seed and presses, up to this moment. After a look at
   * who drew a dot, it goes on to the moment at which the dot was seen to be wrong.
   */
  async replay(): Promise<void> {
    const atMs = this.debug.returnPoint.value?.timeMs;
    if (!(await this.#assembles())) return;
    if (atMs === undefined) this.#replayToLine();
    else this.playback.reload({ atMs });
  }

  async restart(): Promise<void> {
    if (!(await this.#assembles())) return;
    focusStage();
    this.playback.retry();
  }

  /** Changed code takes a different time to reach a line, so the replay stops on the same line. */
  #replayToLine(): void {
    const { debug, editor } = this;
    const { stop, site } = (debug.isStopped.value && debug.view.value) || {};
    const isOnLine =
      stop && stop.reason !== 'start' && this.playback.signals.status.value !== 'ended';
    const line = isOnLine && site?.line ? editor.shown(site.line) : undefined;
    this.playback.reload({ line });
  }

  /** Code with an error leaves the run as it is, and the cursor goes to the error. */
  async #assembles(): Promise<boolean> {
    const error = this.workspace.work.value ? await this.checker.firstError() : undefined;
    if (!error) return true;
    this.panels.under.value = 'Problems';
    this.debug.message.value = CANNOT_RUN;
    if (error.file) this.editor.show({ file: error.file, line: error.line ?? 1 });
    this.editor.view.focus();
    return false;
  }

  #extensionsFor(path: string): Extension {
    const work = this.workspace.work.peek();
    if (!work) return extensionsFor(path, this.debug.outline.peek()?.language);
    const language = languageOf(work);
    return extensionsFor(path, isNamedLikeCode(path, language) ? language : undefined, {
      path,
      checker: this.checker,
      goTo: (name) => this.editor.show(name),
      holding: (word) => this.#holding(word),
    });
  }

  #holding(word: string): string | undefined {
    const view = this.debug.isStopped.value ? this.debug.view.value : null;
    const register = view?.registers.find(({ name }) => name === word || name === `$${word}`);
    if (register) return `${register.name} = ${register.text} (${register.hex})`;
    const variable = view?.variables.find(({ name }) => name === word);
    return variable && `${word} = ${variable.text}`;
  }
}

/** Moves the keyboard focus to the game. */
export function focusStage(): void {
  document.querySelector<HTMLElement>('.stage')?.focus({ preventScroll: true });
}

function firstSource(files: ProjectFiles): string {
  return (files.find(([, text]) => /\bmain\s*\(/.test(text)) ?? files.at(0))?.[0] ?? '';
}
