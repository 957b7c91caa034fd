/** A bit for each dot of a display, row by row, or null where none is set. */
export type DotBits = Int32Array | null;

/** Together these take about a hundredth of a second. */
const MOST_SCANS = 200;

/** Gathers the dots that a display has changed. It is no state, so a restore leaves it alone. */
export class DotSet {
  readonly #words: Int32Array;
  #empty = true;
  #scans = 0;

  constructor(size: number) {
    this.#words = new Int32Array(Math.ceil(size / 32));
  }

  add(dot: number): void {
    this.#words[dot >> 5] |= 1 << dot;
    this.#empty = false;
  }

  /**
   * To be asked before going through the whole picture to see what has changed. Once that has been
   * done too often it says no, and counts every dot as changed.
   */
  mayScan(): boolean {
    if (++this.#scans === MOST_SCANS) this.#words.fill(-1);
    this.#empty = false;
    return this.#scans < MOST_SCANS;
  }

  /** Gives them, and starts afresh. */
  take(): DotBits {
    if (this.#empty) return null;
    const bits = this.#words.slice();
    this.#words.fill(0);
    this.#empty = true;
    this.#scans = 0;
    return bits;
  }
}

const BUDGET_BYTES = 4 * 1024 * 1024;
const MOST_SPANS = 2048;

/** It starts where the one before it ends. Without `dots`, any may have changed. */
interface Span {
  readonly end: number;
  readonly dots: DotBits | undefined;
}

/**
 * Which dots changed in each stretch of a run, so that a search for one can pass over the others.
 * Two keyframes that agree would not prove that, since a dot may change and change back.
 */
export class DotLog {
  #spans: Span[] = [];
  #most = MOST_SPANS;

  get end(): number {
    return this.#spans.at(-1)?.end ?? 0;
  }

  /** Carries the log on to a later tick. */
  add(end: number, dots: DotBits | undefined): void {
    this.#spans.push({ end, dots });
    if (dots) this.#most = Math.min(MOST_SPANS, BUDGET_BYTES / dots.byteLength);
    while (this.#spans.length > this.#most) this.#joinShortest();
  }

  forgetAfter(tick: number): void {
    const cut = this.#spans.findIndex(({ end }) => end >= tick);
    if (cut < 0) return;
    this.#spans = [...this.#spans.slice(0, cut), { ...this.#spans[cut], end: tick }];
  }

  /** Goes back from a tick for as long as this dot is known not to have changed. */
  skip(dot: number, tick: number): number {
    const spans = this.#spans;
    let i = spans.findIndex(({ end }) => end >= tick);
    if (i < 0) return tick;
    while (i >= 0 && !mayHold(spans[i].dots, dot)) i--;
    return Math.min(tick, spans[i]?.end ?? 0);
  }

  #joinShortest(): void {
    const spans = this.#spans;
    let [first, shortest] = [0, Number.POSITIVE_INFINITY];
    for (let i = 0, start = 0; i < spans.length - 1; start = spans[i++].end) {
      if (spans[i + 1].end - start < shortest) [first, shortest] = [i, spans[i + 1].end - start];
    }
    const [a, b] = [spans[first], spans[first + 1]];
    spans.splice(first, 2, { end: b.end, dots: union(a.dots, b.dots) });
  }
}

function mayHold(dots: Span['dots'], dot: number): boolean {
  return dots === undefined || (dots !== null && (dots[dot >> 5] & (1 << dot)) !== 0);
}

function union(a: Span['dots'], b: Span['dots']): Span['dots'] {
  if (a === undefined || b === undefined) return undefined;
  return a && b ? a.map((word, i) => word | b[i]) : (a ?? b);
}
