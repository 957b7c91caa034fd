/**
 * Frames, as a program draws them. One ends where the program shows it or, on a display that has no
 * such signal, where the program sleeps or leaves the display alone for a while.
 */
import { msToTicks, ticksToMs } from '../core/machine.ts';
import type { Dots } from './api.ts';
import type { Past } from './past.ts';
import type { Display, Probe, Unwatch } from './probe.ts';
import { type Run, type Task, watching } from './run.ts';
import { Shadow } from './shadow.ts';
import type { Chase } from './steps.ts';

const QUIET_MS = 5;
/** Drawing that never rests is cut into frames this long. */
const LONGEST_MS = 250;
/** A step that meets no drawing goes this far. */
const SEARCH_MS = 1000;
/** And this far where there is no display. */
const BLIND_MS = 1000 / 60;

const WRITTEN = 1;
const CHANGED = 2;

interface Frame {
  readonly start: number;
  /** The tick after its last write. */
  end: number;
  shown: boolean;
}

/** Notes the frames that a machine draws from now on, and the dots of the latest. */
class FrameWatch {
  readonly frames: Frame[] = [];
  readonly marks: Uint8Array;
  readonly unwatch: Unwatch;
  readonly #probe: Probe;
  readonly #quiet: number;
  readonly #longest: number;

  constructor(probe: Probe) {
    const display = probe.display as Display;
    this.#probe = probe;
    this.#quiet = msToTicks(probe.machine, QUIET_MS);
    this.#longest = msToTicks(probe.machine, LONGEST_MS);
    this.marks = new Uint8Array(display.size);
    let now = 0;
    this.unwatch = display.watch({
      wrote: (tick, dot) => {
        now = tick;
        this.#note(tick);
        if (dot < 0) return;
        this.marks[dot] ||= WRITTEN;
        shadow.check(dot);
      },
      refreshed: (tick) => {
        now = tick;
        shadow.checkAll();
        if (display.framed) this.#note(tick).shown = true;
      },
    });
    const shadow = new Shadow(display.size, display.dot, (dot) => {
      this.#note(now);
      this.marks[dot] = CHANGED;
    });
  }

  /** Whether a write on this tick would belong to a later frame. */
  isOver({ start, end, shown }: Frame, tick: number): boolean {
    if (tick < end) return false;
    if (shown || tick - start >= this.#longest) return true;
    if (this.#probe.display?.framed) return false;
    return tick - end >= this.#quiet || this.#probe.idleUntil >= end;
  }

  #note(tick: number): Frame {
    let frame = this.frames.at(-1);
    if (!frame || this.isOver(frame, tick)) {
      frame = { start: tick, end: tick, shown: false };
      this.frames.push(frame);
      this.marks.fill(0);
    }
    frame.end = tick + 1;
    return frame;
  }
}

export function* frameForward(live: Run): Chase {
  const { machine, probe } = live;
  const limit = machine.now + msToTicks(machine, probe.display ? SEARCH_MS : BLIND_MS);
  const watch = probe.display && new FrameWatch(probe);
  try {
    for (;;) {
      const first = watch?.frames.at(0);
      if (watch && first && watch.isOver(first, machine.now)) return first.end;
      if (first && watch?.frames[1]) return first.end;
      if (!first && machine.now >= limit) return machine.now;
      yield Math.min(machine.now + msToTicks(machine, 1), first ? Number.POSITIVE_INFINITY : limit);
    }
  } finally {
    watch?.unwatch();
  }
}

/** The end of the last frame that was finished before this tick. */
export function frameBack(past: Past, tick: number): Task<number> {
  return past.visit(function* (scout) {
    const { machine, probe } = scout;
    if (!probe.display) return Math.max(0, tick - msToTicks(machine, BLIND_MS));
    const isPast = (watch: FrameWatch, frame: Frame): boolean =>
      frame.end < tick && (frame !== watch.frames.at(-1) || watch.isOver(frame, tick));
    const lastEnd = (watch: FrameWatch): number | undefined =>
      watch.frames.findLast((frame) => isPast(watch, frame))?.end;
    const watch = yield* lookBack(scout, tick, (each) => lastEnd(each) !== undefined);
    return lastEnd(watch) ?? Math.max(0, tick - msToTicks(machine, SEARCH_MS));
  });
}

/** What has been written in the frame under way, or else in the last. */
export function dotsAt(past: Past, tick: number): Task<Dots> {
  return past.visit(function* (scout) {
    const { machine, probe } = scout;
    const { frames, marks } = yield* lookBack(scout, tick, (each) => each.frames.length > 1);
    const { width, size } = probe.display as Display;
    const height = machine.screen()?.height ?? size / width;
    const { start = tick, end = tick } = frames.at(-1) ?? {};
    return {
      width,
      height,
      marks: marks.slice(0, width * height),
      written: marks.reduce((count, mark) => count + Math.sign(mark), 0),
      changed: marks.reduce((count, mark) => count + Number(mark === CHANGED), 0),
      fromMs: ticksToMs(machine, start),
      toMs: ticksToMs(machine, end),
    };
  });
}

/** Watches ever longer stretches before a tick, until one holds enough. */
function* lookBack(
  scout: Run,
  tick: number,
  isEnough: (watch: FrameWatch) => boolean,
): Task<FrameWatch> {
  for (let ms = SEARCH_MS / 16; ; ms *= 4) {
    const from = Math.max(0, tick - msToTicks(scout.machine, ms));
    yield* scout.seek(from);
    const watch = new FrameWatch(scout.probe);
    yield* watching(watch.unwatch, scout.on(tick));
    if (from === 0 || ms >= SEARCH_MS || isEnough(watch)) return watch;
  }
}
