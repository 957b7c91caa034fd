import assemble from 'watr/compile';
import { groupBy } from '../../core/group-by.ts';
import type { Code, Instruction } from '../cpu/code.ts';
import type { Scene } from '../explain/scene.ts';
import { blocksOf, flowOf, runBy } from './flow.ts';
import { type Homes, type Site, Sites } from './sites.ts';
import { translate } from './translate.ts';

export interface CompiledRegion {
  readonly module: WebAssembly.Module;
  /** All that it runs, by address. It is good wherever these are still the instructions. */
  readonly instructions: ReadonlyMap<number, Instruction>;
  /** The number of each entry, by its address. */
  readonly entries: ReadonlyMap<number, number>;
  /** By the address of the instruction that misses. */
  readonly sites: ReadonlyMap<number, readonly Site[]>;
}

export interface Surroundings {
  readonly scene: Scene;
  readonly code: Code;
  readonly arrivals: ReadonlySet<number>;
  readonly homes: Homes;
  readonly roaming: ReadonlySet<number>;
}

/** Gives nothing where there is nothing to compile, or no room for its windows. */
export function compile(
  region: readonly Instruction[],
  { scene, code, arrivals, homes, roaming }: Surroundings,
): CompiledRegion | undefined {
  const delayed = scene.image.delayedBranching;
  const flow = flowOf(region, arrivals, code, delayed);
  // A double is two accesses, and a delay slot is compiled twice.
  if (flow.entries.size === 0 || !homes.hasRoomFor(4 * region.length)) return undefined;
  const sites = new Sites(scene.memory, homes, roaming);
  const { module, entries } = translate(flow, code, sites, delayed);
  const instructions = flow.items.flatMap(blocksOf).flatMap(runBy);
  return {
    module: new WebAssembly.Module(assemble(module)),
    instructions: new Map(instructions.map((instruction) => [instruction.address, instruction])),
    entries,
    sites: groupBy(sites.all, ({ at }) => at),
  };
}
