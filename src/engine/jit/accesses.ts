/**
 * Emits a region's loads and stores. Each is checked against an inline cache, and a miss leaves the
 * region. Accesses at nearby offsets from one value share a cache, and only the first makes the check.
 */
import type { EngineContext } from '../context.ts';
import type { IntegerType, Size } from '../language.ts';
import { type Access, INLINE_CACHE } from '../layout.ts';
import {
  assign,
  cell,
  i32,
  i64,
  local,
  lookUpTlb,
  lowHalf,
  op,
  setCell,
  type Wat,
  widen,
} from '../wat.ts';
import type { InlineCache, InlineCacheSlots } from './inline-caches.ts';
import type { Sum } from './value-numbers.ts';

/** Accesses further apart than this share no cache: a hook or code may well lie between them. */
const WIDEST_SPAN = 1024;
/** A loop's caches are hoisted into locals only if it has at most this many: host registers are few. */
const MOST_HOISTED = 4;

export interface Request {
  /** The instruction's address. */
  readonly at: number;
  readonly access: Access;
  readonly size: Size;
  /** The address is `base` plus `offset`, and is known to equal `sum`. */
  readonly base: Wat;
  readonly offset: bigint;
  readonly sum: Sum;
  /** Leaves the region before the instruction if the test is true. */
  leaveIf(test: Wat): Wat;
  /** Like `leaveIf`, and also has the cache with this index refilled for `$base`. */
  missIf(test: Wat, index: number): Wat;
}

/** Code that is emitted incomplete. `finish` fills it in, once every access of its group is known. */
type Draft = Wat[number][];

interface Group {
  readonly first: Request;
  readonly check: Draft;
  /** The accesses that share the check, each with its offset from the first one's base. */
  readonly members: { at: number; offset: number; move: Draft }[];
  /** The code before the loop that reads the cache, if the read has been hoisted. */
  hoisted?: Draft;
}

export class Accesses {
  readonly #context: EngineContext;
  readonly #type: IntegerType;
  readonly #polymorphic: ReadonlySet<number>;
  readonly #groups: Group[] = [];
  /** The groups whose check is sure to have run, so that a later access may join them. */
  #open: Group[] = [];

  /** The instructions in `polymorphic` miss often, so they refill their caches without leaving. */
  constructor(context: EngineContext, polymorphic: ReadonlySet<number>) {
    this.#context = context;
    this.#type = context.architecture.addressType;
    this.#polymorphic = polymorphic;
  }

  /** The code for a WebAssembly load or store, such as `i32.load`, with its check. */
  access(request: Request, operator: string, ...value: Wat[]): Wat[] {
    const move: Draft = [operator, ...value];
    const joined = this.#open.find((group) => this.#canJoin(group, request));
    const group = joined ?? { first: request, check: ['block'], members: [] };
    group.members.push({ at: request.at, offset: offsetIn(group, request), move });
    if (joined) return [move];
    this.#groups.push(group);
    this.#open.push(group);
    return [group.check, move];
  }

  startBlock(): void {
    this.#open = [];
  }

