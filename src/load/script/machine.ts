import type { Cells } from '../../core/cells.ts';
import type { Diagnostic } from '../../core/diagnostic.ts';
import type { Control, Input } from '../../core/input.ts';
import { hasStopped, type Machine, type Standing, type Status } from '../../core/machine.ts';
import type { Screen } from '../../core/screen.ts';
import type { Note } from '../../core/sound.ts';
import { Opaque, type Snapshot } from '../../core/state.ts';
import { copyHeap, type HeapCopy, Uncopyable } from './heap.ts';
import type { World } from './world.ts';

/** One evaluation of a user's module, and the game that it started. */
export interface Instance {
  readonly world: World;
  readonly machine: Machine;
}

/** The latest input, with all before it. Snapshots share their common past. */
interface History {
  readonly at: number;
  readonly input: Input;
  readonly before: History | null;
}

interface Saved {
  readonly owner: ScriptMachine;
  readonly create: () => Instance;
  readonly instance: Instance;
  readonly restore: HeapCopy['restore'] | undefined;
  readonly history: History | null;
  /** The tick that a fresh run must go up to. */
  readonly position: number;
}

const MAX_SCORE = 999_999_999;

/**
 * A user's cartridge, which rewinds however its state is kept. A snapshot is put back in place
 * where that can be done. Otherwise, as into another machine, the game is run again from its start.
 */
export class ScriptMachine implements Machine {
  readonly ticksPerSecond: number;
  readonly controls: readonly Control[];
  readonly instructions = null;
  readonly #entry: string;
  /** It holds the seed, so it goes with a snapshot. */
  #create: () => Instance;
  #instance: Instance;
  #history: History | null = null;
  #warning: Diagnostic | undefined;

  constructor(create: () => Instance, entry: string) {
    this.#create = create;
    this.#entry = entry;
    this.#instance = create();
    this.ticksPerSecond = this.#instance.machine.ticksPerSecond;
    this.controls = this.#instance.machine.controls.map(({ label, repeat, ...control }) => ({
      ...control,
      label: label && String(label),
      repeat: repeat && String(repeat),
    }));
  }

  get now(): number {
    return this.#instance.machine.now;
  }

  get status(): Status {
    return this.#instance.machine.status;
  }

  get output(): string {
    return this.#instance.machine.output;
  }

  get diagnostics(): readonly Diagnostic[] {
    const { diagnostics } = this.#instance.machine;
    return this.#warning ? [this.#warning, ...diagnostics] : diagnostics;
  }

  /** Hosts store these numbers, so they are made whole. */
  get standing(): Standing | null {
    const standing = this.#enter().standing;
    if (!standing) return null;
    const { phase = 'playing', score, best, message = '' } = standing;
    const whole = (value: number): number => Math.min(Math.floor(value) || 0, MAX_SCORE);
    return {
      phase: String(phase) as Standing['phase'],
      score: whole(score),
      best: Math.max(0, whole(best)),
      message: String(message).slice(0, 200),
    };
  }

  run(until: number): void {
    this.#enter().run(until);
  }

  input(input: Input): void {
    this.#history = { at: this.now, input, before: this.#history };
    this.#enter().input(input);
  }

  screen(): Screen | null {
    return this.#instance.machine.screen();
  }

  cells(): Cells | null {
    return this.#enter().cells?.() ?? null;
  }

  notes(since: number): Note[] {
    return this.#instance.machine.notes(since);
  }

  save(): Snapshot {
    const copy = this.#copy();
    const saved: Saved = {
      owner: this,
      create: this.#create,
      instance: this.#instance,
      restore: copy?.restore,
      history: this.#history,
      position: this.now + (hasStopped(this) ? 1 : 0),
    };
    return { saved: new Opaque(saved, copy?.weight ?? 0), bytes: { ...copy?.bytes } };
  }

  restore(snapshot: Snapshot): void {
    const saved = (snapshot.saved as Opaque<Saved>).content;
    this.#create = saved.create;
    this.#history = saved.history;
    if (saved.owner !== this || !saved.restore) {
      this.#runAgain(saved);
      return;
    }
    try {
      saved.restore(Object.values(snapshot.bytes as Record<string, Uint8Array>));
      this.#instance = saved.instance;
    } catch {
      // Something has been frozen since it was saved.
      this.#runAgain(saved);
    }
  }

  #enter(): Machine {
    this.#instance.world.enter();
    return this.#instance.machine;
  }

  #copy(): HeapCopy | undefined {
    try {
      return copyHeap(this.#instance);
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

  #runAgain({ history, position }: Saved): void {
    const inputs: History[] = [];
    for (let each = history; each; each = each.before) inputs.push(each);
    this.#instance = this.#create();
    for (const { at, input } of inputs.reverse()) {
      this.run(at);
      this.#enter().input(input);
    }
    this.run(position);
  }
}
