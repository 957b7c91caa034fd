import type { Input } from './input.ts';
import { type HostClock, KeyframeSpacing } from './keyframe-spacing.ts';
import { type Keyframe, Keyframes } from './keyframes.ts';
import { hasStopped, type Machine } from './machine.ts';
import type { Range } from './ranges.ts';

export interface TimedInput {
  readonly at: number;
  readonly input: Input;
}

/** All the input of a run, and the tick that the run went up to. */
export interface InputLog {
  readonly ticksPerSecond: number;
  readonly inputs: readonly TimedInput[];
  readonly end: number;
}

export interface TimelineOptions {
  /** The memory that keyframes may take. */
  readonly budgetBytes?: number;
  /** Lets keyframes be spaced by the time that running takes on this host. */
  readonly clock?: HostClock;
}

const KEYFRAME_BYTES = 40 * 1024 * 1024;
/** `mark` adds no keyframe within this many instructions of the last, to save memory. */
const MARK_INSTRUCTIONS = 50_000;
/** Within this of the present, keyframes are kept close, so that holding rewind is smooth. */
const NEAR_SECONDS = 3;
/** `markAhead` adds a keyframe once this share of the work before it has been done. */
const EARLY_PROGRESS = 0.75;
/** A run is cut this finely, so that a keyframe comes soon after it is due. */
const SLICES_PER_KEYFRAME = 8;

/**
 * A machine with its past: a log of its input, and keyframes. It reaches any moment by restoring a
 * keyframe and running on. In the past, running follows the log; a new input replaces the future.
 */
export class Timeline {
  readonly machine: Machine;
  /** Asked between the slices of a run, so that a debugger's watcher can end the run early. */
  isInterrupted: (() => boolean) | undefined;
  /** Called when the input after a tick is discarded. */
  onBranch: ((tick: number) => void) | undefined;
  /** Called as the machine is about to take an input, with its place in the log. */
  onInput: ((input: Input, index: number) => void) | undefined;
  readonly #log: TimedInput[];
  readonly #keyframes: Keyframes;
  readonly #spacing: KeyframeSpacing;
  /** A fork shares another timeline's log and keyframes, and must seek before it runs. */
  readonly #isFork: boolean;
  /** The first input of the log that the machine has not had, or -1 before a fork's first seek. */
  #next = 0;
  #end: number;
  /** Where the machine is known to stop for good, which a changed program may do early. */
  #stopsAt = Number.POSITIVE_INFINITY;
  /** A seek saves no keyframes until it is near its goal. */
  #noKeyframesUntil = 0;

