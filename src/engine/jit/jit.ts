/**
 * The JIT compiles hot code to WebAssembly. `hot-regions` and `regions` choose it, `blocks` and
 * `branches` give it structure, and `translate` emits it. The result goes into a `CodeCache`.
 */
import type { EngineContext } from '../context.ts';
import { sameInstruction } from '../decoded-code.ts';
import { CALL_COST } from '../interpreter.ts';
import { BLOCK_BITS, INLINE_CACHE } from '../layout.ts';
import type { CodeCache, CompiledRegion } from './code-cache.ts';
import { DeviceCalls } from './device-calls.ts';
import { type MachineView, reachableRegions } from './hot-regions.ts';
import { type InlineCache, refill } from './inline-caches.ts';

/**
 * After this many misses an inline cache counts as polymorphic, and its region is compiled again.
 * With no limit, a routine that is passed static and stack addresses alternately is a third slower.
 * With a limit of one, a game is compiled twice for no gain.
 */
const MOST_MISSES = 200;

/** Links one machine to its program's code cache: it sets entry points, and fills inline caches. */
export class Jit {
  readonly #context: EngineContext;
  readonly #cache: CodeCache;
  readonly #table: WebAssembly.Table;
  readonly #eager: boolean;
  readonly #arena: DataView;
  readonly #machine: MachineView;
  readonly #deviceCalls: DeviceCalls;
  readonly #functions = new WeakMap<CompiledRegion, unknown>();
  /** The cache's regions when they were last linked, or null if they must be linked again. */
  #cachedAtLink: readonly CompiledRegion[] | null = null;
  /** The cache's regions that match this machine's code and hold none of its stops. */
  #linked: readonly CompiledRegion[] = [];
  /** For each address, the linked region that runs it. */
  readonly #regionAt = new Map<number, CompiledRegion>();
  /** Compiled instructions that the program has then stored over. It may well do so again. */
  readonly #rewritten = new Set<number>();
  /** In the eager mode, the addresses whose reachable code has been compiled already. */
  readonly #reached = new Set<number>();
  readonly #misses = new Map<InlineCache, number>();
  /** How many instructions this machine has interpreted, and how many it had at `#reportCounts`. */
  #interpreted = 0;
  #reported = 0;

