import { type Code, type Instruction, NOTE } from '../cpu/code.ts';
import type { Scene } from '../explain/scene.ts';
import type { Image } from '../image.ts';
import type { Engine } from '../options.ts';
import { type CompiledRegion, compile } from './compile.ts';
import { arrivalsIn, compiles, partition, type Warm } from './regions.ts';
import { Homes } from './sites.ts';

// Costs are counted in interpreted instructions. A region is compiled once the interpreter has spent
// about as long on it as compiling will take.
const REGION_COST = 1_000_000;
const INSTRUCTION_COST = 25_000;
/** An instruction that has run this often is taken along with its hot neighbours. */
const WARM = 1000;
/** The least between two reviews, and what each warm instruction adds, to keep them a small part. */
const REVIEW_GAP = 2 ** 18;
const REVIEW_COST = 4000;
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

  constructor(engine: Engine) {
    this.#eager = engine === 'eager';
    this.patience = engine === 'interpreter' ? Number.POSITIVE_INFINITY : REVIEW_GAP;
  }

  static of({ image, memory }: Scene, engine: Engine): Library {
    const libraries = LIBRARIES.get(image.text) ?? new Map<string, Library>();
    // Code that can be changed takes more room, which moves what lies after it in the arena.
    const key = `${engine} ${memory.text.writable}`;
    const library = libraries.get(key) ?? new Library(engine);
    LIBRARIES.set(image.text, libraries.set(key, library));
    return library;
  }

  /** Takes over a machine's counts, and compiles what has earned it. */
  review(reader: Reader): void {
    const { text, kernelText } = reader.scene.memory;
    let seen = 0;
    for (const code of [text, kernelText]) {
      const warm = this.#gather(code, reader);
      seen += warm.length;
      this.#compileEarned(warm, code, reader);
    }
    this.patience = Math.max(REVIEW_GAP, REVIEW_COST * seen);
  }

  /** Gives up a region, so that next time this instruction will look each of its addresses up. */
  roams(address: number, region: CompiledRegion): void {
    this.#roaming.add(address);
    this.regions = this.regions.filter((each) => each !== region);
  }

  #gather(code: Code, reader: Reader): Warm[] {
    const warm: Warm[] = [];
    for (let address = code.range.start, { end } = code; address < end; address += 4) {
      const fresh = code.note(address, NOTE.heat) >>> 0;
      const total = fresh + (this.#heats.get(address) ?? 0);
      if (fresh > 0) {
        this.#heats.set(address, total);
        code.setNote(address, NOTE.heat, 0);
      }
      const heat = this.#eager || reader.runs(address) ? WHITE_HOT : total;
      const instruction = heat >= WARM && !reader.keeps(address) && code.at(address);
      if (instruction) warm.push({ instruction, heat });
    }
    return warm;
  }

  #compileEarned(warm: readonly Warm[], code: Code, reader: Reader): void {
    const { scene } = reader;
    const delayed = scene.image.delayedBranching;
    const gains = new Map<Instruction, number>();
    for (const { instruction, heat } of warm) {
      if (reader.runs(instruction.address) || !compiles(instruction, code, delayed)) continue;
      gains.set(instruction, heat);
    }
    const gainOf = (instructions: readonly Instruction[]): number =>
      instructions.reduce((sum, instruction) => sum + (gains.get(instruction) ?? 0), 0);
    if (gainOf([...gains.keys()]) < REGION_COST) return;

    const regions = partition(warm, delayed);
    const arrivals = arrivalsIn(regions, code, delayed);
    for (const region of regions) {
      if (gainOf(region) < REGION_COST + INSTRUCTION_COST * region.length) continue;
      for (const { address } of region) this.#heats.set(address, WARM);
      const compiled = compile(region, {
        scene,
        code,
        arrivals,
        homes: this.homes,
        roaming: this.#roaming,
      });
      if (compiled) this.#add(compiled);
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
