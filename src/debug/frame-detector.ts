/**
 * Answers "has the program finished drawing this frame?", for the debugger and for grading alike.
 * It learns the program's frame signal on a replica and then watches for that alone, which is fast.
 */
import { msToTicks, NEVER } from '../core/machine.ts';
import { type FrameSignal, findSignal, signalOf } from './frame-signal.ts';
import { PictureChanges } from './picture-changes.ts';
import type { DebugTarget, TargetDisplay, Unwatch } from './target.ts';

// These lengths are multiples of the display's `quietTicks`.
/** The signal is learnt again if this many instructions pass without it. */
const FIRST_TIMEOUT = 5;
/** A poll in a tight loop ends a frame no more often than this. */
const POLL_GAP = 1 / 20;
/** With no other signal, a frame ends when the picture has stayed the same for this long. */
const UNCHANGED_LENGTH = 4;
/** If the picture never does, a frame ends after this long, or after `LONGEST_MS` if that is less. */
const MAX_FRAME_LENGTH = 250;

export const LONGEST_MS = 250;
/** How often a picture that is never half drawn is looked at. */
const SAMPLE_MS = 5;
/**
 * If this many frame gaps in a row turn out to be sleeps, the signal is learnt again: the program
 * has probably started to sleep between frames.
 */
const SLEEPS_IN_A_ROW = 3;

/** What has been learnt of a program. A fork that is given this state finds the same frames. */
export interface FrameDetectorState {
  readonly signal: FrameSignal | null;
  /** The instructions that may pass without a frame before the signal is learnt again. */
  readonly timeout: number;
  readonly sleeps: number;
  /** The tick at which `toFrameEnd` last finished. */
  readonly endedAt: number;
}

/** Lends a second machine of the same program, in any state. */
export type WithReplica = <Result>(job: (replica: DebugTarget) => Result) => Result;

export class FrameDetector {
  #state: { -readonly [Key in keyof FrameDetectorState]: FrameDetectorState[Key] };
  readonly #target: DebugTarget;
  readonly #display: TargetDisplay;
  readonly #withReplica: WithReplica;
  readonly #sleepTicks: number;
  /** The watch stays set between frames, because setting it has a cost. */
  #unwatch: Unwatch | undefined;
  /** Set while `toFrameEnd` is under way. */
  #isWanted: (() => boolean) | undefined;
  #isFound = false;
  /** The instruction count at the last frame's end, whether that was wanted or not. */
  #endInstructions = 0;
  /** The tick of the latest drawing, or null if none has come since the last frame's end. */
  #drewAt: number | null = null;
  #stillness: { changes: PictureChanges; startedAt: number } | undefined;

