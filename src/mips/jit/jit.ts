import { SITES } from '../cpu/arena.ts';
import { type Code, ENTRY_BITS, type Instruction, STOP } from '../cpu/code.ts';
import type { Scene } from '../explain/scene.ts';
import type { Engine } from '../options.ts';
import { type CompiledRegion, Library } from './library.ts';
import { compiles, partition, type Warm, waysOf } from './regions.ts';
import { refill } from './sites.ts';

// Costs are counted in interpreted instructions. A region is compiled once the interpreter has spent
// about as long on it as compiling will take.
const REGION_COST = 200_000;
const INSTRUCTION_COST = 10_000;
/** An instruction that has run this often is taken along with its hot neighbours. */
const WARM = 200;
/** The least between two reviews, and what each warm instruction adds, to keep them a small part. */
const REVIEW_GAP = 2 ** 18;
const REVIEW_COST = 4000;
/** A site that has changed windows this often is compiled again, to look each address up. */
const MOST_MOVES = 20_000;
/** Far more than a program's hot code needs, and few enough for a gate to stay positive. */
const MOST_REGIONS = 4096;
/** What compiled instructions count as, so that they stay together. */
const COMPILED_HEAT = 2 ** 32;

/** Decides what one machine compiles and when, and keeps the gates that lead to it. */
export class Jit {
  readonly #scene: Scene;
  readonly #engine: Engine;
  readonly #library: Library;
  readonly #cells: Uint32Array;
  /** Oldest first. Each has the place in the table after its index. */
  #regions: readonly CompiledRegion[] = [];
  readonly #functions = new WeakMap<CompiledRegion, unknown>();
  /** The newest region that runs each address, of those that are fit to run. */
  readonly #owners = new Map<number, CompiledRegion>();
  #gates: number[] = [];
  #stops: ReadonlySet<number> = new Set();
  /** Compiled instructions that the program has then stored over. It may well do so again. */
  readonly #rewritten = new Set<number>();
  readonly #moves = new Map<number, number>();
  /** The count of interpreted instructions at which to review, and whether the gates are out of date. */
  #reviewAt = 0;
  #stale = false;