  constructor(
    context: EngineContext,
    cache: CodeCache,
    table: WebAssembly.Table,
    eager: boolean,
    calledOut: () => void,
  ) {
    this.#deviceCalls = new DeviceCalls(context, calledOut);
    this.#context = context;
    this.#cache = cache;
    this.#table = table;
    this.#eager = eager;
    this.#arena = new DataView(context.arena.buffer);
    this.#machine = {
      context,
      isCompiled: (address) => this.#regionAt.has(address),
      isExcluded: (address) => context.code.stops.has(address) || this.#rewritten.has(address),
    };
  }

  /** Call before each burst. It may compile a region. */
  prepare(pc: number): void {
    const cache = this.#cache;
    this.budgetChanged();
    this.#relink();
    if (this.#eager) {
      const regions = reachableRegions(pc, this.#reached, this.#machine);
      for (const region of regions) cache.compile(region, this.#context);
    } else if (cache.untilScan <= 0) {
      this.#reportCounts();
      cache.scan(this.#machine);
    }
    this.#relink();
  }

  /** Call after each burst, with the number of instructions that the burst interpreted. */
  ran(interpreted: number): void {
    const listsForms = this.#context.architecture.forms.length > 0;
    this.#cache.untilScan -= interpreted * (listsForms ? 1 : 1 + CALL_COST);
    this.#interpreted += interpreted;
    // A run may end at any time, and other machines of the program should profit from its counts.
    if (this.#interpreted > 2 * this.#reported) this.#reportCounts();
  }

  budgetChanged(): void {
    this.#deviceCalls.forgetCounters();
  }

  relinkSoon(): void {
    this.#cachedAtLink = null;
  }

  /** After a restore or a load, an unlinked region may match the code in memory again. */
  codeMayHaveReturned(): void {
    if (this.#linked.length !== this.#cachedAtLink?.length) this.relinkSoon();
  }

  /** Unlinks the regions that hold changed instructions, at once, since a burst may be under way. */
  invalidate(addresses: readonly number[], byProgram: boolean): void {
    const compiled = addresses.filter((address) => this.#regionAt.has(address));
    if (compiled.length === 0) return;
    this.#deviceCalls.regionIsStale = true;
    if (byProgram) for (const address of compiled) this.#rewritten.add(address);
    const isStale = ({ instructions }: CompiledRegion): boolean =>
      compiled.some((address) => instructions.has(address));
    this.#link(this.#linked.filter((region) => !isStale(region)));
  }

  flushInlineCaches(loadsToo: boolean): void {
    this.#deviceCalls.regionIsStale = true;
    const { loads, stores } = this.#cache.slots;
    for (const slots of loadsToo ? [loads, stores] : [stores]) {
      for (const slot of slots) this.#arena.setUint32(slot + INLINE_CACHE.count, 0);
    }
  }

  #reportCounts(): void {
    this.#reported = this.#interpreted;
    this.#context.code.moveCountsTo(this.#cache.counts);
  }

  /** A region that holds a stop or a changed instruction stays in the cache, but unlinked. */
  #relink(): void {
    if (this.#cachedAtLink !== this.#cache.regions) this.#link(this.#validRegions());
  }

  #validRegions(): CompiledRegion[] {
    const { code } = this.#context;
    const isValid = ({ instructions }: CompiledRegion): boolean =>
      [...instructions].every(
        ([at, each]) => !code.stops.has(at) && sameInstruction(each, code.at(at)),
      );
    this.#cachedAtLink = this.#cache.regions;
    return this.#cachedAtLink.filter(isValid);
  }

  #link(regions: readonly CompiledRegion[]): void {
    const { code } = this.#context;
    for (const { entryPoints } of this.#linked) {
      for (const address of entryPoints.keys()) code.setEntry(address, 0);
    }
    const covered = this.#regionAt.size;
    this.#linked = regions;
    this.#regionAt.clear();
    for (const region of regions) {
      for (const address of region.instructions.keys()) this.#regionAt.set(address, region);
    }
    if (this.#regionAt.size < covered) this.#reached.clear();
    this.#table.grow(Math.max(0, regions.length + 1 - this.#table.length));
    // Slot 0 of the table is never used, because an entry point of 0 means that there is none.
    regions.forEach((region, i) => {
      this.#table.set(i + 1, this.#functionOf(region));
      for (const [address, block] of region.entryPoints) {
        if (this.#regionAt.get(address) === region)
          code.setEntry(address, ((i + 1) << BLOCK_BITS) | block);
      }
    });
  }

  #functionOf(region: CompiledRegion): unknown {
    if (!this.#functions.has(region)) {
      const refill = (index: number, base: number): void => this.#missed(region, index, base);
      const device = this.#deviceCalls.call;
      const host = { memory: this.#context.arena, refill, device, ...region.helpers };
      this.#functions.set(region, new WebAssembly.Instance(region.module, { host }).exports.run);
    }
    return this.#functions.get(region);
  }

  /** Called as a region leaves, before the instruction whose inline cache missed. */
  #missed(region: CompiledRegion, index: number, base: number): void {
    const cache = region.caches[index];
    if (!refill(cache, base, this.#context, this.#arena)) return;
    const misses = (this.#misses.get(cache) ?? 0) + 1;
    this.#misses.set(cache, misses);
    if (misses !== MOST_MISSES) return;
    // A miss leaves the region before later caches are tried, so their counts are too low. Taking
    // every cache that has missed saves compiling the region again for each.
    this.#cache.makePolymorphic(
      region,
      region.caches.filter((each) => this.#misses.has(each)),
    );
  }
}
