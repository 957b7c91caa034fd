import assemble from 'watr/compile';
import type { Code, Instruction } from '../cpu/code.ts';
import type { Scene } from '../explain/scene.ts';
import type { Image } from '../image.ts';
import { blocksOf, flowOf } from './flow.ts';
import { Homes, type Site, Sites } from './sites.ts';
import { translate } from './translate.ts';

/** The regions that a library remembers. A machine keeps its own for as long as it needs them. */
const MOST_KEPT = 512;

export interface CompiledRegion {
  readonly module: WebAssembly.Module;
  /** All that it runs, by address. It is good wherever these are still the instructions. */
  readonly instructions: ReadonlyMap<number, Instruction>;
  /** The number of each entry, by its address. */
  readonly entries: ReadonlyMap<number, number>;
  /** By the address of the instruction that misses. */
  readonly sites: ReadonlyMap<number, readonly Site[]>;
}

const LIBRARIES = [false, true].map(() => new WeakMap<Image['text'], Library>());

/** The compiled code of one assembled program, which all of its machines share. */
export class Library {
  readonly homes = new Homes();
  /** The loads and stores that have been seen to keep moving between windows. */
  readonly roaming = new Set<number>();
  /** What the last machine to compile anything had, which a new one starts with. */
  latest: readonly CompiledRegion[] = [];
  readonly #kept = new Map<string, CompiledRegion>();

  /** Code that can be changed takes more room, which moves what lies after it in the arena. */
  static of({ image, memory }: Scene): Library {
    const libraries = LIBRARIES[Number(memory.text.writable)];
    const library = libraries.get(image.text) ?? new Library();
    libraries.set(image.text, library);
    return library;
  }

  /** Gives nothing where there is nothing to compile, or no room for it. */
  compile(
    region: readonly Instruction[],
    arrivals: ReadonlySet<number>,
    code: Code,
    { image, memory }: Scene,
  ): CompiledRegion | undefined {
    const key = region
      .map(({ address, word, destination }) => [
        address,
        word,
        destination,
        +this.roaming.has(address),
      ])
      .join();
    const kept = this.#kept.get(key);
    if (kept) return kept;

    const flow = flowOf(region, arrivals, code, image.delayedBranching);
    // A double is two accesses, and a delay slot is compiled twice.
    if (flow.entries.size === 0 || !this.homes.hasRoomFor(4 * region.length)) return undefined;
    const sites = new Sites(memory, this.homes, this.roaming);
    const { module, entries } = translate(flow, code, sites, image.delayedBranching);
    const run = flow.items.flatMap(blocksOf).flatMap((it) => it.instructions.concat(it.slot ?? []));
    const byAddress = new Map<number, Site[]>();
    for (const site of sites.all) byAddress.set(site.at, [...(byAddress.get(site.at) ?? []), site]);
    const compiled = {
      module: new WebAssembly.Module(assemble(module)),
      instructions: new Map(run.map((instruction) => [instruction.address, instruction])),
      entries,
      sites: byAddress,
    };
    if (this.#kept.size >= MOST_KEPT) this.#kept.clear();
    this.#kept.set(key, compiled);
    return compiled;
  }
}
