/**
 * The engine runs a CPU from its instruction table, and knows no CPU itself. From the table it
 * generates an interpreter and compiles hot code, both to WebAssembly. It also holds the CPU's memory
 * and skips loops that only wait. docs/contributors/engine.md says how to describe a CPU to it.
 *
 * - `language`, `operators`, `architecture`: what a table is written in, and decoding.
 * - `specialize`, `successors`: what one decoded instruction does, and where it leads.
 * - `engine`, `options`: one core, which runs bursts of instructions, and what a machine gives it.
 * - `bus`, `memory`, `ram`, `tlb`, `decoded-code`: the address space and its caches.
 * - `interpreter*`, `jit/`: the two code generators, which share `emitter`, `wat` and `layout`.
 * - `idle/`: the idle-loop detector.
 */
export type { Range } from '../core/ranges.ts';
export {
  type Architecture,
  Decoder,
  type Form,
  type Instruction,
  instructionOf,
  pattern,
} from './architecture.ts';
export { type Counter, type Device, type Hook, type MemoryFaults, type Ram, Trap } from './bus.ts';
export { type Burst, type Effort, Engine } from './engine.ts';
export type { CallState, PredictCall } from './idle/dry-run.ts';
export type { Skip, SkipLimit } from './idle/search.ts';
export { CodeCache } from './jit/code-cache.ts';
export * from './language.ts';
export * from './operators.ts';
export type { EngineOptions, Mode } from './options.ts';
export { integerOf, offsetOf, specialize } from './specialize.ts';
export { type Successors, successorsOf } from './successors.ts';
export { allEffects, targetOf, valuesRead } from './walk.ts';
