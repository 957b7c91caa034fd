/** The writes of a dry run, laid over the arena, which holds the real registers and RAM. */
import { INTEGER_OPERATORS, type IntegerOperator } from '../arithmetic.ts';
import { exactly, type Interval, onIntervals, truncate } from './intervals.ts';

/** Thrown where a dry run cannot tell what would happen, or what happens is not just waiting. */
export const UNPREDICTABLE = Symbol('unpredictable');

/** Up to 8 aligned bytes of the arena. */
export interface ArenaLocation {
  readonly offset: number;
  readonly size: number;
  /** Its address, if it is RAM and no register. */
  readonly address: number | undefined;
}

export interface Written extends ArenaLocation {
  readonly value: Interval;
  /** The overlay that wrote it. A fork inherits its parent's writes. */
  readonly by: Overlay;
}

/** A loop that writes to more places than this is not idle, so a search gives up on it early. */
const MOST_WRITES = 64;

const shiftRight = onIntervals(INTEGER_OPERATORS.get('i64.shr_u') as IntegerOperator);

const overlap = (a: ArenaLocation, b: ArenaLocation): boolean =>
  a.offset < b.offset + b.size && b.offset < a.offset + a.size;
const contains = (a: ArenaLocation, b: ArenaLocation): boolean => overlap(a, b) && a.size >= b.size;

export class Overlay {
  readonly #arena: DataView;
  /** No two overlap. A loop that waits writes so few that a list is quicker than a map. */
  readonly writes: Written[];
  /** What has been read since `fork` without having been written since then. */
  readonly #inputs: ArenaLocation[] = [];

  constructor(arena: DataView, writes: Written[] = []) {
    this.#arena = arena;
    this.writes = writes;
  }

  /** What the run since `fork` has both read first and then written: what a loop carries round. */
  get carried(): Written[] {
    const isCarried = (each: Written): boolean =>
      each.by === this && this.#inputs.some((input) => overlap(input, each));
    return this.writes.filter(isCarried);
  }

  fork(): Overlay {
    return new Overlay(this.#arena, this.writes.slice());
  }

  covers(location: ArenaLocation): boolean {
    return this.#find(location) !== undefined;
  }

  read(location: ArenaLocation): Interval {
    const written = this.#find(location);
    if (written?.by !== this) this.#inputs.push(location);
    return this.#valueAt(location, written);
  }

  /** Like `read`, but the location does not count as an input. */
  peek(location: ArenaLocation): Interval {
    return this.#valueAt(location, this.#find(location));
  }

  #valueAt(location: ArenaLocation, written: Written | undefined): Interval {
    if (!written) return exactly(this.real(location));
    if (!contains(written, location)) throw UNPREDICTABLE;
    if (written.size === location.size) return written.value;
    const shift = exactly(BigInt(8 * (location.offset - written.offset)));
    return truncate(shiftRight(written.value, shift), 8 * location.size);
  }

  write(location: ArenaLocation, value: Interval): void {
    const { offset, size, address } = location;
    const { writes } = this;
    for (let i = writes.length - 1; i >= 0; i--) {
      if (!overlap(writes[i], location)) continue;
      if (writes[i].size > size) throw UNPREDICTABLE;
      writes[i] = writes[writes.length - 1];
      writes.pop();
    }
    if (writes.length === MOST_WRITES) throw UNPREDICTABLE;
    writes.push({ offset, size, address, value, by: this });
  }

  /** What the arena holds. */
  real({ offset, size }: ArenaLocation): bigint {
    if (size === 8) return this.#arena.getBigUint64(offset, true);
    const word = this.#arena.getUint32(offset - (offset & 3), true);
    return BigInt((word << (32 - 8 * (size + (offset & 3)))) >>> (32 - 8 * size));
  }

  #find(location: ArenaLocation): Written | undefined {
    for (const each of this.writes) if (overlap(each, location)) return each;
    return undefined;
  }
}
