/**
 * This folder runs MIPS assembly as MARS, SPIM and similar simulators do. `detect` chooses the
 * dialect and settings, and `assembler` makes an image. `cpu` runs the table in `instructions` on
 * the engine, with the system calls in `system` and the displays and keys in `board`. `checks`,
 * `convention` and `explain` find and word mistakes, and `debug` and `editor` serve the workbench.
 */
import type { Cells } from '../../core/cells.ts';
import type { Diagnostic } from '../../core/diagnostic.ts';
import type { Control, Input } from '../../core/input.ts';
import { hasStopped, type Machine, NEVER, type Status } from '../../core/machine.ts';
import type { Range } from '../../core/ranges.ts';
import type { Screen } from '../../core/screen.ts';
import type { Note } from '../../core/sound.ts';
import { restoreState, type Snapshot, saveState } from '../../core/state.ts';
import { Watchers } from '../../core/watchers.ts';
import type { Effort } from '../../engine/index.ts';
import type { MipsBoard } from './board/board.ts';
import { relay } from './board/relay.ts';
import { Checker, type Finding } from './checks/checker.ts';
import type { MipsCpu } from './cpu/cpu.ts';
import type { MipsMemory } from './cpu/memory.ts';
import { applyEdit } from './edit.ts';
import { type Failure, MipsExecution } from './execution.ts';
import { diagnose } from './explain/program-state.ts';
import { explainLoop } from './explain/runaway.ts';
import { traceAhead } from './explain/trace.ts';
import type { MipsImage } from './image.ts';
import type { RegisterUse } from './instructions/usage.ts';
import { MachineBus } from './machine-bus.ts';
import type { MachineOptions } from './options.ts';
import { EXCEPTION_LEVEL, STATUS, V0 } from './registers.ts';
import { servicesOf, syscall } from './system/calls.ts';
import type { SyscallContext } from './system/context.ts';
import { floodAdvice } from './system/output.ts';
import { predictSyscall } from './system/predict.ts';
import { READ_CHARACTER, READ_FROM_FILE } from './system/services.ts';
import { startUp } from './system/start-up.ts';
import { System } from './system/system.ts';
import { type MipsWatcher, watchesCall } from './watcher.ts';

const EVERYWHERE = [{ start: 0, end: 2 ** 32 }];
const NO_CHECKERS: readonly Checker[] = [];

const isActive = (checker: Checker): boolean => checker.isActive;
const skipsWaits = (checker: Checker): boolean => checker.skipsWaits;

/** A MIPS program with its system calls and board. An instruction takes one tick. */
export class MipsMachine implements Machine {
  readonly ticksPerSecond: number;
  readonly standing = null;
  readonly instructionsPerKeyframe: number;
  private readonly execution: MipsExecution;
  private readonly system: System;
  readonly board: MipsBoard | null;
  readonly checker: Checker | null = null;
  readonly #image: MipsImage;
  readonly #options: MachineOptions;
  readonly #caller: SyscallContext;
  #watchers = new Watchers<MipsWatcher>();
  /** The machine's own checker, and any that were added. */
  #checkers: readonly Checker[] = [];
  /** A watcher has asked `run` to return. */
  #paused = false;
  /** The board's alarm, as it stood when the burst under way was planned. */
  #plannedAlarm = NEVER;
  /**
   * While a burst is judged, how many diagnostics its last instruction gave. Findings go before
   * those, so that their order does not depend on where bursts end.
   */
  #loggedByBurst = 0;