  constructor(scene: Scene, engine: Engine) {
    this.#scene = scene;
    this.#engine = engine;
    this.#library = Library.of(scene);
    this.#cells = new Uint32Array(scene.memory.arena.buffer);
    if (engine === 'interpreter') this.#reviewAt = Number.POSITIVE_INFINITY;
    if (engine === 'adaptive') {
      this.#reviewAt = REVIEW_GAP;
      this.#regions = this.#library.latest;
      this.#stale = true;
    }
    scene.memory.text.onWrite((address) => {
      if (!this.#owners.has(address)) return;
      this.#rewritten.add(address);
      this.#setGates();
    });
  }

  stopsAt(address: number): boolean {
    return this.#stops.size > 0 && this.#stops.has(address);
  }

  /** After the windows have moved, or a restore. Compiled code is kept wherever it still fits. */
  remap(stops: ReadonlySet<number>): void {
    this.#cells.fill(0, SITES / 4, (SITES + this.#library.homes.bytes) / 4);
    const same = stops.size === this.#stops.size && [...stops].every((at) => this.#stops.has(at));
    if (same && !this.#scene.memory.text.writable) return;
    this.#stops = new Set(stops);
    this.#stale = true;
  }

  /** Comes before each burst, with the number of instructions interpreted so far. */
  review(interpreted: number): void {
    if (this.#stale) this.#setGates();
    if (interpreted < this.#reviewAt) return;
    const { text, kernelText } = this.#scene.memory;
    const seen = this.#reviewCode(text) + this.#reviewCode(kernelText);
    this.#reviewAt = interpreted + Math.max(REVIEW_GAP, REVIEW_COST * seen);
  }

  /** Compiles what has earned it, and says how many instructions it had to look at. */
  #reviewCode(code: Code): number {
    const eager = this.#engine === 'eager';
    const delayed = this.#scene.image.delayedBranching;
    const warm: Warm[] = [];
    const gains = new Map<number, number>();
    for (let address = code.range.start, { end } = code; address < end; address += 4) {
      const heat = code.note(address, 'heat') >>> 0;
      const instruction =
        heat >= WARM || eager || this.#owners.has(address) ? code.at(address) : undefined;
      if (!instruction || this.#stops.has(address) || this.#rewritten.has(address)) continue;
      const owned = this.#owners.has(address);
      warm.push({ instruction, heat: owned ? COMPILED_HEAT : heat });
      if (!owned && compiles(instruction, code, delayed))
        gains.set(address, eager ? COMPILED_HEAT : heat);
    }
    const gainOf = (addresses: readonly number[]): number =>
      addresses.reduce((sum, address) => sum + (gains.get(address) ?? 0), 0);
    if (gainOf([...gains.keys()]) < REGION_COST) return warm.length;

    const regions = partition(warm, delayed);
    const arrivals = arrivalsIn(regions, code, delayed);
    const fresh = regions.flatMap((region) => {
      const addresses = region.map(({ address }) => address);
      if (gainOf(addresses) < REGION_COST + INSTRUCTION_COST * region.length) return [];
      for (const address of addresses) code.setNote(address, 'heat', WARM);
      return this.#library.compile(region, arrivals, code, this.#scene) ?? [];
    });
    if (fresh.length > 0) this.#install(fresh);
    return warm.length;
  }

  #install(fresh: readonly CompiledRegion[]): void {
    const taken = new Set(fresh.flatMap(({ instructions }) => [...instructions.keys()]));
    const needed = ({ instructions }: CompiledRegion): boolean =>
      [...instructions.keys()].some((address) => !taken.has(address));
    this.#regions = [...this.#regions.filter(needed), ...fresh].slice(-MOST_REGIONS);
    if (this.#engine === 'adaptive') this.#library.latest = this.#regions;
    this.#setGates();
  }

  /** A region that a stop or a change of code has made unfit only lies idle, since that may pass. */
  #setGates(): void {
    const { cpu, memory } = this.#scene;
    const setGate = (address: number, gate: number): void =>
      memory.codeAt(address)?.setNote(address, 'gate', gate);
    for (const address of this.#gates) setGate(address, 0);
    this.#stale = false;
    if (this.#engine === 'eager') this.#reviewAt = 0;
    this.#owners.clear();
    cpu.regions.grow(Math.max(0, this.#regions.length + 1 - cpu.regions.length));
    const fit = this.#regions.filter((region) => this.#fits(region));
    for (const region of fit) {
      for (const address of region.instructions.keys()) this.#owners.set(address, region);
    }
    this.#gates = [...this.#stops];
    fit.forEach((region, i) => {
      cpu.regions.set(i + 1, this.#functionOf(region));
      for (const [address, entry] of region.entries) {
        if (this.#owners.get(address) !== region) continue;
        this.#gates.push(address);
        setGate(address, ((i + 1) << ENTRY_BITS) | entry);
      }
    });
    for (const address of this.#stops) setGate(address, STOP);
  }

  #fits({ instructions }: CompiledRegion): boolean {
    const { memory } = this.#scene;
    for (const stop of this.#stops) if (instructions.has(stop)) return false;
    if (!memory.text.writable) return true;
    return [...instructions.values()].every(({ address, word, destination }) => {
      const now = memory.instructionAt(address);
      return now?.word === word && now.destination === destination;
    });
  }

  #functionOf(region: CompiledRegion): unknown {
    const host = { memory: this.#scene.memory.arena, missed: () => this.#missed(region) };
    const run =
      this.#functions.get(region) ?? new WebAssembly.Instance(region.module, { host }).exports.run;
    this.#functions.set(region, run);
    return run;
  }

  /** Called as a region leaves, before the instruction that missed its window. */
  #missed(region: CompiledRegion): void {
    const { cpu, memory } = this.#scene;
    for (const site of region.sites.get(cpu.pc) ?? []) {
      if (!refill(site, memory, this.#cells)) continue;
      const moves = (this.#moves.get(site.at) ?? 0) + 1;
      this.#moves.set(site.at, moves);
      if (moves < MOST_MOVES) continue;
      this.#library.roaming.add(site.at);
      this.#regions = this.#regions.filter((each) => each !== region);
      this.#setGates();
    }
  }
}

/** Where a region is reached from another, or from an instruction that the interpreter keeps. */
function arrivalsIn(regions: readonly Instruction[][], code: Code, delayed: boolean): Set<number> {
  const arrivals = new Set<number>();
  for (const region of regions) {
    const inside = new Set(region.map(({ address }) => address));
    for (const instruction of region) {
      const { destination, next, back } = waysOf(instruction, delayed);
      const kept = !compiles(instruction, code, delayed);
      for (const address of [destination, next, back]) {
        if (address !== undefined && (kept || !inside.has(address))) arrivals.add(address);
      }
    }
  }
  return arrivals;
}