  /** The machine is at its start. It replays an input log, and given a timeline this is its fork. */
  constructor(
    machine: Machine,
    inputLog?: InputLog | Timeline,
    { budgetBytes = machine.historyBytes ?? KEYFRAME_BYTES, clock }: TimelineOptions = {},
  ) {
    this.machine = machine;
    this.#spacing = new KeyframeSpacing(machine, clock);
    this.#isFork = inputLog instanceof Timeline;
    if (inputLog instanceof Timeline) {
      [this.#log, this.#keyframes] = [inputLog.#log, inputLog.#keyframes];
      [this.#next, this.#end] = [-1, Number.POSITIVE_INFINITY];
      return;
    }
    const ratio = inputLog ? machine.ticksPerSecond / inputLog.ticksPerSecond : 1;
    this.#log =
      inputLog?.inputs.map(({ at, input }) => ({ at: Math.floor(at * ratio), input })) ?? [];
    this.#end = Math.ceil((inputLog?.end ?? 0) * ratio);
    this.#keyframes = new Keyframes(budgetBytes, NEAR_SECONDS * machine.ticksPerSecond);
    this.#addKeyframe();
  }

  /**
   * The tick to pass to `run` or `seek` to get here. A machine that has stopped for good needs one
   * more.
   */
  get position(): number {
    return this.machine.now + (hasStopped(this.machine) ? 1 : 0);
  }

  /** The position of the present. */
  get end(): number {
    return Math.min(this.#end, this.#stopsAt);
  }

  get inPast(): boolean {
    return this.position < this.end;
  }

  get inputLog(): InputLog {
    const inputs = this.#log.filter(({ at }) => at < this.#end);
    return { ticksPerSecond: this.machine.ticksPerSecond, inputs, end: this.#end };
  }

  /** How many inputs of the log the machine has had. */
  get inputsTaken(): number {
    return this.#next;
  }

  get nextInputAt(): number {
    return this.#log[this.#next]?.at ?? Number.POSITIVE_INFINITY;
  }

  /**
   * The same run on another machine of the same program, for looking into it. A fork must begin
   * with a seek, takes no input, and is good until this timeline branches.
   */
  fork(machine: Machine): Timeline {
    return new Timeline(machine, this);
  }

  keyframeBefore(tick: number): Keyframe {
    return this.#keyframes.before(tick);
  }

  /** The RAM that is written between the two keyframes around a tick. It may include more. */
  writtenAround(tick: number): readonly Range[] {
    return this.#keyframes.writtenAround(tick);
  }

  /** Adds a keyframe, so that it is quick to come back to this moment. */
  mark(): void {
    const { now, instructions } = this.machine;
    const isPlain = !hasStopped(this.machine) && !(this.#log[this.#next - 1]?.at >= now);
    const since = (instructions ?? 0) - this.#keyframes.before(now).instructions;
    if (isPlain && since >= MARK_INSTRUCTIONS) this.#addKeyframe();
  }

  /** For a host with time to spare: adds a keyframe early, so that it does not hold up the next run. */
  markAhead(): void {
    if (this.#spacing.progress >= EARLY_PROGRESS && !this.inPast) this.mark();
  }

  run(until: number): void {
    this.#run(until, this.isInterrupted);
  }

  #run(until: number, isInterrupted: (() => boolean) | undefined): void {
    const { machine } = this;
    const { ticksPerSecond, instructionsPerKeyframe = Number.POSITIVE_INFINITY } = machine;
    const slice = Math.ceil(
      Math.min(ticksPerSecond, instructionsPerKeyframe / SLICES_PER_KEYFRAME),
    );
    while (machine.now < until && !hasStopped(machine) && !isInterrupted?.()) {
      this.takeDueInput();
      const stop = Math.min(until, this.nextInputAt, machine.now + slice);
      const { tick } = this.#keyframes.before(machine.now);
      this.#spacing.run(tick, () => machine.run(stop));
      if (machine.now < stop) break;
      if (this.#spacing.isDue) this.#addKeyframeAfter(tick);
    }
    this.#noteProgress();
  }

  input(input: Input): void {
    if (hasStopped(this.machine)) return;
    if (this.inPast) this.branch();
    this.takeDueInput();
    this.#log.push({ at: this.machine.now, input });
    this.takeDueInput();
    this.#noteProgress();
  }

  /** Goes to the state that a straight run up to `tick` gives. */
  seek(tick: number): void {
    // A debugger's stop ends play, and must not leave a seek short of its goal.
    this.#run(this.approach(tick), undefined);
  }

  /** The first half of a seek, for a host that runs the rest in slices. Returns where to run to. */
  approach(tick: number): number {
    const { machine } = this;
    const goal = Math.max(0, Math.min(tick, this.end));
    const keyframe = this.#keyframes.before(goal);
    const passed = this.position > goal || this.#log[this.#next - 1]?.at >= goal;
    if (passed || this.#next < 0 || keyframe.tick > machine.now) {
      machine.restore(this.#keyframes.snapshotBefore(goal));
      this.#next = keyframe.inputs;
      this.#spacing.restart(keyframe.tick);
    }
    const hasKeyframes = goal <= this.#keyframes.last.tick;
    this.#noKeyframesUntil = hasKeyframes ? goal - NEAR_SECONDS * machine.ticksPerSecond : 0;
    return goal;
  }

  /** Makes this moment the present. Whatever was held down then is released. */
  branch(): void {
    if (!this.inPast) return;
    this.onBranch?.(this.machine.now);
    this.#log.length = this.#next;
    this.#keyframes.dropAfter(this.machine.now);
    this.#end = this.position;
    this.#stopsAt = Number.POSITIVE_INFINITY;
    this.#noKeyframesUntil = 0;
    this.releaseAll();
  }

  /** Releases whatever the log leaves held down, for a player who never pressed it. */
  releaseAll(): void {
    const held = new Set<string>();
    for (const { input } of this.#log) {
      if (input.type === 'press') held.add(input.control);
      else if (input.type === 'release') held.delete(input.control);
    }
    for (const control of held) this.input({ type: 'release', control });
    this.input({ type: 'cancel' });
  }

  /** Gives the machine the input of this very tick, which a run would begin with. */
  takeDueInput(): void {
    while (this.#log[this.#next]?.at <= this.machine.now) {
      this.onInput?.(this.#log[this.#next].input, this.#next);
      this.machine.input(this.#log[this.#next++].input);
    }
  }

  #noteProgress(): void {
    this.#end = Math.max(this.#end, this.position);
    if (hasStopped(this.machine)) this.#stopsAt = this.position;
  }

  /** Adds a keyframe, unless the run has passed another since the one at this tick. */
  #addKeyframeAfter(tick: number): void {
    const { now } = this.machine;
    const isWanted = !this.#isFork && now >= this.#noKeyframesUntil;
    if (isWanted && this.#keyframes.before(now).tick === tick) this.#addKeyframe();
  }

  #addKeyframe(): void {
    const { machine } = this;
    const { now, instructions } = machine;
    const keyframe = { tick: now, instructions: instructions ?? 0, inputs: this.#next };
    this.#spacing.save(() =>
      this.#keyframes.add(keyframe, machine.save(), machine.takeSavedWrites?.()),
    );
  }
}
