import { batch, computed, signal } from '@preact/signals';
import type { Remote } from 'comlink';
import type { Diagnostic } from '../../../core/diagnostic.ts';
import type { Control } from '../../../core/input.ts';
import { hasStopped, type Standing, type Status } from '../../../core/machine.ts';
import type { Screen } from '../../../core/screen.ts';
import type { Choices, SettingValues } from '../../../core/settings.ts';
import type { Source } from '../../../load/source.ts';
import { Pacer } from '../../pace.ts';
import { freshSeed, parseSeed } from '../../seed.ts';
import type { Frame } from '../../session.ts';
import { muted, rememberedChoices } from '../preferences.ts';
import { gameLink } from '../route.ts';
import { eachFrame, openSlots } from '../slots.ts';
import { bestScores, saveBest } from '../store.ts';
import type { Slot, Started } from '../worker.ts';
import { Synth } from './synth.ts';

/** A program, and how the command line or the address asked for it. */
export interface Cassette {
  readonly name: string;
  readonly source: Source;
  readonly choices: Choices;
  readonly seed?: string;
  /** It has an address, which follows its settings. */
  readonly linked?: boolean;
}

/** The most time that is kept for a worker that has fallen behind. */
const MAX_OWED_MS = 250;

/** The page's side of one running program: it keeps time, passes input on and holds the news. */
export class Cabinet {
  readonly started = signal<Started | null>(null);
  readonly screen = signal<Screen | null>(null);
  readonly status = signal<Status>('running');
  readonly standing = signal<Standing | null>(null);
  /** The machine's, or the reasons why it did not start. */
  readonly diagnostics = signal<readonly Diagnostic[]>([]);
  readonly output = signal('');
  readonly paused = signal(false);
  readonly choices = signal<Choices>({});
  readonly stopped = computed(() => hasStopped({ status: this.status.value }));
  /** Whether there is play that a pause would protect. */
  readonly inPlay = computed(
    () =>
      this.screen.value !== null &&
      !this.stopped.value &&
      (this.standing.value?.phase ?? 'playing') === 'playing',
  );
  readonly synth = new Synth();
  readonly cassette: Cassette;
  readonly #slots = openSlots();
  readonly #stopFrames = eachFrame(() => void this.#nextFrame());
  readonly #pacer = new Pacer(performance.now());
  /** What each key, finger or pad button is holding down. */
  readonly #holders = new Map<string, string>();
  #slot: Remote<Slot> | undefined;
  #owedMs = 0;
  #waiting = false;

  constructor(cassette: Cassette) {
    this.cassette = cassette;
    this.choices.value = { ...rememberedChoices(cassette.name).value, ...cassette.choices };
    void this.restart();
  }

  get controls(): readonly Control[] {
    return this.started.value?.controls ?? [];
  }

  async restart({ paused = false } = {}): Promise<void> {
    const { name, source, seed } = this.cassette;
    this.#slot ??= await new this.#slots.Slot(source);
    let result: Awaited<ReturnType<Slot['start']>>;
    try {
      result = await this.#slot.start({
        name,
        choices: this.choices.value,
        seed: seed === undefined ? freshSeed() : parseSeed(seed),
        bestScores: bestScores.value,
      });
    } catch (error) {
      result = { failure: [{ severity: 'error', message: (error as Error).message }] };
    }
    this.#holders.clear();
    this.#takeTime();
    this.synth.hush();
    batch(() => {
      this.output.value = '';
      this.screen.value = null;
      this.started.value = 'failure' in result ? null : result;
      if ('failure' in result) this.diagnostics.value = result.failure;
      else this.#show(result.frame);
      this.paused.value = paused && this.inPlay.value;
    });
  }

  /** Starts again, and goes straight past a title screen. */
  async retry(): Promise<void> {
    await this.restart();
    if (this.standing.value?.phase === 'title') this.tap('start');
  }

  /** Changes settings, or with null goes back to the defaults. The change is remembered. */
  choose(change: SettingValues | null, options: { paused?: boolean } = {}): Promise<void> {
    const { name, seed, linked } = this.cassette;
    const remembered = rememberedChoices(name);
    remembered.value = change ? { ...remembered.value, ...change } : {};
    this.choices.value = change ? { ...this.choices.value, ...change } : {};
    const query = { ...(this.choices.value as SettingValues), ...(seed && { seed }) };
    if (linked) history.replaceState(null, '', gameLink(name, query));
    return this.restart(options);
  }

  /** `holder` names the key, finger or pad button, since several may hold one control. */
  press(holder: string, control: string): void {
    if (this.paused.value) return;
    this.release(holder);
    this.#holders.set(holder, control);
    void this.#slot?.hold(this.#takeTime(), control, true);
  }

  release(holder: string): void {
    const control = this.#holders.get(holder);
    this.#holders.delete(holder);
    if (control === undefined || [...this.#holders.values()].includes(control)) return;
    void this.#slot?.hold(this.#takeTime(), control, false);
  }

  tap(control: string): void {
    this.press('tap', control);
    this.release('tap');
  }

  /** Lets go of everything, and pauses if a game is in play. */
  stepAway(): void {
    this.#holders.clear();
    void this.#slot?.letGo();
    if (this.inPlay.value) this.paused.value = true;
    this.synth.hush();
  }

  togglePause(): void {
    if (!this.paused.value) this.stepAway();
    else {
      this.#takeTime();
      this.paused.value = false;
    }
  }

  close(): void {
    this.#stopFrames();
    this.#slots.close();
    this.synth.close();
  }

  #keepTime(): void {
    const ms = this.#pacer.elapsed(performance.now());
    if (ms === null) this.stepAway();
    this.#owedMs = this.paused.value ? 0 : Math.min(MAX_OWED_MS, this.#owedMs + (ms ?? 0));
  }

  #takeTime(): number {
    this.#keepTime();
    const ms = this.#owedMs;
    this.#owedMs = 0;
    return ms;
  }

  async #nextFrame(): Promise<void> {
    this.#keepTime();
    if (this.#waiting || !this.started.value || this.paused.value || this.stopped.value) return;
    this.#waiting = true;
    const frame = await this.#slot?.frame(this.#takeTime());
    this.#waiting = false;
    if (frame) batch(() => this.#show(frame));
  }

  #show({ screen, status, standing, diagnostics, output, notes }: Frame): void {
    if (screen) this.screen.value = screen;
    this.status.value = status;
    this.output.value += output;
    if (!same(standing, this.standing.value)) this.standing.value = standing;
    if (!same(diagnostics, this.diagnostics.value)) this.diagnostics.value = diagnostics;
    if (standing && this.started.value) saveBest(this.started.value.scoreKey, standing.best);
    if (!muted.value) this.synth.play(notes);
  }
}

function same(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
