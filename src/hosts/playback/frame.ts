import type { Diagnostic } from '../../core/diagnostic.ts';
import type { Machine, Standing, Status } from '../../core/machine.ts';
import { ScreenDiffer, type ScreenUpdate } from '../../core/screen-update.ts';
import type { Note } from '../../core/sound.ts';
import type { ConsoleDiffer } from './console-differ.ts';

interface Changes {
  /** The rows of the picture that differ from the last frame's, if any do. */
  readonly screen: ScreenUpdate | null;
  readonly notes: readonly Note[];
  /** What has been printed since the last frame or, with `outputAnew`, in its place. */
  readonly output: string;
  readonly outputAnew: boolean;
}

/** The facts about a run that the playback state machine acts on. */
export interface RunReport {
  /** It is less than `endMs` while the machine is in its past. */
  readonly timeMs: number;
  readonly endMs: number;
  readonly status: Status;
  /** Its `best` counts fair runs only, so a host can store it as it is. */
  readonly standing: Standing | null;
  readonly hasPicture: boolean;
  /** A seek is still on its way. */
  readonly seeking: boolean;
  /** A debugger has stopped the machine, which will not play until it is resumed. */
  readonly halted: boolean;
  /** This is a replay, which the player has not taken over. */
  readonly watching: boolean;
  /** The game under way was played with rewind, or with a debugger's edits. */
  readonly rewound: boolean;
}

/** What a host shows after some time has passed. It is plain data, to cross from a worker. */
export interface Frame extends Changes, RunReport {
  readonly diagnostics: readonly Diagnostic[];
}

export function reportOf(frame: Frame): RunReport {
  const { timeMs, endMs, status, standing, hasPicture, seeking, halted, watching, rewound } = frame;
  return { timeMs, endMs, status, standing, hasPicture, seeking, halted, watching, rewound };
}

/** The buffers that a worker can transfer with a frame, to save copying them. */
export function buffersOf({ screen }: Frame): ArrayBuffer[] {
  return screen ? [screen.pixels.buffer as ArrayBuffer] : [];
}

/** Finds what a machine has drawn, played and printed since it was last asked. */
export class FrameDiffer {
  readonly #machine: Machine;
  readonly #console: ConsoleDiffer;
  readonly #screen = new ScreenDiffer();
  #notesFrom = 0;

  constructor(machine: Machine, console: ConsoleDiffer) {
    this.#console = console;
    this.#machine = machine;
  }

  get hasPicture(): boolean {
    return this.#screen.hasSent;
  }

  /** After a seek, the notes on the way are not played. */
  jumped(): void {
    this.#notesFrom = this.#machine.now;
  }

  changes(): Changes {
    const machine = this.#machine;
    const notes = machine.notes(this.#notesFrom);
    // An input on this very tick may yet play a note, which is then heard in the next frame.
    this.#notesFrom = Math.max(machine.now, (notes.at(-1)?.at ?? -1) + 1, this.#notesFrom);
    const screen = machine.screen();
    return { screen: screen && this.#screen.update(screen), notes, ...this.#console.changes() };
  }
}
