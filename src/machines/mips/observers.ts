import type { Diagnostic } from '../../core/diagnostic.ts';
import type { Input } from '../../core/input.ts';
import { hasStopped, NEVER } from '../../core/machine.ts';
import { Watchers } from '../../core/watchers.ts';
import type { Hook } from './board/board.ts';
import { relay } from './board/relay.ts';
import type { Checker } from './checks/checker.ts';
import type { MipsExecution } from './execution.ts';
import { EXCEPTION_LEVEL, STATUS } from './registers.ts';
import { type MipsWatcher, watchesCall } from './watcher.ts';

const EVERYWHERE = [{ start: 0, end: 2 ** 32 }];
const NO_CHECKERS: readonly Checker[] = [];

const isActive = (checker: Checker): boolean => checker.isActive;
const skipsWaits = (checker: Checker): boolean => checker.skipsWaits;

/**
 * A machine's watchers and checkers. It runs the program in steps short enough for them, and tells
 * them what happened. It is no part of the machine's state.
 */
export class Observers {
  /** A watcher has asked `run` to return. */
  paused = false;
  readonly #execution: MipsExecution;
  readonly #remap: () => void;
  #watchers = new Watchers<MipsWatcher>();
  /** The machine's own checker, and any that were added. */
  #checkers: readonly Checker[] = [];
  /**
   * While a burst is judged, how many diagnostics its last instruction gave. Findings go before
   * those, so that their order does not depend on where bursts end.
   */
  #loggedByBurst = 0;

  /** `remap` is called when `hooks` and `stops` have changed. */
  constructor(execution: MipsExecution, remap: () => void) {
    this.#execution = execution;
    this.#remap = remap;
    execution.memory.observe((access, address) => {
      for (const each of this.#checkers) if (each.isActive) each.transferred(access, address);
    });
  }

  /** Whether there is a watcher or an active checker, so that the program must run by `step`. */
  get needSteps(): boolean {
    return this.#watchers.list.length > 0 || this.#checkers.some(isActive);
  }

  /** The instructions that any watcher names. */
  get stops(): ReadonlySet<number> {
    return this.#watchers.stops;
  }

  /** The hooks that report loads and stores to the watchers. */
  hooks(): Hook[] {
    return this.#watchers.list
      .filter(({ load, store }) => load || store)
      .flatMap((watcher) =>
        (watcher.ranges ?? EVERYWHERE).map((range) =>
          relay(range, watcher, (verdict) => this.#pauseIf(verdict)),
        ),
      );
  }

  watch(watcher: MipsWatcher): () => void {
    const change = (list: readonly MipsWatcher[]): void => {
      this.#watchers = new Watchers(list);
      this.#remap();
    };
    change([...this.#watchers.list, watcher]);
    return () => change(this.#watchers.list.filter((each) => each !== watcher));
  }

  check(checker: Checker): () => void {
    this.#checkers = [...this.#checkers, checker];
    return () => {
      if (this.#checkers.includes(checker)) checker.dispose();
      this.#checkers = this.#checkers.filter((each) => each !== checker);
    };
  }

  /** Sets the present watchers and checkers aside during `action`. Remap afterwards. */
  suspendDuring<Result>(action: () => Result): Result {
    const [watchers, checkers] = [this.#watchers, this.#checkers];
    [this.#watchers, this.#checkers] = [new Watchers(), []];
    const result = action();
    [this.#watchers, this.#checkers] = [watchers, checkers];
    return result;
  }

  /** Advances by one instruction if that one is watched, or else up to the next that is. */
  step(next: number): void {
    const execution = this.#execution;
    const watchers = this.#watchers;
    const { cpu, log, instructions } = execution;
    const { pc } = cpu;
    const starts = execution.idleUntil <= execution.ticks && execution.pendingInterrupt === 0;
    const isWatched = starts && (watchers.everywhere || watchers.stops.has(pc));
    this.paused = isWatched && watchers.at('before', pc);
    if (this.paused) return;
    const checkers = starts ? this.#activeCheckers() : NO_CHECKERS;
    const maySkip = !isWatched && checkers.length > 0 && checkers.every(skipsWaits);
    if (maySkip && execution.skipIdleLoop(next, this.#isJudged)) return;
    let most = isWatched ? 1 : NEVER;
    for (const checker of checkers) most = Math.min(most, checker.plan());
    const logged = log.diagnostics.length;
    execution.advance(next, most);
    if (execution.instructions === instructions) return;
    this.#loggedByBurst = log.diagnostics.length - logged;
    for (const checker of checkers) checker.ran(execution.instructions - instructions);
    this.#loggedByBurst = 0;
    if (isWatched) this.#pauseIf(watchers.at('step', pc));
    const handling = (cpu.control[STATUS] & EXCEPTION_LEVEL) !== 0 && !hasStopped(execution);
    if (handling && cpu.pc === execution.programState.image.layout.exceptionHandler) {
      this.#pauseIf(watchers.ask((watcher) => watcher.trap?.()));
    }
  }

  logFinding(diagnostic: Diagnostic): void {
    this.#execution.log.addBeforeLast(this.#loggedByBurst, diagnostic);
  }

  input(input: Input): void {
    for (const checker of this.#checkers) checker.input(input);
  }

  watchesCall(service: number): boolean {
    return this.#watchers.list.some((watcher) => watchesCall(watcher, service));
  }

  beforeSyscall(service: number): void {
    for (const watcher of this.#watchers.list) {
      if (watchesCall(watcher, service)) this.#pauseIf(watcher.syscall?.(service));
    }
  }

  dispose(): void {
    for (const checker of this.#checkers) checker.dispose();
    this.#checkers = [];
  }

  readonly #isJudged = (address: number): boolean =>
    this.#activeCheckers().every((checker) => checker.hasJudged(address));

  /** This is asked before every burst, so it makes no new list unless it must. */
  #activeCheckers(): readonly Checker[] {
    const checkers = this.#checkers;
    return checkers.every(isActive) ? checkers : checkers.filter(isActive);
  }

  #pauseIf(verdict: unknown): void {
    if (verdict !== true) return;
    this.paused = true;
    this.#execution.cpu.endBurst();
  }
}