  /** A sleep that comes within `sleepTicks` is taken to be the signal, whatever comes before it. */
  constructor(target: DebugTarget, withReplica: WithReplica, sleepTicks = 0) {
    this.#target = target;
    this.#display = target.display as TargetDisplay;
    this.#withReplica = withReplica;
    this.#sleepTicks = sleepTicks;
    const signal = signalOf(this.#display);
    const timeout = FIRST_TIMEOUT * this.#display.quietTicks;
    this.#state = { signal, timeout, sleeps: 0, endedAt: -1 };
  }

  get state(): FrameDetectorState {
    return { ...this.#state };
  }

  set state(state: FrameDetectorState) {
    this.release();
    this.#state = { ...state };
  }

  /** The picture is known to be whole now. */
  get isBetweenFrames(): boolean {
    const { machine, idleUntil } = this.#target;
    const isAsleep = idleUntil > machine.now + this.#display.quietTicks;
    return isAsleep || machine.now === this.#state.endedAt || signalOf(this.#display) !== null;
  }

  /** Removes the watch, which would slow a plain run. */
  release(): void {
    this.#unwatch?.();
    this.#unwatch = undefined;
  }

  /**
   * Finishes at the first end of a frame for which `isWanted` holds. The caller runs the machine:
   * this yields a tick not to run past, and must be resumed after each stretch, however short.
   */
  *toFrameEnd(isWanted: () => boolean): Generator<number, void, undefined> {
    const { machine } = this.#target;
    const startsFrame = machine.now === this.#state.endedAt;
    this.#isWanted = isWanted;
    this.#isFound = false;
    this.#stillness = undefined;
    this.#endInstructions = machine.instructions ?? 0;
    try {
      if (!this.#state.signal) this.#learn();
      if (!this.#unwatch) this.#drewAt = startsFrame ? null : machine.now;
      while (!this.#isFound) {
        const signal = this.#state.signal as FrameSignal;
        this.#unwatch ??= this.#watch(signal);
        const awaitsDisplay =
          signal.kind === 'shown' || (signal.kind === 'quiet' && this.#drewAt === null);
        yield awaitsDisplay ? NEVER : this.#nextLookAt(signal);
        if (awaitsDisplay) this.#endInstructions = machine.instructions ?? 0;
        else if (!this.#isFound) this.#look(signal);
      }
      this.#state.endedAt = machine.now;
    } finally {
      this.#isWanted = undefined;
    }
  }

  /** The furthest that the machine can run before `#look`, without missing a frame's end. */
  #nextLookAt(signal: FrameSignal): number {
    const { machine } = this.#target;
    const { quietTicks } = this.#display;
    if (signal.kind === 'always') return machine.now + Math.max(1, msToTicks(machine, SAMPLE_MS));
    if (signal.kind === 'quiet') return (this.#drewAt as number) + quietTicks;
    if (signal.kind === 'still') return machine.now + quietTicks;
    // Most of a sleeping program's ticks are not instructions, and each look costs time.
    const ticks = (signal.kind === 'sleep' ? 8 : 1) * this.#timeoutOf(signal);
    return Math.max(machine.now, this.#target.idleUntil) + ticks;
  }

  /** Checks for a frame's end that no watch reports, and for a signal that has stopped coming. */
  #look(signal: FrameSignal): void {
    const { machine } = this.#target;
    const isQuiet = signal.kind === 'quiet' && machine.now >= this.#nextLookAt(signal);
    const instructions = (machine.instructions ?? 0) - this.#endInstructions;
    if (signal.kind === 'always') this.#endFrame();
    else if (isQuiet || machine.status === 'waiting') this.#endQuietly();
    else if (instructions >= this.#timeoutOf(signal)) this.#learn();
    else if (signal.kind === 'still' && this.#hasStayedStill())
      this.#endFrame(this.#endInstructions);
  }

  #timeoutOf({ kind }: FrameSignal): number {
    return Math.max(this.#state.timeout, kind === 'sleep' ? this.#sleepTicks : 0);
  }

  #watch(signal: FrameSignal): Unwatch | undefined {
    const [target, display] = [this.#target, this.#display];
    switch (signal.kind) {
      case 'shown':
        return display.watch({ refreshed: () => this.#endFrame() });
      case 'sleep':
        return target.watchWaits?.('sleep', (_address, count) => this.#endFrame(count));
      case 'poll':
        return target.watchWaits?.(
          signal.wait,
          (address, count) =>
            address === signal.address &&
            count - this.#endInstructions >= POLL_GAP * display.quietTicks &&
            this.#endFrame(count),
        );
      case 'quiet':
        return display.watch({
          // The first drawing pauses the run, so that the quiet after it can be timed.
          drew: (tick) => {
            const isFirst = this.#drewAt === null;
            this.#drewAt = tick;
            return isFirst && this.#isWanted !== undefined;
          },
        });
      default:
        return undefined;
    }
  }

  /** Says whether this is the frame that is wanted, which pauses the run. */
  #endFrame(instructions = this.#target.machine.instructions ?? 0): boolean {
    if (!this.#isWanted) return false;
    this.#endInstructions = instructions;
    this.#isFound = this.#isWanted();
    return this.#isFound;
  }

  #endQuietly(): void {
    const { machine, idleUntil } = this.#target;
    this.#drewAt = null;
    this.#endFrame();
    const isAsleep = machine.status === 'running' && idleUntil > machine.now;
    this.#state.sleeps = isAsleep ? this.#state.sleeps + 1 : 0;
    if (this.#state.sleeps === SLEEPS_IN_A_ROW) this.#learn();
  }

  #hasStayedStill(): boolean {
    const { machine } = this.#target;
    const { quietTicks } = this.#display;
    const { now } = machine;
    this.#stillness ??= { changes: new PictureChanges(this.#target), startedAt: now };
    const { changes, startedAt } = this.#stillness;
    const longest = Math.min(MAX_FRAME_LENGTH * quietTicks, msToTicks(machine, LONGEST_MS));
    return changes.stillFor(now) >= UNCHANGED_LENGTH * quietTicks || now - startedAt >= longest;
  }

  /**
   * Learns the signal by a trial run. If it has not changed, the timeout before the next trial
   * doubles.
   */
  #learn(): void {
    const { machine } = this.#target;
    const signal = this.#withReplica((replica) =>
      findSignal(replica, machine.save(), this.#sleepTicks),
    );
    const isSame = JSON.stringify(signal) === JSON.stringify(this.#state.signal);
    const timeout = isSame ? 2 * this.#state.timeout : FIRST_TIMEOUT * this.#display.quietTicks;
    this.release();
    this.#state = { ...this.#state, signal, timeout };
    this.#endInstructions = machine.instructions ?? 0;
    this.#drewAt = machine.now;
  }
}
