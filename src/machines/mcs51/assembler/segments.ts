/** Where each line's bytes or variables go: at a stated address, or wherever there is room. */
import { fail, type Space } from './assembly.ts';

const ENDS: Readonly<Record<Space, number>> = {
  code: 0x10000,
  xdata: 0x10000,
  data: 0x80,
  idata: 0x100,
  bit: 0x80,
};
const BIT_BYTES = 0x20;

export interface Mcs51Segment {
  readonly space: Space;
  /** For one that is placed wherever there is room. */
  readonly name?: string;
  /** Such as `BITADDRESSABLE` or `PAGE`. */
  readonly option?: string;
  readonly base: number;
  counter: number;
  size: number;
}

type Span = readonly [from: number, to: number];

export class Segments {
  current: Mcs51Segment;
  readonly #absolute = new Map<Space, Mcs51Segment>();
  readonly #relocatable = new Map<string, Mcs51Segment>();
  /** What is taken in each memory. Bits count as the bytes that hold them too. */
  readonly #taken = new Map<string, Span[]>([['ram', [[0, 8]]]]);
  /** The addresses that the last pass gave to relocatable segments. */
  readonly #bases: ReadonlyMap<string, number>;

  constructor(bases: ReadonlyMap<string, number>) {
    this.#bases = bases;
    this.current = this.absolute('code');
  }

  get address(): number {
    return this.current.base + this.current.counter;
  }

  absolute(space: Space): Mcs51Segment {
    const segment = this.#absolute.get(space) ?? { space, base: 0, counter: 0, size: 0 };
    this.#absolute.set(space, segment);
    return segment;
  }

  /** Segments of one name in several files are one. */
  declare(name: string, space: Space, option?: string): Mcs51Segment {
    const fresh = { space, name, option, base: this.#bases.get(name) ?? 0, counter: 0, size: 0 };
    const segment = this.#relocatable.get(name) ?? fresh;
    this.#relocatable.set(name, segment);
    return segment;
  }

  named(name: string): Mcs51Segment | undefined {
    return this.#relocatable.get(name);
  }

  advance(count: number): void {
    const { current, address } = this;
    if (count < 0) fail('A size cannot be negative.');
    current.counter += count;
    current.size = Math.max(current.size, current.counter);
    if (!current.name) this.#take(current.space, [address, address + count]);
    // Programs keep a stack, and what they reach through R0, in the upper half of DSEG too.
    const end = current.space === 'data' && !current.name ? ENDS.idata : ENDS[current.space];
    if (address + count > end)
      fail(`This goes past the end of ${current.space.toUpperCase()} memory.`);
  }

  useBank(bank: number): void {
    this.#take('data', [bank * 8, bank * 8 + 8]);
  }

  /** Gives each relocatable segment the first room that fits it, as Keil's linker does. */
  place(): Map<string, number> {
    const bases = new Map<string, number>();
    for (const segment of [...this.#relocatable.values()].sort((a, b) => rank(a) - rank(b))) {
      const { space, option, size, name = '' } = segment;
      const taken = this.#taken.get(memoryOf(space)) ?? [];
      const step = option === 'PAGE' || option === 'INPAGE' ? 256 : 1;
      const start = option === 'BITADDRESSABLE' ? BIT_BYTES : 0;
      // A stack grows past its declared size, so it goes above everything else.
      const lowest = isStack(segment) ? Math.max(...taken.map(([, to]) => to)) : start;
      const base = taken
        .toSorted(([a], [b]) => a - b)
        .reduce(
          (at, [from, to]) => (at < to && from < at + size ? Math.ceil(to / step) * step : at),
          lowest,
        );
      bases.set(name, base);
      this.#take(space, [base, base + size]);
    }
    return bases;
  }

  #take(space: Space, [from, to]: Span): void {
    const add = (memory: string, span: Span): void => {
      const spans = this.#taken.get(memory) ?? [];
      const last = spans.at(-1);
      if (last?.[1] === span[0]) spans[spans.length - 1] = [last[0], span[1]];
      else spans.push(span);
      this.#taken.set(memory, spans);
    };
    if (from === to) return;
    add(memoryOf(space), [from, to]);
    if (space === 'bit') add('ram', [BIT_BYTES + (from >> 3), BIT_BYTES + ((to + 7) >> 3)]);
    else if (memoryOf(space) === 'ram' && to > BIT_BYTES)
      add('bit', [Math.max(0, from - BIT_BYTES) * 8, (to - BIT_BYTES) * 8]);
  }
}

function isStack({ name = '' }: Mcs51Segment): boolean {
  return name.includes('STACK');
}

/** The order of placing: those with the fewest addresses to choose from first, and a stack last. */
function rank(segment: Mcs51Segment): number {
  if (isStack(segment)) return 4;
  if (segment.option === 'BITADDRESSABLE') return 0;
  if (segment.space === 'bit') return 1;
  return segment.space === 'data' ? 2 : 3;
}

function memoryOf(space: Space): string {
  return space === 'data' || space === 'idata' ? 'ram' : space;
}
