import { SITES } from '../cpu/arena.ts';
import { ENTRY_BITS, NOTE, STOP } from '../cpu/code.ts';
import type { Scene } from '../explain/scene.ts';
import type { Engine } from '../options.ts';
import type { CompiledRegion } from './compile.ts';
import { Library } from './library.ts';
import { refill, type Site } from './sites.ts';

/** A site that misses this often in so many instructions is hooked, or keeps changing windows. */
const MOST_MISSES = 200;
const MISS_PERIOD = 2 ** 18;
/** Handing in heat costs about this many interpreted instructions for each in the program. */
const HAND_IN_COST = 100;
/** A review reads its own machine's heat, so none is handed in until others have run this much. */
const SHARED = 500_000;

/** One machine's use of its program's compiled code: it keeps the gates, and fills the windows. */
export class Jit {
  readonly #scene: Scene;
  readonly #engine: Engine;
  readonly #library: Library;
  readonly #cells: Uint32Array;
  /** The library's regions when the gates were set, or null if they must be set again. */
  #regions: readonly CompiledRegion[] | null = null;
  readonly #functions = new WeakMap<CompiledRegion, unknown>();
  /** The best region that runs each address, of those that are fit to run. */
  readonly #owners = new Map<number, CompiledRegion>();
  #gates: number[] = [];
  #stops: ReadonlySet<number> = new Set();
  /** Compiled instructions that the program has then stored over. It may well do so again. */
  readonly #rewritten = new Set<number>();
  readonly #misses = new Map<Site, number>();
  #missesAge = 0;
  #interpreted = 0;
  /** A run may end at any time, so it hands in its heat each time that it has doubled. */
  #handInAt: number;

  constructor(scene: Scene, engine: Engine) {
    this.#scene = scene;
    this.#engine = engine;
    this.#library = Library.of(scene, engine);
    this.#cells = new Uint32Array(scene.memory.arena.buffer);
    this.#handInAt = HAND_IN_COST * scene.memory.text.length;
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
    this.#regions = null;
  }

  /** Comes before each burst. */
  prepare(): void {
    const library = this.#library;
    if (this.#regions !== library.regions) this.#setGates();
    if (this.#engine === 'adaptive' && this.#interpreted > this.#handInAt) {
      this.#handInAt = 2 * this.#interpreted;
      if (library.interpreted - this.#interpreted > SHARED)
        library.collect(this.#scene.memory.text);
    }
    if (library.patience > 0) return;
    library.review({
      scene: this.#scene,
      runs: (address) => this.#owners.has(address),
      keeps: (address) => this.#stops.has(address) || this.#rewritten.has(address),
    });
    // This also gives the gates that the interpreter has shut another chance.
    this.#setGates();
  }

  /** Comes after it, with its number of instructions, and how many of those were not compiled. */
  ran(all: number, interpreted: number): void {
    this.#library.ran(interpreted);
    this.#interpreted += interpreted;
    this.#missesAge += all;
    if (this.#missesAge < MISS_PERIOD) return;
    this.#missesAge = 0;
    if (this.#misses.size > 0) this.#misses.clear();
  }

  slept(seconds: number): void {
    this.#library.slept(seconds);
  }

  /** A region made unfit by a stop or a change of code only lies idle, since that may pass. */
  #setGates(): void {
    const { cpu, memory } = this.#scene;
    const setGate = (address: number, gate: number): void =>
      memory.codeAt(address)?.setNote(address, NOTE.gate, gate);
    for (const address of this.#gates) setGate(address, 0);
    const owned = this.#regions ? this.#owners.size : -1;
    this.#regions = this.#library.regions;
    this.#owners.clear();
    const fit = this.#regions.filter((region) => this.#fits(region));
    for (const region of fit) {
      for (const address of region.instructions.keys()) this.#owners.set(address, region);
    }
    if (this.#engine === 'eager' && (owned < 0 || this.#owners.size < owned))
      this.#library.patience = 0;

    this.#gates = [...this.#stops];
    cpu.regions.grow(Math.max(0, fit.length + 1 - cpu.regions.length));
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
      const misses = (this.#misses.get(site) ?? 0) + 1;
      this.#misses.set(site, misses);
      if (misses === MOST_MISSES) this.#library.roams(site, region);
    }
  }
}
