import type { Cells } from '../../core/cells.ts';
import type { Diagnostic } from '../../core/diagnostic.ts';
import type { Control, Input } from '../../core/input.ts';
import { hasStopped, type Machine, type Standing, type Status } from '../../core/machine.ts';
import type { Screen } from '../../core/screen.ts';
import type { Note } from '../../core/sound.ts';
import { Opaque, type Snapshot } from '../../core/state.ts';
import type { Board } from '../../machines/cartridge/board/board.ts';
import type { CartridgeMachine } from '../../machines/cartridge/machine.ts';
import type { CartridgeGlobals } from './globals.ts';
import { copyHeap, type HeapCopy, Uncopyable } from './heap.ts';
import type { Script } from './script.ts';

/** One evaluation of a user's module, and the game that it started. */
export interface Instance {
  readonly globals: CartridgeGlobals;
  readonly machine: CartridgeMachine;
}

/** The latest input, with all before it. Snapshots share their common past. */
interface History {
  readonly at: number;
  readonly input: Input;
  readonly before: History | null;
}

interface Saved {
  readonly create: () => Instance;
  readonly instance: Instance;
  readonly restore: HeapCopy['restore'] | undefined;
  readonly history: History | null;
  readonly now: number;
  readonly status: Status;
}

const MAX_SCORE = 999_999_999;

/** The machine whose state each instance holds at present. */
const owners = new WeakMap<Instance, ScriptMachine>();

/**
 * A user's cartridge, which rewinds however its state is kept. A snapshot can only be put back into
 * the objects that it was taken from, so machines that share a snapshot take turns to own its
 * instance. State that cannot be put back is reached by running the game again from its start.
 */
export class ScriptMachine implements Machine {
  readonly ticksPerSecond: number;
  readonly controls: readonly Control[];
  readonly instructions = null;
  readonly #entry: string;
  readonly #words: readonly string[];
  /** This function holds the seed, so it is part of a snapshot. */
  #create: () => Instance;
  #instance: Instance;
  #history: History | null = null;
  /** This machine's state, while another machine owns the instance. */
  #parked: Snapshot | null = null;
  #running = false;
  #pixels: Screen['pixels'] | undefined;
  #warning: Diagnostic | undefined;

