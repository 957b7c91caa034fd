import type { Past } from './past.ts';
import type { Display, DisplayWatcher, Unwatch } from './probe.ts';
import { type Run, type Task, watching } from './run.ts';

const INDEX_BYTES = 16 * 1024 * 1024;
const MAX_SPANS = 2048;
/** A span in which more dots than this had to be looked at is given up, as wholly changed. */
const MAX_LOOKS = 4_000_000;

/** Calls `changed` for each dot whose colour, as `read` gives it, is no longer what it was. */
export class Shadow {
  looks = 0;
  readonly #colours: Uint32Array;
  readonly #read: (dot: number) => number;
  readonly #changed: (dot: number) => void;

  constructor(size: number, read: (dot: number) => number, changed: (dot: number) => void) {
    this.#colours = new Uint32Array(size);
    this.#read = read;
    this.#changed = changed;
    for (let dot = 0; dot < size; dot++) this.#colours[dot] = read(dot);
  }

  check(dot: number): void {
    const colour = this.#read(dot);
    if (colour === this.#colours[dot]) return;
    this.#colours[dot] = colour;
    this.#changed(dot);
  }

  checkAll(): void {
    this.looks += this.#colours.length;
    for (let dot = 0; dot < this.#colours.length; dot++) this.check(dot);
  }
}

/**
 * Which dots changed in each second of the run, so that a search can pass over the others. Two
 * keyframes that agree would not prove that, since a dot may change and change back. It is made
 * by a spare machine that trails the live one, and a search re-runs whatever it has not reached.
 */
export class DotIndex {
  /** The number of a dot that stands for any transfer on the LCD's bus. */
  readonly bus: number;
  readonly #past: Past;
  readonly #words: number;
  /** A bit for each dot, or null where none changed. */
  #spans: (Int32Array | null)[] = [];
  #spanTicks: number;

  constructor(past: Past, display: Display, ticksPerSecond: number) {
    this.bus = display.size;
    this.#past = past;
    this.#words = (display.size >> 5) + 1;
    this.#spanTicks = ticksPerSecond;
  }

  /** Whether there is a whole span before this tick that it has yet to learn. */
  isBehind(tick: number): boolean {
    return (this.#spans.length + 1) * this.#spanTicks <= tick;
  }

  forgetAfter(tick: number): void {
    this.#spans.length = Math.min(this.#spans.length, Math.floor(tick / this.#spanTicks));
  }

  /** Goes back from a tick for as long as this dot is known not to have changed. */
  skip(dot: number, tick: number): number {
    let span = Math.ceil(tick / this.#spanTicks) - 1;
    if (span >= this.#spans.length) return tick;
    while (span >= 0 && !((this.#spans[span]?.[dot >> 5] ?? 0) & (1 << dot))) span--;
    return Math.min(tick, (span + 1) * this.#spanTicks);
  }

  /** Abandon it if the run before `end` changes. */
  catchUp(end: number): Task {
    return this.#past.visit((scout) => this.#learn(scout, end));
  }

  *#learn(scout: Run, end: number): Task {
    yield* scout.seek(this.#spans.length * this.#spanTicks);
    while (this.isBehind(end)) {
      const bits = new Int32Array(this.#words);
      const until = (this.#spans.length + 1) * this.#spanTicks;
      yield* watching(this.#watch(scout.probe.display as Display, bits), scout.on(until));
      this.#spans.push(bits.some((word) => word !== 0) ? bits : null);
      const most = Math.min(MAX_SPANS, INDEX_BYTES / (4 * this.#words));
      if (this.#spans.length >= most && this.#spans.length % 2 === 0) this.#halve();
    }
  }

  #watch(display: Display, bits: Int32Array): Unwatch {
    const mark = (dot: number): void => {
      bits[dot >> 5] |= 1 << dot;
    };
    const watcher: DisplayWatcher = {
      refreshed: () => {
        if (shown.looks > MAX_LOOKS) bits.fill(-1);
        else for (const shadow of [shown, drafted]) shadow?.checkAll();
      },
      used: () => mark(this.bus),
      ...(!display.framed && {
        wrote: (_tick, dot) => {
          shown.check(dot);
          drafted?.check(dot);
        },
      }),
    };
    const unwatch = display.watch(watcher);
    const { size, dot, draft, framed } = display;
    const shown = new Shadow(size, dot, mark);
    // What a framed display shows was drafted in the frame before, which needs no index.
    const drafted = draft && !framed ? new Shadow(size, draft, mark) : undefined;
    return unwatch;
  }

  #halve(): void {
    const spans = this.#spans;
    this.#spans = Array.from({ length: spans.length / 2 }, (_, i) => {
      const [a, b] = [spans[2 * i], spans[2 * i + 1]];
      return a && b ? a.map((word, j) => word | b[j]) : (a ?? b);
    });
    this.#spanTicks *= 2;
  }
}
