/**
 * This folder runs bare-metal images on a Raspberry Pi. `a64` and `a32` are the CPUs, `board` wires
 * them to the peripherals, and `execution.ts` runs the two. `detect` finds the settings by trial
 * runs, `elf` and `debug` serve the debugger, and `explain` words the faults.
 */
import type { Diagnostic } from '../../core/diagnostic.ts';
import type { Control, Input } from '../../core/input.ts';
import { hasStopped, type Machine, NEVER, type Status } from '../../core/machine.ts';
import type { Screen } from '../../core/screen.ts';
import type { Note } from '../../core/sound.ts';
import { restoreState, type Snapshot, saveState } from '../../core/state.ts';
import { type AccessWatcher, Watchers } from '../../core/watchers.ts';
import { TYPED_KEYS } from '../../devices/input/keyboard.ts';
import { VideoOutput } from '../../devices/pi/video-output.ts';
import type { Hook, Range } from '../../engine/index.ts';
import type { RaspberryPiBoard } from './board/board.ts';
import { controlsOf } from './board/controls.ts';
import type { PiWiring } from './board/wiring.ts';
import type { PiCpu } from './cpu.ts';
import { ListeningDetector } from './detect/listening.ts';
import { applyEdit } from './edit.ts';
import { type ExecutionOptions, PiExecution } from './execution.ts';
import { explainLimit } from './explain/stop.ts';
import type { PiImage } from './image.ts';

/** What `PiMachine.watch` takes. Any handler may return true to ask for a pause. */
export interface PiWatcher extends AccessWatcher {
  /** `from` is the instruction that faulted, or that the interrupt came before. */
  trap?(from?: number): unknown;
  /** The instruction at this address has just put the CPU to sleep. */
  slept?(address: number): unknown;
  /** Whether the watcher can miss accesses to this address, so that a polling loop may be skipped. */
  hasNoEffect?(address: number): boolean;
}

const EVERYWHERE = [{ start: 0, end: 2 ** 32 }];
/** Keys are dropped once this many wait on the serial line, so that none acts long after. */
const MOST_WAITING_KEYS = 16;

/** An image on a Raspberry Pi. An instruction takes one tick. */
export class PiMachine implements Machine {
  readonly ticksPerSecond: number;
  readonly controls: readonly Control[];
  readonly standing = null;
  readonly instructionsPerKeyframe = 40_000_000;
  readonly historyBytes = 160e6;
  readonly serialConsole = true;
  readonly image: PiImage;
  readonly wiring: PiWiring;
  readonly execution: PiExecution;
  readonly #output: VideoOutput;
  #watchers = new Watchers<PiWatcher>();
  /** A watcher has asked `run` to return. */
  #paused = false;

  constructor(image: PiImage, wiring: PiWiring, seed: number, options: ExecutionOptions = {}) {
    this.image = image;
    this.wiring = wiring;
    this.ticksPerSecond = wiring.speed * 1e6;
    this.controls = controlsOf(wiring);
    this.execution = new PiExecution(image, wiring, seed, options);
    const { redIsLow, monitor } = wiring;
    this.#output = new VideoOutput(this.board.video, this.cpu.engine.ram, redIsLow, monitor);
    this.#remap();
  }

  get cpu(): PiCpu {
    return this.execution.cpu;
  }

  get board(): RaspberryPiBoard {
    return this.execution.board;
  }

  get now(): number {
    return this.execution.now;
  }

  get status(): Status {
    return this.execution.status;
  }

  get instructions(): number {
    return this.execution.instructions;
  }

  /** Whether a watcher wants every instruction reported. */
  get isSingleStepped(): boolean {
    return this.#watchers.everywhere;
  }

  get isTooLargeToReuse(): boolean {
    return this.cpu.engine.isTooLargeToReuse;
  }

  /** A runaway pointer can touch all of RAM, and every thread would then need that much. */
  get canSendSnapshots(): boolean {
    return !this.isTooLargeToReuse;
  }

  get output(): string {
    return this.board.serial.terminal.text;
  }

  get unreadBytes(): number {
    return this.board.serial.waiting;
  }

  get diagnostics(): readonly Diagnostic[] {
    return this.execution.log.diagnostics;
  }