  constructor(create: () => Instance, { entry, code }: Script) {
    this.#create = create;
    this.#entry = entry;
    this.#words = [...new Set(code.match(/[\p{L}_$][\p{L}\d_$]*/gu))];
    this.#instance = create();
    owners.set(this.#instance, this);
    this.ticksPerSecond = this.#instance.machine.ticksPerSecond;
    this.controls = this.#instance.machine.controls.map(({ label, repeat, ...control }) => ({
      ...control,
      label: label && String(label),
      repeat: repeat && String(repeat),
    }));
  }

  get now(): number {
    return (this.#parked ? savedIn(this.#parked) : this.#instance.machine).now;
  }

  get status(): Status {
    return (this.#parked ? savedIn(this.#parked) : this.#instance.machine).status;
  }

  get output(): string {
    return this.#enter().output;
  }

  get diagnostics(): readonly Diagnostic[] {
    const { diagnostics } = this.#enter();
    return this.#warning ? [this.#warning, ...diagnostics] : diagnostics;
  }

  /** Hosts store these numbers, so they are rounded to integers. */
  get standing(): Standing | null {
    const standing = this.#enter().standing;
    if (!standing) return null;
    const {
      phase = 'playing',
      score,
      best,
      message = '',
      game,
      startLabel,
      resumeWith,
      awaitsPress,
    } = standing;
    const whole = (value: number): number => Math.min(Math.floor(value) || 0, MAX_SCORE);
    return {
      phase: String(phase) as Standing['phase'],
      score: whole(score),
      best: Math.max(0, whole(best)),
      message: String(message).slice(0, 200),
      ...(game !== undefined && { game: whole(game) }),
      ...(startLabel && { startLabel: String(startLabel).slice(0, 30) }),
      ...(resumeWith && { resumeWith: String(resumeWith).slice(0, 100) }),
      ...(awaitsPress && { awaitsPress: true }),
    };
  }

  run(until: number): void {
    this.#drive((machine) => machine.run(until));
  }

  input(input: Input): void {
    this.#drive((machine) => {
      this.#history = { at: machine.now, input, before: this.#history };
      machine.input(input);
    });
  }

  /** Do not keep the result: the instance may change. During a pass this must not reset the watchdog. */
  get board(): Board {
    return (this.#running ? this.#instance.machine : this.#enter()).board;
  }

  /** Its pixels are a copy, since the instance may next be another machine's. */
  screen(): Screen {
    const screen = this.#enter().screen();
    this.#pixels ??= screen.pixels.slice();
    this.#pixels.set(screen.pixels);
    return { ...screen, pixels: this.#pixels };
  }

  cells(): Cells | null {
    return this.#enter().cells();
  }

  notes(since: number): Note[] {
    return this.#enter().notes(since);
  }

  save(): Snapshot {
    if (this.#parked) return this.#parked;
    const copy = this.#copy();
    const saved: Saved = {
      create: this.#create,
      instance: this.#instance,
      restore: copy?.restore,
      history: this.#history,
      now: this.now,
      status: this.status,
    };
    return { saved: new Opaque(saved, copy?.weight ?? 0), bytes: { ...copy?.bytes } };
  }

  restore(snapshot: Snapshot): void {
    const saved = savedIn(snapshot);
    if (owners.get(this.#instance) === this) owners.delete(this.#instance);
    this.#parked = null;
    this.#create = saved.create;
    this.#history = saved.history;
    const putBack = this.#putBack(saved, Object.values(snapshot.bytes as Uint8Array[]));
    this.#instance = putBack ? saved.instance : this.#runAgain(saved);
    owners.set(this.#instance, this);
  }

  #enter(): CartridgeMachine {
    if (this.#parked) this.restore(this.#parked);
    this.#instance.globals.enter();
    return this.#instance.machine;
  }

  #drive(work: (machine: CartridgeMachine) => void): void {
    const machine = this.#enter();
    this.#running = true;
    try {
      work(machine);
    } finally {
      this.#running = false;
    }
  }

  #putBack({ instance, restore }: Saved, bytes: readonly Uint8Array[]): boolean {
    if (!restore) return false;
    const owner = owners.get(instance);
    if (owner) {
      if (owner.#running) return false;
      owner.#parked = owner.save();
      owners.delete(instance);
    }
    try {
      restore(bytes);
      return true;
    } catch {
      // Something has been frozen since it was saved.
      return false;
    }
  }

  #copy(): HeapCopy | undefined {
    try {
      return copyHeap(this.#instance, this.#words);
    } catch (error) {
      const cause = error instanceof Uncopyable ? error.message : 'a field cannot be read';
      this.#warning ??= {
        severity: 'warning',
        message: `Rewind will be slow, since ${cause}: it has to play the game again from the start.`,
        remedy: 'Keep state in variables, objects, arrays, Maps, Sets and arrow functions.',
        file: this.#entry,
      };
      return undefined;
    }
  }

  #runAgain(saved: Saved): Instance {
    const inputs: History[] = [];
    for (let each = saved.history; each; each = each.before) inputs.push(each);
    const instance = saved.create();
    for (const { at, input } of inputs.reverse()) {
      instance.machine.run(at);
      instance.globals.enter();
      instance.machine.input(input);
      instance.globals.enter();
    }
    instance.machine.run(saved.now + (hasStopped(saved) ? 1 : 0));
    return instance;
  }
}

function savedIn(snapshot: Snapshot): Saved {
  return (snapshot.saved as Opaque<Saved>).content;
}
