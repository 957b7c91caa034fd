import { expose } from 'comlink';
import { type Diagnostic, LoadError } from '../../core/diagnostic.ts';
import type { Control } from '../../core/input.ts';
import type { Program } from '../../core/program.ts';
import type { SettingInForce } from '../../core/settings.ts';
import { load } from '../../load/index.ts';
import type { Source } from '../../load/source.ts';
import { type Frame, type Launch, Session } from '../session.ts';

export interface Started {
  readonly title: string;
  readonly settings: readonly SettingInForce[];
  readonly controls: readonly Control[];
  readonly scoreKey: string;
  readonly frame: Frame;
}

/** One program in the worker, where nothing that it does can freeze the page. */
export class Slot {
  readonly #source: Source;
  #program: Promise<Program> | undefined;
  #session: Session | undefined;

  constructor(source: Source) {
    this.#source = source;
  }

  /** Starts a new run, or says why it cannot. */
  async start(launch: Launch): Promise<Started | { failure: readonly Diagnostic[] }> {
    try {
      this.#program ??= load(this.#source);
      const program = await this.#program;
      this.#session = new Session(program, launch);
      const { settings, controls, scoreKey } = this.#session;
      return { title: program.title, settings, controls, scoreKey, frame: this.#session.frame() };
    } catch (error) {
      this.#session = undefined;
      if (error instanceof LoadError) return { failure: error.diagnostics };
      return { failure: [{ severity: 'error', message: (error as Error).message }] };
    }
  }

  frame(afterMs: number): Frame | undefined {
    this.#session?.advance(afterMs);
    return this.#session?.frame();
  }

  /** Time passes first, so that a press lands at its own moment and not at the frame's start. */
  hold(afterMs: number, control: string, down: boolean): void {
    this.#session?.advance(afterMs);
    if (down) this.#session?.player.press(control);
    else this.#session?.player.release(control);
  }

  letGo(): void {
    this.#session?.player.letGo();
  }
}

expose(Slot);
