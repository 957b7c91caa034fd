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
import { Observers } from './observers.ts';
import type { MachineOptions } from './options.ts';
import { V0 } from './registers.ts';
import { servicesOf, syscall } from './system/calls.ts';
import type { SyscallContext } from './system/context.ts';
import { floodAdvice } from './system/output.ts';
import { predictSyscall } from './system/predict.ts';
import { READ_CHARACTER, READ_FROM_FILE } from './system/services.ts';
import { startUp } from './system/start-up.ts';
import { System } from './system/system.ts';
import type { MipsWatcher } from './watcher.ts';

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
  readonly #observers: Observers;
  /** The board's alarm, as it stood when the burst under way was planned. */
  #plannedAlarm = NEVER;

  constructor(image: MipsImage, options: MachineOptions) {
    this.#image = image;
    this.#options = options;
    this.ticksPerSecond = options.clock;
    const isWatched = (service: number): boolean => this.#observers.watchesCall(service);
    this.execution = new MipsExecution(image, options, {
      run: () => this.#syscall(),
      print: (text) => this.#print(text),
      predict: (_name, _operands, state) => predictSyscall(this.#caller, state, isWatched),
    });
    this.#observers = new Observers(this.execution, () => this.#remap());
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
      const onFinding = ({ diagnostic }: Finding): void => this.#observers.logFinding(diagnostic);
      this.checker = new Checker(this, { ...checks, onFinding });
      this.#observers.check(this.checker);
    }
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

  get idleUntil(): number {
    return this.execution.idleUntil;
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
    const observers = this.#observers;
    observers.paused = false;
    while (execution.ticks < until && !hasStopped(execution) && !observers.paused) {
      this.#plannedAlarm = board?.alarmAt ?? NEVER;
      const next = Math.min(until, this.#plannedAlarm);
      if (next <= execution.ticks) board?.alarm?.();
      else if (observers.needSteps) observers.step(next);
      else execution.advance(next);
    }
  }

  input(input: Input): void {
    this.execution.engine.refuseIfDisposed();
    if (hasStopped(this)) return;
    this.#observers.input(input);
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
    this.#observers.dispose();
    this.execution.dispose();
  }

  /** Adds a watcher, and gives the function that takes it away. Do neither during a run. */
  watch(watcher: MipsWatcher): () => void {
    return this.#observers.watch(watcher);
  }

  /** Adds a checker that is no part of the state, and gives the function that ends it. */
  check(checker: Checker): () => void {
    return this.#observers.check(checker);
  }

  explainLimit(): Diagnostic {
    const before = this.save();
    const { trace, polled } = this.#observers.suspendDuring(() => traceAhead(this));
    this.restore(before);
    const { address, advice } = explainLoop(this.execution.programState, trace, polled);
    return diagnose(this.#image, address, advice, 'info');
  }

  #syscall(): void {
    this.#observers.beforeSyscall(this.cpu.registers[V0]);
    syscall(this.#caller);
  }

  #remap(): void {
    const mapped = (this.board?.hooks() ?? []).map((hook) =>
      relay(hook, hook, () => {
        if ((this.board?.alarmAt ?? NEVER) < this.#plannedAlarm) this.cpu.endBurst();
      }),
    );
    this.execution.remap([...mapped, ...this.#observers.hooks()], this.#observers.stops);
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
