/** The writes of a dry run, laid over the arena, which holds the real registers and RAM. */
import { INTEGER_OPERATORS, type IntegerOperator } from '../arithmetic.ts';
import { exactly, type Interval, operate, truncate } from './intervals.ts';

/** Thrown where a dry run cannot tell what would happen, or what happens is not just waiting. */
export const UNPREDICTABLE = Symbol('unpredictable');

/** Up to 8 aligned bytes of the arena. */
export interface Location {
  readonly offset: number;
  readonly size: number;
  /** Its address, if it is RAM and no register. */
  readonly address?: number;
}

export interface Written extends Location {
  readonly value: Interval;
}

const SHIFT_RIGHT = INTEGER_OPERATORS.get('i64.shr_u') as IntegerOperator;

const overlap = (a: Location, b: Location): boolean =>
  a.offset < b.offset + b.size && b.offset < a.offset + a.size;
const contains = (a: Location, b: Location): boolean => overlap(a, b) && a.size >= b.size;
/** No location crosses a multiple of 8. */
const keyOf = ({ offset }: Location): number => offset >>> 3;

export class Overlay {
  readonly #arena: DataView;
  readonly #writes: Map<number, readonly Written[]>;
  /** What has been written since `fork`, and what was read before it had been. */
  readonly #fresh = new Set<Written>();
  readonly #inputs: Location[] = [];

  constructor(arena: DataView, writes = new Map<number, readonly Written[]>()) {
    this.#arena = arena;
    this.#writes = writes;
  }

  get writes(): Written[] {
    return [...this.#writes.values()].flat();
  }

  /** What the run since `fork` has both read first and then written: what a loop carries round. */
  get carried(): Written[] {
    const isCarried = (each: Written): boolean =>
      this.#fresh.has(each) && this.#inputs.some((input) => overlap(input, each));
    return this.writes.filter(isCarried);
  }

  fork(): Overlay {
    return new Overlay(this.#arena, new Map(this.#writes));
  }

  covers(location: Location): boolean {
    return this.#writes.get(keyOf(location))?.some((each) => overlap(each, location)) ?? false;
  }

  read(location: Location): Interval {
    const written = this.#writes.get(keyOf(location))?.find((each) => overlap(each, location));
    if (!written || !this.#fresh.has(written)) this.#inputs.push(location);
    if (!written) return exactly(this.real(location));
    if (!contains(written, location)) throw UNPREDICTABLE;
    if (written.size === location.size) return written.value;
    const shift = exactly(BigInt(8 * (location.offset - written.offset)));
    return truncate(operate(SHIFT_RIGHT, written.value, shift), 8 * location.size);
  }

  write(location: Location, value: Interval): void {
    const neighbours = this.#writes.get(keyOf(location)) ?? [];
    const kept = neighbours.filter((each) => !contains(location, each));
    if (kept.some((each) => overlap(each, location))) throw UNPREDICTABLE;
    const { offset, size, address } = location;
    const written = { offset, size, address, value };
    this.#writes.set(keyOf(location), [...kept, written]);
    this.#fresh.add(written);
  }

  /** What the arena holds. */
  real({ offset, size }: Location): bigint {
    const whole = this.#arena.getBigUint64(offset - (offset & 7), true);
    return BigInt.asUintN(8 * size, whole >> BigInt(8 * (offset & 7)));
  }
}
