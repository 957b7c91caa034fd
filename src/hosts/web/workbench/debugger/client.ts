import { batch, computed, effect, signal, untracked } from '@preact/signals';
import type { Remote } from 'comlink';
import type { Diagnostic } from '../../../../core/diagnostic.ts';
import type {
  Breakpoint,
  Cell,
  DebugApi,
  Format,
  Move,
  Outline,
  Profile,
  Refusal,
  View,
  Watchpoint,
} from '../../../../debug/api.ts';
import { oneAtATime } from '../../../one-at-a-time.ts';
import type { PagePlayback } from '../../play/page-playback.ts';
import { inWorkbench } from '../../route.ts';

export type Api = Remote<DebugApi>;

const PROGRESS_MS = 200;

/** The page's side of the debugger: it makes the moves, and holds what the panels show. */
export class DebugClient {
  /** Undefined while no program is running. */
  readonly api = signal<Api | undefined>(undefined);
  readonly outline = signal<Outline | null>(null);
  /** The machine as it stood when it was last still. */
  readonly view = signal<View | null>(null);
  /** The latest view that the user has asked for or been stopped at, and should be shown. */
  readonly arrival = signal<View | null>(null);
  readonly message = signal('');
  /** How far a long search has come. */
  readonly progress = signal<number | null>(null);
  readonly byInstruction = signal(false);
  readonly addresses = signal<readonly number[]>([]);
  readonly watchpoints = signal<readonly Watchpoint[]>([]);
  /** For each breakpoint and watchpoint, how the program has taken it. */
  readonly landed = signal<readonly (Breakpoint | null)[]>([]);
  readonly refusals = signal<readonly (Refusal | null)[]>([]);
  readonly profile = signal<Profile | null>(null);
  /** Going back takes the machine's later messages away, so they are kept here, and its fault. */
  readonly said = signal<readonly Diagnostic[]>([]);
  readonly fault = signal<Diagnostic | undefined>(undefined);
  /** The moment that was left in order to see who drew a dot. */
  readonly leftAt = signal<View | null>(null);
  readonly still = computed(() => {
    const { paused, rewinding, signals } = this.#playback;
    const resting = paused.value || signals.status.value !== 'running';
    return resting && !rewinding.value && !signals.seeking.value;
  });
  readonly #playback: PagePlayback;
  readonly #lines: () => readonly Breakpoint[];
  readonly #moving = signal(false);
  readonly #moves: Move[] = [];
  /** The next view is one to take the user to. */
  #announce: boolean;
  #ranSinceLook = true;

  /** `lines` gives the breakpoints that are set in the source. */
  constructor(playback: PagePlayback, lines: () => readonly Breakpoint[]) {
    this.#playback = playback;
    this.#lines = lines;
    this.#announce = playback.paused.peek() || playback.request.at !== undefined;
    playback.beforeStart = async (session) => this.#arm(await session.debugger());
  }

