import type { Code, Instruction } from '../cpu/code.ts';
import type { Memory } from '../cpu/memory.ts';
import type { Scene } from '../explain/scene.ts';
import type { Image } from '../image.ts';
import type { Engine } from '../options.ts';
import { SP } from '../registers.ts';
import { type CompiledRegion, compile } from './compile.ts';
import { Heat } from './heat.ts';
import { arrivalsIn, compiles, partition, pool, type Warm } from './regions.ts';
import { Homes, type Site } from './sites.ts';

// Costs are counted in interpreted instructions. A region is compiled once the interpreter has
// spent about as long on it as compiling will take.
const REGION_COST = 1_000_000;
const INSTRUCTION_COST = 25_000;
/** An instruction that has run this often is taken along with its hot neighbours. */
const WARM = 1000;
/**
 * Heat is forgotten after this much sleep. Code that takes longer to earn its compilation costs so
 * little of a core that nobody would gain what the pause has cost.
 */
const COOLING_SECONDS = 20;
/** Reviews that find nothing grow rarer, and each instruction looked at puts off the next. */
const SHORTEST_GAP = 2 ** 18;
const LONGEST_GAP = 2 ** 22;
const PARTITION_COST = 4000;
const SCAN_COST = 100;
/** How far on a site that misses is taken to hide others. */
const HIDDEN_BYTES = 16;
/** Far more than a program's hot code needs, and few enough for a gate to stay positive. */
const MOST_REGIONS = 4096;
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

const LIBRARIES = new WeakMap<Image['text'], Map<string, Library>>();

/**
 * Decides what to compile of one assembled program, and holds the result. All of its machines share
 * this, so many short runs earn compiled code as one long one does.
 */
export class Library {
  /** Replaced, never changed. Where two run one address, the later is the better. */
  regions: readonly CompiledRegion[] = [];
  /** The instructions to interpret before the next review. */
  patience: number;
  readonly homes = new Homes();
  readonly #eager: boolean;
  readonly #scanCost: number;
  /** For each text segment, by its start. */
  readonly #heats = new Map<number, Heat>();
  /** The loads and stores that no one window serves. */
  readonly #roaming = new Set<number>();
  readonly #queue: { region: readonly Instruction[]; arrivals: ReadonlySet<number> }[] = [];
  /** What it took to fill the queue last time. */
  #lastCost = 0;
  #gap = SHORTEST_GAP;
  /** Since heat was last forgotten. */
  #sleptSeconds = 0;
  #interpreted = 0;

  constructor(engine: Engine, { text }: Memory) {
    this.#eager = engine === 'eager';
    this.#scanCost = SCAN_COST * text.length;
    this.patience = engine === 'interpreter' ? Number.POSITIVE_INFINITY : this.#firstGap;
  }

