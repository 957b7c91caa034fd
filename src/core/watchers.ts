import type { Range } from './ranges.ts';

/**
 * Observes a CPU without changing its run. A handler that returns true makes `run` return
 * early, with `now` at the next instruction.
 */
export interface CodeWatcher {
  /**
   * The instructions that `before` and `step` report. If absent that is every one, which makes
   * the run very much slower.
   */
  readonly stops?: ReadonlySet<number>;
  /** As an instruction is about to start. True pauses before it, and the next `run` asks again. */
  before?(address: number): unknown;
  /** After an instruction, with its address. */
  step?(address: number): unknown;
  /** An exception or an interrupt has just entered the program's handler. */
  trap?(): unknown;
}

/** Also observes loads and stores. Each is reported after the access. */
export interface AccessWatcher extends CodeWatcher {
  /** Where `load` and `store` look; everywhere if absent. Other addresses keep their speed. */
  readonly ranges?: readonly Range[];
  load?(address: number, size: number, value: number): unknown;
  store?(address: number, size: number, value: number): unknown;
}

/** All the watchers of one machine. `at` and `ask` say whether any of them wants a pause. */
export class Watchers<Watcher extends CodeWatcher> {
  readonly list: readonly Watcher[];
  /** The instructions that any of them names. */
  readonly stops: ReadonlySet<number>;
  /** One of them watches every instruction. */
  readonly everywhere: boolean;

  constructor(list: readonly Watcher[] = []) {
    const stepping = list.filter(({ before, step }) => before || step);
    const sets = stepping.flatMap(({ stops }) => stops ?? []);
    this.list = list;
    this.stops = sets.length === 1 ? sets[0] : new Set(sets.flatMap((set) => [...set]));
    this.everywhere = sets.length < stepping.length;
  }

  at(event: 'before' | 'step', address: number): boolean {
    let pause = false;
    for (const watcher of this.list) {
      if (watcher.stops?.has(address) !== false && watcher[event]?.(address) === true) pause = true;
    }
    return pause;
  }

  ask(tell: (watcher: Watcher) => unknown): boolean {
    let pause = false;
    for (const watcher of this.list) if (tell(watcher) === true) pause = true;
    return pause;
  }
}
