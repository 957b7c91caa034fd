import { batch, computed, signal } from '@preact/signals';
import type { Diagnostic } from '../../../core/diagnostic.ts';
import { hasStopped, type Standing } from '../../../core/machine.ts';
import type { Screen } from '../../../core/screen.ts';
import { applyScreenUpdate } from '../../../core/screen-update.ts';
import type { SettingInForce } from '../../../core/settings.ts';
import type { AnsiScreen } from '../../playback/ansi.ts';
import { CONSOLE_CHARACTERS } from '../../playback/console-differ.ts';
import type { Update } from '../../playback/events.ts';
import type { Frame } from '../../playback/frame.ts';
import type { Started } from '../../playback/launch.ts';
import { startLabel, statusMessage } from '../../playback/prompts.ts';
import {
  INITIAL_STATE,
  isInPast,
  isInPlay,
  isPaused,
  needsClock,
  type PlaybackState,
} from '../../playback/state.ts';

/** More than a console shows at once. */
const FLOOD_CHARACTERS = 5000;

/** The playback state and the latest frame, as signals that change only when their part does. */
export class FrameSignals {
  /** It changes on every frame, so components read the signals that are derived from it. */
  readonly state = signal(INITIAL_STATE);
  readonly started = signal<Started | null>(null);
  readonly settings = signal<readonly SettingInForce[]>([]);
  readonly screen = signal<Screen | null>(null);
  readonly standing = signal<Standing | null>(null);
  /** The machine's diagnostics, or the reasons why it did not start. */
  readonly diagnostics = signal<readonly Diagnostic[]>([]);
  readonly #output = signal('');
  /** A serial console's text, with its escape codes carried out. It changes along with `output`. */
  serialScreen: AnsiScreen | null = null;
  #SerialScreen: typeof AnsiScreen | undefined;
  readonly #flooded = signal(false);

  readonly paused = computed(() => isPaused(this.state.value));
  readonly needsClock = computed(() => needsClock(this.state.value));
  readonly status = computed(() => this.state.value.report.status);
  readonly stopped = computed(() => hasStopped(this.state.value.report));
  readonly timeMs = computed(() => this.state.value.report.timeMs);
  readonly endMs = computed(() => this.state.value.report.endMs);
  readonly halted = computed(() => this.state.value.report.halted);
  readonly watching = computed(() => this.state.value.report.watching);
  readonly rewound = computed(() => this.state.value.report.rewound);
  readonly hasScreen = computed(() => this.screen.value !== null);
  readonly inPast = computed(() => isInPast(this.state.value));
  readonly inPlay = computed(() => isInPlay(this.state.value));
  readonly message = computed(() => statusMessage(this.state.value));
  readonly startLabel = computed(() => startLabel(this.state.value));
  /**
   * The console's text. During a flood it is only the end, since laying out all of it on every
   * frame stalls the page.
   */
  readonly output = computed(() =>
    this.#flooded.value && this.status.value === 'running' && !this.paused.value
      ? this.#output.value.slice(-FLOOD_CHARACTERS)
      : this.#output.value,
  );

  /** Fetches what a serial console needs, which no game does. It must come before that is shown. */
  async loadSerialScreen(): Promise<void> {
    this.#SerialScreen = (await import('../../playback/ansi.ts')).AnsiScreen;
  }

  show(state: PlaybackState, update: Update | undefined): void {
    batch(() => {
      this.state.value = state;
      if (update?.type === 'frame') this.#showFrame(update.frame);
      else if (update?.type === 'started') {
        this.#reset(update.started, update.started.settings);
        this.#showFrame(update.started.frame);
      } else if (update) {
        this.#reset(null, update.failed.settings);
        this.diagnostics.value = update.failed.failure;
      }
    });
  }

  #print(text: string): void {
    if (!text) return;
    this.serialScreen?.write(text);
    this.#output.value = (this.#output.value + text).slice(-CONSOLE_CHARACTERS);
  }

  #clearOutput(): void {
    const isSerial = this.started.value?.serialConsole;
    this.serialScreen = isSerial && this.#SerialScreen ? new this.#SerialScreen() : null;
    this.#output.value = '';
  }

  #reset(started: Started | null, settings: readonly SettingInForce[]): void {
    this.screen.value = null;
    this.standing.value = null;
    this.settings.value = settings;
    this.started.value = started;
    this.#clearOutput();
  }

  #showFrame({ screen, standing, diagnostics, output, outputAnew }: Frame): void {
    if (screen) this.screen.value = applyScreenUpdate(this.screen.value, screen);
    if (outputAnew) this.#clearOutput();
    this.#flooded.value = output.length > FLOOD_CHARACTERS;
    this.#print(output);
    if (!same(standing, this.standing.value)) this.standing.value = standing;
    if (!same(diagnostics, this.diagnostics.value)) this.diagnostics.value = diagnostics;
  }
}

function same(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