  get #firstGap(): number {
    return REGION_COST + SHORTEST_GAP + this.#scanCost;
  }

  static of({ image, memory }: Scene, engine: Engine): Library {
    const libraries = LIBRARIES.get(image.text) ?? new Map<string, Library>();
    // Code that can be changed takes more room, which moves what lies after it in the arena.
    const key = `${engine} ${memory.text.writable} ${memory.flipsAway}`;
    const library = libraries.get(key) ?? new Library(engine, memory);
    LIBRARIES.set(image.text, libraries.set(key, library));
    return library;
  }

  /** Compiles what has earned it, a region at a time, so that no pause is long. */
  review(reader: Reader): void {
    const { scene } = reader;
    if (this.#queue.length === 0) this.#choose(reader);
    this.#gap = this.#queue.length > 0 ? SHORTEST_GAP : Math.min(2 * this.#gap, LONGEST_GAP);
    for (const { region, arrivals } of this.#queue.splice(0, this.#eager ? MOST_REGIONS : 1)) {
      const code = scene.memory.text.holds(region[0].address)
        ? scene.memory.text
        : scene.memory.kernelText;
      const compiled = compile(region, {
        scene,
        code,
        arrivals,
        homes: this.homes,
        roaming: this.#roaming,
      });
      if (compiled) this.#add(compiled);
    }
    this.patience = Math.max(this.#gap, this.#queue.length > 0 ? 0 : this.#lastCost);
  }

  /** Takes over a machine's counts, and gives the totals. */
  collect(code: Code): Heat {
    const heat = this.#heats.get(code.range.start) ?? new Heat(code);
    this.#heats.set(code.range.start, heat);
    heat.collect(code);
    return heat;
  }

  interpreted(instructions: number): void {
    this.patience -= instructions;
    this.#interpreted += instructions;
  }

  /** A machine has slept, or waited for text. */
  slept(seconds: number, { memory }: Scene): void {
    this.#sleptSeconds += seconds;
    if (this.#sleptSeconds < COOLING_SECONDS) return;
    if (this.#interpreted < SHORTEST_GAP + this.#scanCost) return;
    this.#sleptSeconds = this.#interpreted = 0;
    for (const code of [memory.text, memory.kernelText]) this.collect(code).cool(WARM, code);
    if (this.#queue.length === 0) this.patience = this.#firstGap;
  }

  /** Gives up a region, so that next time this site will find its windows by itself. */
  roams({ at, register }: Site, region: CompiledRegion): void {
    this.#roaming.add(at);
    // Its misses have hidden those of the next few, which would each cost another compilation.
    for (const next of register === 0 ? [] : [...region.sites.values()].flat()) {
      const near = next.at > at && next.at <= at + HIDDEN_BYTES;
      if (near && next.register !== 0 && next.register !== SP) this.#roaming.add(next.at);
    }
    this.regions = this.regions.filter((each) => each !== region);
  }

  #choose(reader: Reader): void {
    const { text, kernelText } = reader.scene.memory;
    this.#lastCost = 0;
    for (const code of [text, kernelText]) {
      const heat = this.collect(code);
      this.#lastCost += SCAN_COST * code.length;
      if (!this.#eager && surplus(code, heat, reader) < REGION_COST) continue;
      // A busy loop need not wait until it has paid for all of its lukewarm surroundings too.
      for (const least of [WARM, INSTRUCTION_COST]) {
        const warm = this.#gather(code, heat, least, reader);
        this.#lastCost += PARTITION_COST * warm.length;
        if (this.#enqueue(warm, code, heat, reader) || this.#eager) break;
      }
    }
  }

  #gather(code: Code, counts: Heat, least: number, reader: Reader): Warm[] {
    const warm: Warm[] = [];
    for (const address of counts.from(this.#eager ? 0 : WARM, code)) {
      const heat = this.#eager || reader.runs(address) ? WHITE_HOT : counts.at(address);
      const instruction = heat >= least && !reader.keeps(address) && code.at(address);
      if (instruction) warm.push({ instruction, heat });
    }
    return warm;
  }

  /** Says whether any region has earned its compilation. */
  #enqueue(warm: readonly Warm[], code: Code, counts: Heat, reader: Reader): boolean {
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
    const earned = [...regions, pool(poor)].filter(hasEarned);
    if (earned.length === 0) return false;
    const arrivals = arrivalsIn(regions, code, delayed);
    for (const region of earned) {
      for (const { address } of region) counts.set(address, WARM);
      this.#queue.push({ region, arrivals });
    }
    return true;
  }

  #add(fresh: CompiledRegion): void {
    const needed = ({ instructions }: CompiledRegion): boolean =>
      [...instructions.keys()].some((address) => !fresh.instructions.has(address));
    // The largest wins, so the pieces that a stop made give way again once it has gone.
    this.regions = [...this.regions.filter(needed), fresh]
      .sort((a, b) => a.instructions.size - b.instructions.size)
      .slice(-MOST_REGIONS);
  }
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
