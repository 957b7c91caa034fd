import { type Code, type Instruction, NOTE } from '../cpu/code.ts';
import type { Scene } from '../explain/scene.ts';
import type { Image } from '../image.ts';
import type { Engine } from '../options.ts';
import { SP } from '../registers.ts';
import { type CompiledRegion, compile } from './compile.ts';
import { arrivalsIn, compiles, partition, type Warm } from './regions.ts';
import { Homes, type Site } from './sites.ts';

// Costs are counted in interpreted instructions. A region is compiled once the interpreter has
// spent about as long on it as compiling will take.
const REGION_COST = 1_000_000;
const INSTRUCTION_COST = 25_000;
/** An instruction that has run this often is taken along with its hot neighbours. */
const WARM = 1000;
/** Reviews that find nothing grow rarer, and each instruction looked at puts off the next. */
const SHORTEST_GAP = 2 ** 18;
const LONGEST_GAP = 2 ** 22;
const PARTITION_COST = 4000;
const SCAN_COST = 500;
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
  readonly #heats = new Map<number, number>();
  /** The loads and stores that no one window serves. */
  readonly #roaming = new Set<number>();
  readonly #queue: { region: readonly Instruction[]; arrivals: ReadonlySet<number> }[] = [];
  /** What it took to fill the queue last time. */
  #lastCost = 0;
  #gap = SHORTEST_GAP;

  constructor(engine: Engine) {
    this.#eager = engine === 'eager';
    this.patience =
      engine === 'interpreter' ? Number.POSITIVE_INFINITY : REGION_COST + SHORTEST_GAP;
  }

  static of({ image, memory }: Scene, engine: Engine): Library {
    const libraries = LIBRARIES.get(image.text) ?? new Map<string, Library>();
    // Code that can be changed takes more room, which moves what lies after it in the arena.
    const key = `${engine} ${memory.text.writable}`;
    const library = libraries.get(key) ?? new Library(engine);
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

  /** Takes over a machine's counts. */
  collect(code: Code): void {
    for (let i = 0, { length } = code; i < length; i++) {
      const address = code.range.start + 4 * i;
      const heat = code.note(address, NOTE.heat) >>> 0;
      if (heat === 0) continue;
      this.#heats.set(address, heat + (this.#heats.get(address) ?? 0));
      code.setNote(address, NOTE.heat, 0);
    }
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
      this.collect(code);
      this.#lastCost += SCAN_COST * code.length;
      if (!this.#eager && this.#surplus(code, reader) < REGION_COST) continue;
      const warm = this.#gather(code, reader);
      this.#lastCost += PARTITION_COST * warm.length;
      this.#enqueue(warm, code, reader);
    }
  }

  /** The most that any region could have earned beyond the cost of its instructions. */
  #surplus(code: Code, reader: Reader): number {
    let surplus = 0;
    for (const [address, heat] of this.#heats) {
      if (heat <= INSTRUCTION_COST || reader.runs(address) || reader.keeps(address)) continue;
      const instruction = code.holds(address) && code.at(address);
      if (!instruction || !compiles(instruction, code, reader.scene.image.delayedBranching))
        continue;
      surplus += heat - INSTRUCTION_COST;
    }
    return surplus;
  }

  #gather(code: Code, reader: Reader): Warm[] {
    const addresses = this.#eager
      ? Array.from({ length: code.length }, (_, i) => code.range.start + 4 * i)
      : [...this.#heats.keys()].filter((address) => code.holds(address)).sort((a, b) => a - b);
    const warm: Warm[] = [];
    for (const address of addresses) {
      const heat =
        this.#eager || reader.runs(address) ? WHITE_HOT : (this.#heats.get(address) ?? 0);
      const instruction = heat >= WARM && !reader.keeps(address) && code.at(address);
      if (instruction) warm.push({ instruction, heat });
    }
    return warm;
  }

  #enqueue(warm: readonly Warm[], code: Code, reader: Reader): void {
    const delayed = reader.scene.image.delayedBranching;
    const heats = new Map(warm.map(({ instruction, heat }) => [instruction, heat]));
    const regions = partition(warm, delayed);
    const arrivals = arrivalsIn(regions, code, delayed);
    for (const region of regions) {
      const gain = region
        .filter((each) => !reader.runs(each.address) && compiles(each, code, delayed))
        .reduce((sum, each) => sum + (heats.get(each) ?? 0), 0);
      if (gain < REGION_COST + INSTRUCTION_COST * region.length) continue;
      for (const { address } of region) this.#heats.set(address, WARM);
      this.#queue.push({ region, arrivals });
    }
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
