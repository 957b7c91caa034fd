import assemble from 'watr/compile';
import type { Instruction } from '../architecture.ts';
import type { EngineContext } from '../context.ts';
import type { HostFunction } from '../language.ts';
import { controlFlowOf, nodesOf } from './blocks.ts';
import { type HotRegion, hotRegions, type MachineView, REGION_COST, WARM } from './hot-regions.ts';
import { type InlineCache, InlineCacheSlots } from './inline-caches.ts';
import { withNeighbours } from './neighbours.ts';
import { Translator } from './translate.ts';

export interface CompiledRegion {
  readonly module: WebAssembly.Module;
  readonly helpers: Readonly<Record<string, HostFunction>>;
  /** Its instructions, by address. The region is valid in any machine that has the same ones. */
  readonly instructions: ReadonlyMap<number, Instruction>;
  /** The number of each entry point, by its address. */
  readonly entryPoints: ReadonlyMap<number, number>;
  readonly caches: readonly InlineCache[];
}

/**
 * The interpreted instructions between scans for hot regions. The gap doubles each time a scan
 * finds none. With a fixed gap, the `blit` benchmark runs a third slower.
 */
const SHORTEST_GAP = 2 ** 18;
const LONGEST_GAP = 2 ** 22;
/** Far more than a program's hot code needs, and few enough for an entry point to fit in 31 bits. */
const MOST_REGIONS = 4096;

/**
 * The compiled code of one program, and the counts that decide what to compile next. All machines
 * of the program share it, so code gets hot over many short runs as it does in one long run.
 */
export class CodeCache {
  /** The array is replaced and never mutated. Where two regions hold one address, the later is used. */
  regions: readonly CompiledRegion[] = [];
  /** The instructions to interpret before the next scan. */
  untilScan = REGION_COST + SHORTEST_GAP;
  /** How often each address has been interpreted. */
  readonly counts = new Map<number, number>();
  readonly slots = new InlineCacheSlots();
  /** The loads and stores whose inline caches keep missing, as they reach several ranges of memory. */
  readonly #polymorphic = new Set<number>();
  /** The loads and stores that have reached a device, in any machine. */
  readonly #deviceUsers = new Set<number>();
  readonly #queue: HotRegion[] = [];
  #gap = SHORTEST_GAP;

  /** Compiles one hot region, if there is any. One at a time keeps each pause short. */
  scan(machine: MachineView): void {
    if (this.#queue.length === 0) {
      this.#queue.push(...hotRegions(this.counts, machine));
      for (const { address } of this.#queue.flatMap(({ nodes }) => nodes))
        this.counts.set(address, WARM);
    }
    const region = this.#queue.shift();
    if (region) this.compile(withNeighbours(region, this.counts, machine), machine.context);
    this.#gap = region ? SHORTEST_GAP : Math.min(2 * this.#gap, LONGEST_GAP);
    this.untilScan = this.#gap;
  }

  compile(region: HotRegion, context: EngineContext): void {
    const flow = controlFlowOf(region, context.architecture.delaySlots ?? false);
    if (flow.entryPoints.size === 0) return;
    for (const address of context.memory.deviceUsers) this.#deviceUsers.add(address);
    const translator = new Translator(flow, context, this.#polymorphic, this.#deviceUsers);
    const translation = translator.translate(this.slots);
    if (!translation) return;
    const { blocks, entryPoints } = translator.branches;
    this.#add({
      module: new WebAssembly.Module(assemble(translation.module)),
      helpers: translator.helpers,
      instructions: new Map(
        blocks.flatMap(nodesOf).map((node) => [node.address, node.instruction]),
      ),
      entryPoints,
      caches: translation.caches,
    });
  }

  /** Drops a region, so that it is compiled again with these caches refilling themselves. */
  makePolymorphic(region: CompiledRegion, caches: readonly InlineCache[]): void {
    for (const address of caches.flatMap(({ users }) => users)) this.#polymorphic.add(address);
    this.regions = this.regions.filter((each) => each !== region);
  }

  #add(fresh: CompiledRegion): void {
    const stillNeeded = ({ instructions }: CompiledRegion): boolean =>
      [...instructions.keys()].some((address) => !fresh.instructions.has(address));
    // Sorting by size makes the largest region win. A breakpoint splits a region into smaller ones,
    // and the whole one takes over again when the breakpoint is removed.
    this.regions = [...this.regions.filter(stillNeeded), fresh]
      .sort((a, b) => a.instructions.size - b.instructions.size)
      .slice(-MOST_REGIONS);
  }
}
