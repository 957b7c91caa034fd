import type { Code } from '../cpu/code.ts';
import type { Memory } from '../cpu/memory.ts';
import type { Scene } from '../explain/scene.ts';
import type { Image } from '../image.ts';
import type { Engine } from '../options.ts';
import { SP } from '../registers.ts';
import { type Chosen, choose, REGION_COST, type Reader, WARM } from './choose.ts';
import { type CompiledRegion, compile } from './compile.ts';
import { Heat } from './heat.ts';
import { Homes, type Site } from './sites.ts';

/**
 * Heat is scaled down to what this much sleep gathers, since code that takes longer to earn its
 * compilation costs too little of a core to be worth a pause. That ends once so much has been
 * interpreted that the run is evidently a long one, in which a wasted compilation would hardly show.
 */
const RECENT_SECONDS = 20;
const LONG_RUN = 2 ** 25;
/** Reviews that find nothing grow rarer, and each instruction looked at puts off the next. */
const SHORTEST_GAP = 2 ** 18;
const LONGEST_GAP = 2 ** 22;
const SCAN_COST = 100;
/** How far on a site that misses is taken to hide others. */
const HIDDEN_BYTES = 16;
/** Far more than a program's hot code needs, and few enough for a gate to stay positive. */
const MOST_REGIONS = 4096;

const LIBRARIES = new WeakMap<Image['text'], Map<string, Library>>();

/**
 * Decides when to compile one assembled program, and holds the result. All of its machines share
 * this, so many short runs earn compiled code as one long one does.
 */
export class Library {
  /** Replaced, never changed. Where two run one address, the later is the better. */
  regions: readonly CompiledRegion[] = [];
  /** The instructions to interpret before the next review. */
  patience: number;
  /** By all of the machines. */
  interpreted = 0;
  readonly homes = new Homes();
  readonly #eager: boolean;
  /** For each text segment, by its start. */
  readonly #heats = new Map<number, Heat>();
  /** The loads and stores that no one window serves. */
  readonly #roaming = new Set<number>();
  readonly #queue: Chosen[] = [];
  /** What it took to fill the queue last time. */
  #lastCost = 0;
  #gap = SHORTEST_GAP;
  /** The sleep during which the heat was gathered. */
  #sleptSeconds = 0;

  constructor(engine: Engine, { text }: Memory) {
    this.#eager = engine === 'eager';
    const firstGap = REGION_COST + SHORTEST_GAP + SCAN_COST * text.length;
    this.patience = engine === 'interpreter' ? Number.POSITIVE_INFINITY : firstGap;
  }

  static of({ image, memory }: Scene, engine: Engine): Library {
    const libraries = LIBRARIES.get(image.text) ?? new Map<string, Library>();
    // Code that can be changed takes more room, which moves what lies after it in the arena.
    const key = `${engine} ${memory.text.writable}`;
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

  /** A machine has interpreted so many. */
  ran(instructions: number): void {
    this.patience -= instructions;
    this.interpreted += instructions;
  }

  /** A machine has slept, or waited for text. */
  slept(seconds: number): void {
    this.#sleptSeconds += seconds;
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
    const cools = this.#sleptSeconds > RECENT_SECONDS && this.interpreted < LONG_RUN;
    this.#lastCost = 0;
    for (const code of [text, kernelText]) {
      const heat = this.collect(code);
      if (cools) heat.cool(RECENT_SECONDS / this.#sleptSeconds, WARM, code);
      const { chosen, cost } = choose(code, heat, reader, this.#eager);
      this.#lastCost += cost + SCAN_COST * code.length;
      for (const { address } of chosen.flatMap(({ region }) => region)) heat.set(address, WARM);
      this.#queue.push(...chosen);
    }
    if (cools) this.#sleptSeconds = RECENT_SECONDS;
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