  /** Follows the playback, until the returned functions are called. */
  follow(): (() => void)[] {
    const { signals } = this.#playback;
    return [
      effect(() => {
        const started = signals.started.value !== null;
        untracked(() => void this.#begin(started));
      }),
      effect(() => {
        const now = signals.diagnostics.value;
        if (!signals.inPast.value || now.length > this.said.peek().length) this.said.value = now;
      }),
      effect(() => {
        if (this.api.value) void this.#arm(this.api.value);
      }),
      effect(() => {
        if (!inWorkbench.value || !this.api.value || this.#moving.value) return;
        const status = signals.status.value;
        if (!this.still.value) {
          this.#ranSinceLook = true;
          this.message.value = '';
          this.leftAt.value = null;
        } else if ((status === 'fault' || status === 'limit') && this.outline.value?.hasCpu) {
          untracked(() => this.#standOnFault());
        } else {
          this.#announce ||= signals.halted.value && this.#ranSinceLook;
          const moved = signals.timeMs.value !== this.view.peek()?.timeMs;
          if (moved || this.#ranSinceLook) void this.#look();
        }
      }),
    ];
  }

  /** Moves that are asked for while one is under way wait their turn, but a held key is not heard. */
  go(move: Move): Promise<void> {
    if (this.#moves.length < 3) this.#moves.push(move);
    return this.#makeMoves();
  }

  pause(): void {
    this.#moves.length = 0;
    this.#announce = true;
    void this.api.value?.cancel();
    if (!this.#playback.paused.value) this.#playback.togglePause();
  }

  /** Waits until a new run has come to its moment. False if it did not start. */
  settled(): Promise<boolean> {
    const { started, seeking } = this.#playback.signals;
    const { api } = this;
    return new Promise((resolve) => {
      effect(function (this: { dispose(): void }) {
        if (started.value && (!api.value || seeking.value)) return;
        resolve(started.value !== null);
        this.dispose();
      });
    });
  }

  get busy(): boolean {
    return this.#moving.value;
  }

  async edit(cell: Cell, text: string, format: Format): Promise<Refusal | null> {
    const refusal = (await this.api.value?.edit(cell, text, format)) ?? null;
    await this.#playback.refresh();
    await this.#look();
    return refusal;
  }

  async takeProfile(lastMs?: number): Promise<void> {
    this.pause();
    this.#announce = false;
    const api = this.api.value;
    if (api) this.profile.value = await this.#ask(api, api.profile(lastMs));
  }

  toggleAddress(address: number): void {
    const others = this.addresses.value.filter((each) => each !== address);
    this.addresses.value =
      others.length < this.addresses.value.length ? others : [...others, address];
  }

  async #begin(started: boolean): Promise<void> {
    this.#ranSinceLook = true;
    batch(() => {
      this.api.value = undefined;
      this.view.value = null;
      this.leftAt.value = null;
      this.profile.value = null;
      this.fault.value = undefined;
      this.said.value = this.#playback.signals.diagnostics.value;
      this.message.value = '';
    });
    const api = started ? await this.#playback.session?.debugger() : undefined;
    const outline = (await api?.outline()) ?? null;
    batch(() => {
      this.outline.value = outline;
      this.api.value = api;
    });
  }

  /** Away from the workbench, nothing stops the game. */
  async #arm(api: Api): Promise<void> {
    const addresses = this.addresses.value.map((address) => ({ address }));
    const [breakpoints, watchpoints] = inWorkbench.value
      ? [[...this.#lines(), ...addresses], this.watchpoints.value]
      : [[], []];
    [this.landed.value, this.refusals.value] = await Promise.all([
      api.setBreakpoints(breakpoints),
      api.setWatchpoints(watchpoints),
    ]);
  }

  #standOnFault(): void {
    const { diagnostics } = this.#playback.signals;
    const fault = diagnostics.value.findLast(({ severity }) => severity === 'error');
    const known = this.fault.value !== undefined && this.view.value?.stop?.reason === 'nowhere';
    this.fault.value = fault ?? diagnostics.value.at(-1);
    if (!known) void this.go({ to: 'fault' });
  }

  readonly #look = oneAtATime(async () => {
    const api = this.api.value;
    const view = api && (await this.#ask(api, api.view()));
    if (!view) return;
    batch(() => {
      const moved = view.tick !== this.view.value?.tick;
      if (moved || this.#announce) this.message.value = view.stop?.message ?? '';
      this.view.value = view;
      if (this.#announce) this.arrival.value = view;
      this.#announce = false;
      this.#ranSinceLook = false;
    });
  });

  readonly #makeMoves = oneAtATime(async () => {
    this.#moving.value = true;
    for (let move = this.#moves.shift(); move; move = this.#moves.shift()) await this.#make(move);
    this.#moving.value = false;
  });

  async #make(move: Move): Promise<void> {
    const [api, playback] = [this.api.value, this.#playback];
    if (!api) return;
    if (!playback.paused.value) playback.togglePause();
    const from = this.view.value;
    const stop = await this.#ask(api, api.go(move));
    if (!stop) return;
    await this.#ask(api, playback.refresh());
    if (stop.reason === 'running') {
      this.#moves.length = 0;
      playback.paused.value = false;
      return;
    }
    this.#announce = stop.reason !== 'nowhere';
    await this.#look();
    this.message.value = stop.message;
    if (stop.reason === 'pixel') this.leftAt.value ??= from;
    if (this.view.value?.tick === this.leftAt.value?.tick) this.leftAt.value = null;
  }

  /** Shows the progress of slow work. Null if the run is replaced: its worker may never answer. */
  async #ask<T>(api: Api, work: Promise<T>): Promise<T | null> {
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