  run(until: number): void {
    this.cpu.engine.refuseIfDisposed();
    const { execution } = this;
    this.#paused = false;
    while (execution.ticks < until && !hasStopped(execution) && !this.#paused) {
      const { pc } = this.cpu.engine;
      if (execution.takeEvents()) this.#tell((watcher) => watcher.trap?.(pc));
      else if (hasStopped(execution)) break;
      else if (this.#watchers.list.length === 0) execution.advance(until);
      else this.#advanceWatched(until);
    }
  }

  input(input: Input): void {
    this.cpu.engine.refuseIfDisposed();
    if (hasStopped(this)) return;
    const { header, serial } = this.board;
    if (input.type === 'text') serial.type(input.text.replace(/\r?\n/g, this.wiring.enter));
    else if (input.type === 'edit') applyEdit(input, this.cpu);
    else if (input.type === 'cancel') header.cancelKeys();
    else if (input.type === 'press' || input.type === 'release') {
      this.#setControl(input.control, input.type === 'press');
    }
  }

  detectListening(): () => boolean {
    const detector = new ListeningDetector(this);
    return () => detector.check();
  }

  screen(): Screen | null {
    return this.#output.screen();
  }

  /** A dot's colour, counted row by row, without bringing the whole picture up to date. */
  colourOf(dot: number): number {
    return this.#output.colourOf(dot);
  }

  notes(since: number): Note[] {
    return this.board.notes.since(since);
  }

  explainLimit(): Diagnostic {
    return explainLimit(this.execution.state);
  }

  save(): Snapshot {
    this.cpu.engine.refuseIfDisposed();
    return saveState(this.execution);
  }

  takeSavedWrites(): Range[] {
    return this.cpu.engine.ram.takeSaved();
  }

  restore(snapshot: Snapshot): void {
    this.cpu.engine.refuseIfDisposed();
    restoreState(this.execution, snapshot);
    this.execution.restored();
  }

  dispose(): void {
    this.cpu.engine.dispose();
  }

  /** Adds a watcher, and gives the function that takes it away. A handler may do either. */
  watch(watcher: PiWatcher): () => void {
    const change = (list: readonly PiWatcher[]): void => {
      this.#watchers = new Watchers(list);
      this.#remap();
    };
    change([...this.#watchers.list, watcher]);
    return () => change(this.#watchers.list.filter((each) => each !== watcher));
  }

  #setControl(name: string, down: boolean): void {
    const { pad, buttons, enter } = this.wiring;
    const { header, serial } = this.board;
    if (pad || buttons.length > 0) {
      const index = this.controls.findIndex((control) => control.name === name);
      if (index >= 0) header.setKey(index, down);
      return;
    }
    const key = TYPED_KEYS.find((each) => each.name === name);
    const isRepeat = serial.heldKey === name;
    if (down || isRepeat) serial.heldKey = down ? name : '';
    if (!key || !down || serial.waiting >= (isRepeat ? 1 : MOST_WAITING_KEYS)) return;
    serial.type(name === 'enter' ? enter : String.fromCharCode(key.code));
  }

  /** Advances by one instruction if that one is watched, or else up to the next that is. */
  #advanceWatched(until: number): void {
    const { execution } = this;
    const watchers = this.#watchers;
    const { engine } = this.cpu;
    const [{ pc }, { asleep }] = [engine, execution];
    const isWatched = !asleep && (watchers.everywhere || watchers.stops.has(pc));
    this.#paused ||= isWatched && watchers.at('before', pc);
    if (this.#paused) return;
    const trapped = execution.advance(until, isWatched ? 1 : NEVER);
    if (isWatched) this.#pauseIf(watchers.at('step', pc));
    if (trapped) this.#tell((watcher) => watcher.trap?.(execution.trappedAt));
    if (!asleep && execution.asleep) this.#tell((watcher) => watcher.slept?.(engine.pc - 4));
  }

  #tell(event: (watcher: PiWatcher) => unknown): void {
    this.#pauseIf(this.#watchers.ask(event));
  }

  #pauseIf(verdict: unknown): void {
    if (verdict !== true) return;
    this.#paused = true;
    this.cpu.engine.endBurst();
  }

  #remap(): void {
    const relay = (watcher: PiWatcher, access: 'load' | 'store'): Hook['load'] =>
      watcher[access] && ((...seen) => this.#pauseIf(watcher[access]?.(...seen)));
    const watched = this.#watchers.list
      .filter(({ load, store }) => load || store)
      .flatMap((watcher) =>
        (watcher.ranges ?? EVERYWHERE).map(({ start, end }) => ({
          start,
          end,
          load: relay(watcher, 'load'),
          store: relay(watcher, 'store'),
          hasNoEffect: watcher.hasNoEffect,
        })),
      );
    this.cpu.engine.memory.setHooks([...this.execution.hooks(), ...watched]);
    this.cpu.engine.setStops(this.#watchers.stops);
    this.cpu.engine.endBurst();
  }
}