  /** Emits code that may not run. */
  conditionally(emit: () => Wat[]): Wat[] {
    const before = [...this.#open];
    const code = emit();
    this.#open = before;
    return code;
  }

  /** Emits an innermost loop, with the reads of its caches hoisted out of it. */
  hoistFrom(loop: () => Wat): Wat[] {
    const before = this.#groups.length;
    const code = loop();
    const hoisted: Draft = ['block'];
    const groups = this.#groups
      .slice(before)
      .filter(({ first }) => this.#kindOf(first) === 'cached');
    const caches = new Set(groups.map(({ first }) => `${first.at} ${first.access}`)).size;
    for (const group of caches <= MOST_HOISTED ? groups : []) group.hoisted = hoisted;
    return [hoisted, code];
  }

  /** Fills in the drafts. Returns undefined if the arena has no room for the caches. */
  finish(slots: InlineCacheSlots): { caches: InlineCache[]; locals: Wat[] } | undefined {
    const caches: InlineCache[] = [];
    const locals = new Map([['$base', this.#type]]);
    for (const [index, group] of this.#groups.entries()) {
      const { first, members } = group;
      const offsets = members.map(({ offset }) => offset);
      const lowest = Math.min(...offsets);
      const fixed = this.#kindOf(first) === 'fixed';
      const { access, size } = first;
      const users = members.map(({ at }) => at);
      const shape = { users, access, size, fixed, lowest, span: Math.max(...offsets) - lowest };
      const slot = slots.of(shape);
      if (slot === undefined) return undefined;
      caches.push({ ...shape, slot });
      const place = this.#check(group, caches[index], index, locals);
      for (const { offset, move } of members) move.splice(1, 0, `offset=${offset - lowest}`, place);
    }
    return { caches, locals: [...locals].map((each) => ['local', ...each]) };
  }

  /** Writes a group's check, and returns the arena offset of its lowest address. */
  #check(
    { first, check, hoisted }: Group,
    cache: InlineCache,
    index: number,
    locals: Map<string, IntegerType>,
  ): Wat {
    const { slot, size, lowest } = cache;
    const [type, base, place] = [this.#type, local('$base'), `$place${index}`];
    check.push(assign('$base', first.base));
    if (cache.fixed) {
      check.push(first.missIf(['i32.eqz', cell(slot + INLINE_CACHE.count)], index));
      return i32(lowest + (this.#context.ram.segmentAt(lowest)?.shift ?? 0));
    }
    const read = (part: keyof typeof INLINE_CACHE, partType: IntegerType): Wat => {
      const value = [`${partType}.load`, `offset=${slot + INLINE_CACHE[part]}`, i32(0)];
      if (!hoisted) return value;
      // Each copy of an unrolled loop may check the same cache, which is read only once.
      const name = `$${part}${slot}`;
      locals.set(name, partType);
      if (!hoisted.some((each) => Array.isArray(each) && each[1] === name))
        hoisted.push(assign(name, value));
      return local(name);
    };
    // Rotating the low bits to the top makes an unaligned address too big for any cache.
    const inside = [`${type}.sub`, base, read('start', type)];
    const rotated =
      size === 1 ? inside : [`${type}.rotr`, inside, [`${type}.const`, Math.log2(size)]];
    const outside = [`${type}.ge_u`, rotated, widen(type, read('count', 'i32'))];
    const hit = assign(place, op('add', lowHalf(type, base), read('shift', 'i32')));
    locals.set(place, 'i32');
    if (this.#kindOf(first) === 'cached') check.push(first.missIf(outside, index), hit);
    else check.push(['if', outside, ['then', ...this.#refill(first, cache, place)], ['else', hit]]);
    return local(place);
  }

  /** Refills a polymorphic cache from the TLB, as `refill` in inline-caches.ts would. */
  #refill(request: Request, { access, size, lowest, slot }: InlineCache, place: string): Wat[] {
    const [type, base] = [this.#type, local('$base')];
    const offset = type === 'i32' ? i32(lowest) : i64(lowest);
    const {
      find,
      hit,
      start,
      length,
      offset: found,
    } = lookUpTlb(access, size, type, [`${type}.add`, base, offset]);
    const aligned = op('and', op('add', start, size - 1), -size);
    return [
      ...find,
      request.leaveIf(['i32.eqz', hit]),
      assign(place, found),
      [
        `${type}.store`,
        i32(slot + INLINE_CACHE.start),
        [`${type}.sub`, widen(type, aligned), offset],
      ],
      setCell(
        slot + INLINE_CACHE.count,
        op('shr_u', op('sub', op('add', start, length), aligned), Math.log2(size)),
      ),
      setCell(slot + INLINE_CACHE.shift, op('sub', local(place), lowHalf(type, base))),
    ];
  }

  #kindOf({ at, sum, size }: Request): 'polymorphic' | 'fixed' | 'cached' {
    if (this.#polymorphic.has(at)) return 'polymorphic';
    const address = sum.number === undefined ? Number(sum.offset) : Number.NaN;
    return address % size === 0 && this.#context.ram.segmentAt(address) ? 'fixed' : 'cached';
  }

  #canJoin(group: Group, request: Request): boolean {
    const { first, members } = group;
    if (first.access !== request.access || first.size !== request.size) return false;
    if (first.sum.number === undefined || first.sum.number !== request.sum.number) return false;
    if (this.#kindOf(first) !== 'cached' || this.#kindOf(request) !== 'cached') return false;
    const offsets = [offsetIn(group, request), ...members.map(({ offset }) => offset)];
    const span = Math.max(...offsets) - Math.min(...offsets);
    return (offsets[0] - offsets[1]) % first.size === 0 && span <= WIDEST_SPAN;
  }
}

function offsetIn({ first }: Group, { sum }: Request): number {
  return Number(first.offset + sum.offset - first.sum.offset);
}
