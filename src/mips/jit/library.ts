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
 * Heat is forgotten after this much sleep, since code that takes longer to earn its compilation
 * costs too little of a core to be worth a pause. That ends once so much has been interpreted that
 * the run is evidently a long one, in which even a wasted compilation would hardly show.
 */
const COOLING_SECONDS = 20;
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
  readonly homes = new Homes();
  readonly #eager: boolean;
  readonly #scanCost: number;
  /** For each text segment, by its start. */
  readonly #heats = new Map<number, Heat>();
  /** The loads and stores that no one window serves. */
  readonly #roaming = new Set<number>();
  readonly #queue: Chosen[] = [];
  /** What it took to fill the queue last time. */
  #lastCost = 0;
  #gap = SHORTEST_GAP;
  #interpreted = 0;
  /** When heat was last forgotten, in interpreted instructions, and the sleep since then. */
  #cooledAt = 0;
  #sleptSeconds = 0;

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
    if (this.#sleptSeconds < COOLING_SECONDS || this.#interpreted > LONG_RUN) return;
    if (this.#interpreted - this.#cooledAt < SHORTEST_GAP + this.#scanCost) return;
    [this.#cooledAt, this.#sleptSeconds] = [this.#interpreted, 0];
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
      const { chosen, cost } = choose(code, heat, reader, this.#eager);
      this.#lastCost += cost + SCAN_COST * code.length;
      for (const { address } of chosen.flatMap(({ region }) => region)) heat.set(address, WARM);
      this.#queue.push(...chosen);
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
