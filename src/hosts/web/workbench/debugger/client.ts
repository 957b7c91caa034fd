/**
 * This folder is the debugger's panels and toolbar. The debugger itself (src/debug) runs in the
 * worker, and the panels reach it through the `DebugClient` in this file.
 */
import { batch, computed, effect, signal, untracked } from '@preact/signals';
import type { Remote } from 'comlink';
import type { Diagnostic } from '../../../../core/diagnostic.ts';
import type {
  Breakpoint,
  Cell,
  DebugApi,
  DebugView,
  Move,
  Profile,
  ProgramOutline,
  Refusal,
  Stop,
  ValueFormat,
  Watchpoint,
} from '../../../../debug/api.ts';
import { oneAtATime } from '../../../one-at-a-time.ts';
import { isLive } from '../../../playback/state.ts';
import type { PageDebugger, PagePlayback } from '../../play/page-playback.ts';
import { inWorkbench } from '../../route.ts';
import type { WorkerSession } from '../../worker.ts';

export type Api = Remote<DebugApi>;

const PROGRESS_MS = 200;

/** The page's side of the debugger: it holds what the panels show, and makes playback's moves. */
export class DebugClient implements PageDebugger {
  /** Undefined while no program is running. */
  readonly api = computed(() => {
    const attached = this.#attached.value;
    return attached?.run === this.#liveRun.value ? attached.api : undefined;
  });
  readonly outline = signal<ProgramOutline | null>(null);
  /** The machine's state when it was last stopped. */
  readonly view = signal<DebugView | null>(null);
  /** The latest view that the user has asked for or been stopped at, and should be shown. */
  readonly revealedView = signal<DebugView | null>(null);
  /** The row of the call stack whose variables are shown. */
  readonly selectedCall = signal(0);
  readonly message = signal('');
  /** How far a long search has come. */
  readonly progress = signal<number | null>(null);
  readonly byInstruction = signal(false);
  readonly addresses = signal<readonly number[]>([]);
  readonly watchpoints = signal<readonly Watchpoint[]>([]);
  /** For each breakpoint, where it was set, and for each watchpoint, why it was refused. */
  readonly resolvedBreakpoints = signal<readonly (Breakpoint | null)[]>([]);
  readonly watchpointErrors = signal<readonly (Refusal | null)[]>([]);
  readonly profile = signal<Profile | null>(null);
  /**
   * The run's diagnostics and its fault. Going back removes the later ones from the machine, so
   * they are kept here.
   */
  readonly diagnostics = signal<readonly Diagnostic[]>([]);
  readonly fault = signal<Diagnostic | undefined>(undefined);
  /** The moment that was left in order to see who drew a dot. */
  readonly returnPoint = signal<DebugView | null>(null);
  /** The machine is stopped, so it can be inspected. */
  readonly isStopped = computed(() => {
    const { paused, state } = this.#playback.signals;
    const { phase, report } = state.value;
    const resting = paused.value || report.status !== 'running';
    return resting && phase !== 'rewinding' && !report.seeking;
  });
  readonly #playback: PagePlayback;
  readonly #lines: () => readonly Breakpoint[];
  readonly #liveRun = computed(() => {
    const state = this.#playback.signals.state.value;
    return isLive(state) ? state.run : null;
  });
  readonly #stepping = computed(() => this.#playback.signals.state.value.phase === 'stepping');
  readonly #attached = signal<{ readonly run: number; readonly api: Api } | undefined>(undefined);
  #attaching = Promise.resolve();
  /** Whether the editor should scroll to the next view. */
  #shouldReveal: boolean;
  #ranSinceView = true;

  /** `lines` gives the breakpoints that are set in the source. */
  constructor(playback: PagePlayback, lines: () => readonly Breakpoint[]) {
    this.#playback = playback;
    this.#lines = lines;
    this.#shouldReveal = playback.signals.paused.peek() || playback.request.at !== undefined;
    playback.debugger = this;
  }

  /** Follows playback, until the returned functions are called. */
  follow(): (() => void)[] {
    const { signals } = this.#playback;
    return [
      effect(() => {
        const started = signals.started.value !== null;
        this.#attaching = untracked(() => this.#attach(started));
      }),
      effect(() => {
        const now = signals.diagnostics.value;
        if (!signals.inPast.value || now.length > this.diagnostics.peek().length)
          this.diagnostics.value = now;
      }),
      effect(() => {
        if (this.api.value) void this.#sendBreakpoints(this.api.value);
      }),
      effect(() => {
        if (!inWorkbench.value || !this.api.value || this.busy) return;
        const status = signals.status.value;
        if (!this.isStopped.value) {
          this.#ranSinceView = true;
          this.message.value = '';
          this.returnPoint.value = null;
        } else if ((status === 'fault' || status === 'limit') && this.outline.value?.hasCpu) {
          untracked(() => this.#goToFault());
        } else {
          this.#shouldReveal ||= signals.halted.value && this.#ranSinceView;
          const moved = signals.timeMs.value !== this.view.peek()?.timeMs;
          if (moved || this.#ranSinceView) void this.#refreshView();
        }
      }),
    ];
  }

  go(move: Move): void {
    this.#playback.send({ type: 'move', move });
  }

  pause(): void {
    this.#shouldReveal = true;
    // A profile, or a move that goes on at playing speed, is ended too.
    this.cancelMove();
    this.#playback.send({ type: 'pause' });
  }

  get busy(): boolean {
    return this.#stepping.value;
  }

  async prepare(session: Remote<WorkerSession>): Promise<void> {
    await this.#sendBreakpoints(await session.debugger());
  }

  async makeMove(move: Move): Promise<Stop['reason']> {
    await this.#attaching;
    // A dot may be chosen before the view of the paused moment has come, and that is the way back.
    if (move.to === 'pixel' && this.#ranSinceView) await this.#refreshView();
    const [api, from] = [this.api.value, this.view.value];
    const stop = api && (await this.#withProgress(api, api.go(move)));
    if (!stop) return 'cancelled';
    await this.#withProgress(api, this.#playback.refresh());
    if (stop.reason === 'running' || api !== this.api.value) return stop.reason;
    this.#shouldReveal = stop.reason !== 'nowhere';
    await this.#refreshView();
    this.message.value = stop.message;
    if (stop.reason === 'pixel') this.returnPoint.value ??= from;
    if (this.view.value?.tick === this.returnPoint.value?.tick) this.returnPoint.value = null;
    return stop.reason;
  }

  cancelMove(): void {
    void this.api.value?.cancel();
  }

  async edit(cell: Cell, text: string, format: ValueFormat): Promise<Refusal | null> {
    const refusal = (await this.api.value?.edit(cell, text, format)) ?? null;
    await this.#playback.refresh();
    await this.#refreshView();
    return refusal;
  }

  async takeProfile(lastMs?: number): Promise<void> {
    this.pause();
    this.#shouldReveal = false;
    const api = this.api.value;
    if (api) this.profile.value = await this.#withProgress(api, api.profile(lastMs));
  }

  toggleAddress(address: number): void {
    const others = this.addresses.value.filter((each) => each !== address);
    this.addresses.value =
      others.length < this.addresses.value.length ? others : [...others, address];
  }

  async #attach(started: boolean): Promise<void> {
    const { run } = this.#playback.state;
    this.#ranSinceView = true;
    batch(() => {
      this.view.value = null;
      this.selectedCall.value = 0;
      this.returnPoint.value = null;
      this.profile.value = null;
      this.fault.value = undefined;
      this.diagnostics.value = this.#playback.signals.diagnostics.value;
      this.message.value = '';
    });
    const api = started ? await this.#playback.session?.debugger() : undefined;
    const outline = (await api?.outline()) ?? null;
    if (run !== this.#playback.state.run) return;
    batch(() => {
      this.outline.value = outline;
      this.#attached.value = api && { run, api };
    });
  }

  /** Sends the breakpoints and watchpoints to the worker. Outside the workbench it sends none. */
  async #sendBreakpoints(api: Api): Promise<void> {
    const addresses = this.addresses.value.map((address) => ({ address }));
    const [breakpoints, watchpoints] = inWorkbench.value
      ? [[...this.#lines(), ...addresses], this.watchpoints.value]
      : [[], []];
    [this.resolvedBreakpoints.value, this.watchpointErrors.value] = await Promise.all([
      api.setBreakpoints(breakpoints),
      api.setWatchpoints(watchpoints),
    ]);
  }

  #goToFault(): void {
    const { diagnostics } = this.#playback.signals;
    const fault = diagnostics.value.findLast(({ severity }) => severity === 'error');
    const known = this.fault.value !== undefined && this.view.value?.stop?.reason === 'nowhere';
    this.fault.value = fault ?? diagnostics.value.at(-1);
    if (!known) this.go({ to: 'fault' });
  }

  readonly #refreshView = oneAtATime(async () => {
    const api = this.api.value;
    const view = api && (await this.#withProgress(api, api.view()));
    if (!view) return;
    batch(() => {
      const moved = view.tick !== this.view.value?.tick;
      if (moved || this.#shouldReveal) this.message.value = view.stop?.message ?? '';
      if (moved) this.selectedCall.value = 0;
      this.view.value = view;
      if (this.#shouldReveal) this.revealedView.value = view;
      this.#shouldReveal = false;
      this.#ranSinceView = false;
    });
  });

  /** Shows the progress of slow work. Null if the run is replaced: its worker may never answer. */
  async #withProgress<T>(api: Api, work: Promise<T>): Promise<T | null> {
    let done = false;
    const timer = setInterval(async () => {
      const progress = await api.progress();
      if (!done) this.progress.value = progress;
    }, PROGRESS_MS);
    let stopWatching = (): void => {};
    const replaced = new Promise<null>((resolve) => {
      stopWatching = this.api.subscribe((now) => now !== api && resolve(null));
    });
    try {
      return await Promise.race([work, replaced]);
    } finally {
      done = true;
      stopWatching();
      clearInterval(timer);
      this.progress.value = null;
    }
  }
}
