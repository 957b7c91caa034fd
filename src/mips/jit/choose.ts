/**
 * Finds the regions that have earned their compilation: those on which the interpreter has spent
 * about as long as compiling will take. Costs are counted in interpreted instructions.
 */
import type { Code, Instruction } from '../cpu/code.ts';
import type { Scene } from '../explain/scene.ts';
import type { Heat } from './heat.ts';
import { arrivalsIn, compiles, partition, pool, type Warm } from './regions.ts';

export const REGION_COST = 1_000_000;
const INSTRUCTION_COST = 25_000;
const PARTITION_COST = 4000;
/** An instruction that has run this often is taken along with its hot neighbours. */
export const WARM = 1000;
/** What compiled instructions count as, so that they stay together. */
const WHITE_HOT = 2 ** 32;

/** The machine that a review is for. */
export interface Reader {
  readonly scene: Scene;
  /** It has compiled code for this address, and can use it. */
  runs(address: number): boolean;
  /** This address must be left to the interpreter. */
  keeps(address: number): boolean;
}

export interface Chosen {
  readonly region: readonly Instruction[];
  readonly arrivals: ReadonlySet<number>;
}

/** `cost` is that of looking. With `eager`, all code counts as hot. */
export function choose(
  code: Code,
  heat: Heat,
  reader: Reader,
  eager: boolean,
): { chosen: Chosen[]; cost: number } {
  if (!eager && surplus(code, heat, reader) < REGION_COST) return { chosen: [], cost: 0 };
  const warm = heat.from(eager ? 0 : WARM, code).flatMap((address): Warm | [] => {
    const instruction = !reader.keeps(address) && code.at(address);
    if (!instruction) return [];
    return { instruction, heat: eager || reader.runs(address) ? WHITE_HOT : heat.at(address) };
  });
  const cost = PARTITION_COST * warm.length;
  const whole = earned(warm, code, reader);
  if (whole.length > 0 || eager) return { chosen: whole, cost };
  // A busy loop need not wait until it has paid for all of its lukewarm surroundings too.
  const hot = warm.filter((each) => each.heat >= INSTRUCTION_COST);
  return { chosen: earned(hot, code, reader), cost: cost + PARTITION_COST * hot.length };
}

/** The most that any region could have earned beyond the cost of its instructions. */
function surplus(code: Code, heat: Heat, reader: Reader): number {
  let sum = 0;
  for (const address of heat.from(INSTRUCTION_COST, code)) {
    const instruction = !reader.runs(address) && !reader.keeps(address) && code.at(address);
    if (instruction && compiles(instruction, code, reader.scene.image.delayedBranching)) {
      sum += heat.at(address) - INSTRUCTION_COST;
    }
  }
  return sum;
}

function earned(warm: readonly Warm[], code: Code, reader: Reader): Chosen[] {
  const delayed = reader.scene.image.delayedBranching;
  const heats = new Map(warm.map(({ instruction, heat }) => [instruction, heat]));
  const gainOf = (region: readonly Instruction[]): number =>
    region
      .filter((each) => !reader.runs(each.address) && compiles(each, code, delayed))
      .reduce((sum, each) => sum + (heats.get(each) ?? 0), -INSTRUCTION_COST * region.length);
  const hasEarned = (region: readonly Instruction[]): boolean => gainOf(region) >= REGION_COST;
  const regions = partition(warm, delayed);
  // Those that have paid only for their own instructions may share the cost of one region.
  const poor = regions.filter((region) => gainOf(region) > 0 && !hasEarned(region));
  const rich = [...regions, pool(poor)].filter(hasEarned);
  if (rich.length === 0) return [];
  const arrivals = arrivalsIn(regions, code, delayed);
  return rich.map((region) => ({ region, arrivals }));
}
