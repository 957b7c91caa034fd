/** Stepping by frames, and the dots that a frame wrote. `FrameDetector` says where frames end. */
import { hasStopped, msToTicks, ticksToMs } from '../core/machine.ts';
import type { FrameDots } from './api.ts';
import { FrameDetector, LONGEST_MS } from './frame-detector.ts';
import type { History } from './history.ts';
import { type Run, type Task, withWatch } from './run.ts';
import type { StepPlan } from './steps.ts';
import type { DebugTarget, TargetDisplay } from './target.ts';

/** How far a frame step goes if the program draws nothing. */
const SEARCH_MS = 1000;
/** How far a frame step goes if there is no display. */
const NO_DISPLAY_MS = 1000 / 60;
/**
 * A program that sleeps within this long, or this many instructions, is taken to sleep after each
 * frame.
 */
const SLEEP_WITHIN = { ms: 100, ticks: 8_000_000 };

const WRITTEN = 1;
const CHANGED = 2;

/** Some drawing, from the tick of its first write to the tick after its last. */
interface Frame {
  readonly start: number;
  end: number;
  isFinished: boolean;
}

/**
 * Adds to `frames` those that a machine draws from now on. Like `FrameDetector.toFrameEnd`, it
 * yields a tick not to run past. It goes on until it is abandoned.
 */
function* recordFrames(target: DebugTarget, history: History, frames: Frame[]): Generator<number> {
  const { machine } = target;
  const display = target.display as TargetDisplay;
  const longest = msToTicks(machine, LONGEST_MS);
  const finish = (): boolean => {
    const frame = frames.at(-1);
    if (!frame || frame.isFinished) return false;
    frame.isFinished = true;
    return true;
  };
  const drew = (tick: number): void => {
    if (frames.at(-1)?.isFinished !== false)
      frames.push({ start: tick, end: 0, isFinished: false });
    frames[frames.length - 1].end = tick + 1;
  };
  const cutAt = (): number => {
    const frame = frames.at(-1);
    return (frame?.isFinished === false ? frame.start : machine.now) + longest;
  };
  const sleepTicks = Math.min(msToTicks(machine, SLEEP_WITHIN.ms), SLEEP_WITHIN.ticks);
  const detector = new FrameDetector(target, (job) => history.borrow(job), sleepTicks);
  const unwatch = display.watch({ drew, refreshed: drew });
  try {
    for (;;) {
      for (const limit of detector.toFrameEnd(finish)) {
        if (machine.now >= cutAt()) finish();
        yield Math.min(limit, cutAt());
      }
    }
  } finally {
    detector.release();
    unwatch();
  }
}

export function* frameForward({ machine, target }: Run, history: History): StepPlan {
  const limit = machine.now + msToTicks(machine, target.display ? SEARCH_MS : NO_DISPLAY_MS);
  const frames: Frame[] = [];
  if (!target.display) while (machine.now < limit) yield limit;
  else {
    for (const next of recordFrames(target, history, frames)) {
      if (frames[0]?.isFinished) return frames[0].end;
      if (frames.length === 0 && machine.now >= limit) break;
      yield frames.length > 0 ? next : Math.min(next, limit);
    }
  }
  return machine.now;
}

/** The end of the last frame that was finished before this tick. */
export function frameBack(history: History, tick: number): Task<number> {
  return history.withReplica(function* (replica) {
    const { machine, target } = replica;
    if (!target.display) return Math.max(0, tick - msToTicks(machine, NO_DISPLAY_MS));
    const isEarlier = ({ end, isFinished }: Frame): boolean => isFinished && end < tick;
    const frames = yield* framesBefore(replica, history, tick, (list) => list.some(isEarlier));
    return frames.findLast(isEarlier)?.end ?? Math.max(0, tick - msToTicks(machine, SEARCH_MS));
  });
}

/** The dots written in the frame under way at a tick, or else in the last one before it. */
export function dotsAt(history: History, tick: number): Task<FrameDots> {
  return history.withReplica(function* (replica) {
    const { machine } = replica;
    const display = replica.target.display as TargetDisplay;
    // The first frame seen may have begun earlier, so a second is needed.
    const frames = yield* framesBefore(replica, history, tick, ({ length }) => length > 1);
    const { start = tick, end = tick } = frames.at(-1) ?? {};
    const { width, height } = display;
    const marks = new Uint8Array(width * height);
    if (end > start) yield* markDots(replica, { start, end }, marks, width);
    return {
      width,
      height,
      marks,
      written: marks.reduce((count, mark) => count + Math.sign(mark), 0),
      changed: marks.reduce((count, mark) => count + Number(mark === CHANGED), 0),
      fromMs: ticksToMs(machine, start),
      toMs: ticksToMs(machine, end),
    };
  });
}

/** Runs a frame again. A dot that changes and changes back within it is marked as changed. */
function* markDots(
  replica: Run,
  { start, end }: Pick<Frame, 'start' | 'end'>,
  marks: Uint8Array,
  width: number,
): Task {
  const display = replica.target.display as TargetDisplay;
  const colourOf = (dot: number): number => display.colourAt(dot % width, Math.floor(dot / width));
  const wrote = (_tick: number, x: number, y: number): void => {
    const dot = y * width + x;
    if (x >= width || dot >= marks.length) return;
    marks[dot] = colourOf(dot) === before[dot] ? marks[dot] || WRITTEN : CHANGED;
  };
  yield* replica.seek(start);
  const unwatch = display.watch({ wrote });
  const before = new Uint32Array(marks.length).map((_, dot) => colourOf(dot));
  function* run(): Task {
    yield* replica.runTo(end);
    // A dot can change without a write of its own, as in a scroll.
    for (const [dot, colour] of before.entries())
      if (colourOf(dot) !== colour) marks[dot] = CHANGED;
  }
  yield* withWatch(unwatch, run());
}

/** Runs ever longer stretches before a tick again, until one holds enough frames. */
function* framesBefore(
  replica: Run,
  history: History,
  tick: number,
  isEnough: (frames: readonly Frame[]) => boolean,
): Task<Frame[]> {
  for (let ms = SEARCH_MS / 16; ; ms *= 4) {
    const from = Math.max(0, tick - msToTicks(replica.machine, ms));
    const frames: Frame[] = [];
    yield* replica.seek(from);
    for (const limit of recordFrames(replica.target, history, frames)) {
      if (!replica.isShortOf(tick)) break;
      replica.slice(Math.min(limit, tick));
      yield;
    }
    if (hasStopped(replica.machine)) for (const frame of frames) frame.isFinished = true;
    if (from === 0 || ms >= SEARCH_MS || isEnough(frames)) return frames;
  }
}
