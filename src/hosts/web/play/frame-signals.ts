import { batch, computed, signal } from '@preact/signals';
import type { Diagnostic } from '../../../core/diagnostic.ts';
import { hasStopped, type Standing, type Status } from '../../../core/machine.ts';
import type { Screen } from '../../../core/screen.ts';
import type { SettingInForce } from '../../../core/settings.ts';
import { CONSOLE_CHARACTERS, type Frame } from '../../playback/frame.ts';
import { isInPlay } from '../../playback/prompts.ts';
import type { Failed, Started } from '../worker.ts';

/** The latest from a running program, as signals that change only when there is something new. */
export class FrameSignals {
  readonly started = signal<Started | null>(null);
  readonly settings = signal<readonly SettingInForce[]>([]);
  readonly screen = signal<Screen | null>(null);
  readonly status = signal<Status>('running');
  readonly standing = signal<Standing | null>(null);
  /** The machine's, or the reasons why it did not start. */
  readonly diagnostics = signal<readonly Diagnostic[]>([]);
  readonly output = signal('');
  readonly timeMs = signal(0);
  readonly endMs = signal(0);
  readonly seeking = signal(false);
  readonly halted = signal(false);
  readonly watching = signal(false);
  readonly rewound = signal(false);

  readonly inPast = computed(() => this.timeMs.value < this.endMs.value);
  readonly hasScreen = computed(() => this.screen.value !== null);
  readonly stopped = computed(() => hasStopped({ status: this.status.value }));
  /** Whether there is play that a pause would protect. */
  readonly inPlay = computed(
    () =>
      this.hasScreen.value &&
      isInPlay({ status: this.status.value, standing: this.standing.value }),
  );

  begin(result: Started | Failed): void {
    batch(() => {
      this.output.value = '';
      this.screen.value = null;
      this.standing.value = null;
      this.settings.value = result.settings;
      this.started.value = 'failure' in result ? null : result;
      if ('failure' in result) this.diagnostics.value = result.failure;
      else this.show(result.frame);
    });
  }

  show(frame: Frame): void {
    const { screen, standing, diagnostics } = frame;
    batch(() => {
      if (screen) this.screen.value = screen;
      if (frame.outputAnew) this.output.value = '';
      this.print(frame.output);
      if (!same(standing, this.standing.value)) this.standing.value = standing;
      if (!same(diagnostics, this.diagnostics.value)) this.diagnostics.value = diagnostics;
      this.status.value = frame.status;
      this.timeMs.value = frame.timeMs;
      this.endMs.value = frame.endMs;
      this.seeking.value = frame.seeking;
      this.halted.value = frame.halted;
      this.watching.value = frame.watching;
      this.rewound.value = frame.rewound;
    });
  }

  print(text: string): void {
    if (text) this.output.value = (this.output.value + text).slice(-CONSOLE_CHARACTERS);
  }
}

function same(a: unknown, b: unknown): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
