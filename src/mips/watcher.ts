import type { Range } from './layout.ts';

/**
 * Looks on at a run and changes nothing in it: see `MipsMachine.watch`. A handler that returns
 * true makes `run` return early, with `now` at the next instruction.
 */
export interface Watcher {
  /** Where `load` and `store` look; everywhere if absent. Other addresses keep their speed. */
  readonly ranges?: readonly Range[];
  /** As a board's hooks are, these are called after the access, a system call's included. */
  load?(address: number, size: number, value: number): unknown;
  store?(address: number, size: number, value: number): unknown;
  /** Before a system call does its work. */
  syscall?(service: number): unknown;
  /**
   * The instructions that `before` and `step` hear of. If absent that is every one, which makes
   * the run some 30 times slower.
   */
  readonly stops?: ReadonlySet<number>;
  /** As an instruction is about to start. True holds it back, and the next `run` asks again. */
  before?(address: number): unknown;
  /** After an instruction, with its address. */
  step?(address: number): unknown;
  /** An exception or an interrupt has just entered the program's handler. */
  trap?(): unknown;
}

/** All who watch one machine. Each method says whether any of them wants a pause. */
export class Watchers {
  readonly list: readonly Watcher[];
  /** The instructions that any of them names. */
  readonly stops: ReadonlySet<number>;
  /** One of them hears of every instruction. */
  readonly everywhere: boolean;

  constructor(list: readonly Watcher[] = []) {
    const stepping = list.filter(({ before, step }) => before || step);
    const sets = stepping.flatMap(({ stops }) => stops ?? []);
    this.list = list;
    this.stops = sets.length === 1 ? sets[0] : new Set(sets.flatMap((set) => [...set]));
    this.everywhere = sets.length < stepping.length;
  }

  hears(event: keyof Watcher): boolean {
    return this.list.some((watcher) => watcher[event]);
  }

  at(event: 'before' | 'step', address: number): boolean {
    let pause = false;
    for (const watcher of this.list) {
      if (watcher.stops?.has(address) !== false && watcher[event]?.(address) === true) pause = true;
    }
    return pause;
  }

  tell(event: 'syscall' | 'trap', service = 0): boolean {
    let pause = false;
    for (const watcher of this.list) if (watcher[event]?.(service) === true) pause = true;
    return pause;
  }
}