  constructor(image: MipsImage, options: MachineOptions) {
    this.#image = image;
    this.#options = options;
    this.ticksPerSecond = options.clock;
    const isWatched = (service: number): boolean =>
      this.#watchers.list.some((watcher) => watchesCall(watcher, service));
    this.execution = new MipsExecution(image, options, {
      run: () => this.#syscall(),
      print: (text) => this.#print(text),
      predict: (_name, _operands, state) => predictSyscall(this.#caller, state, isWatched),
    });
    this.system = new System(image, options, this);
    const { cpu, memory, execution, system } = this;
    const bus = new MachineBus(this, execution, {
      remap: () => this.#remap(),
      print: (text) => this.#print(text),
    });
    this.#caller = {
      cpu,
      memory,
      system,
      bus,
      dialect: image.dialect,
      services: servicesOf(image.dialect),
      outside: options.outside,
      use: { reads: 0, writes: 0 },
      exit: (status) => execution.exit(status),
      overLimit: (advice) => execution.stop('limit', cpu.pc, advice),
    };
    startUp(image, options.arguments ?? [], memory, cpu);
    this.board = options.board?.(bus) ?? null;
    this.#remap();
    const { checks } = options;
    this.instructionsPerKeyframe = checks && !checks.instructions ? 400_000 : 40_000_000;
    if (checks) {
      const onFinding = ({ diagnostic }: Finding): void =>
        execution.log.addBeforeLast(this.#loggedByBurst, diagnostic);
      this.checker = new Checker(this, { ...checks, onFinding });
      this.#checkers = [this.checker];
    }
    memory.observe((access, address) => {
      for (const each of this.#checkers) if (each.isActive) each.transferred(access, address);
    });
  }

  get image(): MipsImage {
    return this.#image;
  }

  get cpu(): MipsCpu {
    return this.execution.cpu;
  }

  get memory(): MipsMemory {
    return this.execution.memory;
  }

  get now(): number {
    return this.execution.ticks + this.cpu.elapsed;
  }

  get status(): Status {
    return this.execution.status;
  }

  get instructions(): number {
    return this.execution.instructions;
  }

  /** No instruction starts before this tick, unless text is typed. */
  get idleUntil(): number {
    return this.status === 'waiting' ? NEVER : this.execution.wakeAt;
  }

  /** The instruction count as MARS's `ic` gives it. */
  get fetches(): number {
    return this.execution.fetches;
  }

  /** How this machine has got through its instructions, re-runs included. It is no state. */
  get effort(): Effort {
    return this.execution.effort;
  }

  get selfModifying(): boolean {
    return this.#options.selfModifying ?? false;
  }

  get systemCallUse(): RegisterUse {
    return this.#caller.use;
  }

  get exitStatus(): number {
    return this.execution.exitStatus;
  }

  /** After a fault, what MARS would say. */
  get failure(): Failure | null {
    return this.execution.failure;
  }

  get diagnostics(): readonly Diagnostic[] {
    return this.execution.log.diagnostics;
  }

  get output(): string {
    return this.system.output.text;
  }

  get controls(): readonly Control[] {
    return this.board?.controls ?? [];
  }

  get pointer(): boolean {
    return this.board?.pointer ?? false;
  }

  run(until: number): void {
    this.execution.engine.refuseIfDisposed();
    const { execution, board } = this;
    this.#paused = false;
    while (execution.ticks < until && !hasStopped(execution) && !this.#paused) {
      this.#plannedAlarm = board?.alarmAt ?? NEVER;
      const next = Math.min(until, this.#plannedAlarm);
      if (next <= execution.ticks) board?.alarm?.();
      else if (this.#watchers.list.length > 0 || this.#checkers.some(isActive)) this.#step(next);
      else execution.advance(next);
    }
  }

  input(input: Input): void {
    this.execution.engine.refuseIfDisposed();
    if (hasStopped(this)) return;
    for (const checker of this.#checkers) checker.input(input);
    if (input.type === 'edit') {
      applyEdit(input, this.cpu, this.memory);
      return;
    }
    if (input.type === 'text') this.system.typed.add(input.text);
    else if (input.type === 'eof') this.system.typed.close();
    else {
      this.board?.input(input);
      return;
    }
    this.execution.status = 'running';
  }

  get wantsKey(): boolean {
    return this.status === 'waiting' && this.cpu.registers[V0] === READ_CHARACTER;
  }

  get wantsBytes(): boolean {
    return this.status === 'waiting' && this.cpu.registers[V0] === READ_FROM_FILE;
  }

  screen(): Screen | null {
    return this.board?.screen() ?? null;
  }

  cells(): Cells | null {
    return this.board?.cells?.() ?? null;
  }

  notes(since: number): Note[] {
    return this.system.notes.since(since);
  }

  opened(): string[] {
    return this.system.files.opened();
  }

  /** The files that the program has written, by their paths in its folder. */
  written(): Map<string, Uint8Array> {
    return this.system.files.written();
  }

  guessedWrites(): Map<string, string> {
    return this.system.files.guessedWrites();
  }

  save(): Snapshot {
    this.execution.engine.refuseIfDisposed();
    return saveState(this);
  }

  takeSavedWrites(): Range[] {
    return this.memory.takeSaved();
  }

  restore(snapshot: Snapshot): void {
    this.execution.engine.refuseIfDisposed();
    restoreState(this, snapshot);
    this.#remap();
  }

  dispose(): void {
    for (const checker of this.#checkers) checker.dispose();
    this.#checkers = [];
    this.execution.dispose();
  }

  /** Adds a watcher, and gives the function that takes it away. Do neither during a run. */
  watch(watcher: MipsWatcher): () => void {
    const change = (list: readonly MipsWatcher[]): void => {
      this.#watchers = new Watchers(list);
      this.#remap();
    };
    change([...this.#watchers.list, watcher]);
    return () => change(this.#watchers.list.filter((each) => each !== watcher));
  }

  /** Adds a checker that is no part of the state, and gives the function that ends it. */
  check(checker: Checker): () => void {
    this.#checkers = [...this.#checkers, checker];
    return () => {
      if (this.#checkers.includes(checker)) checker.dispose();
      this.#checkers = this.#checkers.filter((each) => each !== checker);
    };
  }

  explainLimit(): Diagnostic {
    const [before, watchers, checkers] = [this.save(), this.#watchers, this.#checkers];
    [this.#watchers, this.#checkers] = [new Watchers(), []];
    const { trace, polled } = traceAhead(this);
    [this.#watchers, this.#checkers] = [watchers, checkers];
    this.restore(before);
    const { address, advice } = explainLoop(this.execution.programState, trace, polled);
    return diagnose(this.#image, address, advice, 'info');
  }

  /** Advances by one instruction if that one is watched, or else up to the next that is. */
  #step(next: number): void {
    const { execution, cpu } = this;
    const watchers = this.#watchers;
    const { instructions } = execution;
    const { pc } = cpu;
    const starts = this.idleUntil <= execution.ticks && execution.pendingInterrupt === 0;
    const isWatched = starts && (watchers.everywhere || watchers.stops.has(pc));
    this.#paused = isWatched && watchers.at('before', pc);
    if (this.#paused) return;
    const checkers = starts ? this.#activeCheckers() : NO_CHECKERS;
    const maySkip = !isWatched && checkers.length > 0 && checkers.every(skipsWaits);
    if (maySkip && execution.skipIdleLoop(next, this.#isJudged)) return;
    let most = isWatched ? 1 : NEVER;
    for (const checker of checkers) most = Math.min(most, checker.plan());
    const logged = this.diagnostics.length;
    execution.advance(next, most);
    if (execution.instructions === instructions) return;
    this.#loggedByBurst = this.diagnostics.length - logged;
    for (const checker of checkers) checker.ran(execution.instructions - instructions);
    this.#loggedByBurst = 0;
    if (isWatched) this.#pauseIf(watchers.at('step', pc));
    const handling = (cpu.control[STATUS] & EXCEPTION_LEVEL) !== 0 && !hasStopped(execution);
    if (handling && cpu.pc === this.#image.layout.exceptionHandler) {
      this.#pauseIf(watchers.ask((watcher) => watcher.trap?.()));
    }
  }

  readonly #isJudged = (address: number): boolean =>
    this.#activeCheckers().every((checker) => checker.hasJudged(address));

  /** This is asked before every burst, so it makes no new list unless it must. */
  #activeCheckers(): readonly Checker[] {
    const checkers = this.#checkers;
    return checkers.every(isActive) ? checkers : checkers.filter(isActive);
  }

  #syscall(): void {
    const service = this.cpu.registers[V0];
    for (const watcher of this.#watchers.list) {
      if (watchesCall(watcher, service)) this.#pauseIf(watcher.syscall?.(service));
    }
    syscall(this.#caller);
  }

  #pauseIf(verdict: unknown): void {
    if (verdict !== true) return;
    this.#paused = true;
    this.cpu.endBurst();
  }

  #remap(): void {
    const watched = this.#watchers.list
      .filter(({ load, store }) => load || store)
      .flatMap((watcher) =>
        (watcher.ranges ?? EVERYWHERE).map((range) =>
          relay(range, watcher, (verdict) => this.#pauseIf(verdict)),
        ),
      );
    const mapped = (this.board?.hooks() ?? []).map((hook) =>
      relay(hook, hook, () => {
        if ((this.board?.alarmAt ?? NEVER) < this.#plannedAlarm) this.cpu.endBurst();
      }),
    );
    this.execution.remap([...mapped, ...watched], this.#watchers.stops);
  }

  #print(text: string): void {
    const { outside } = this.#options;
    if (outside) outside.write(1, text);
    else if (!hasStopped(this)) {
      const limit = this.system.output.add(text, this.now / this.ticksPerSecond);
      if (limit !== null) this.execution.stop('limit', this.cpu.pc, floodAdvice(limit));
    }
  }
}
