/**
 * Hands the arenas of finished machines on to new ones. V8 counts the whole of a new arena as memory
 * in use, so making a few of them brings on a full collection, which costs more than a short run.
 */
import { BufferPool } from '../core/buffer-pool.ts';
import { WASM_PAGE_BYTES } from './layout.ts';

/** Sizes are rounded up to a multiple of this, so that most programs of one machine can swap arenas. */
const GRAIN = 2 ** 21;
/** An arena's touched pages stay resident while it waits here, so the pool has two limits. */
const MOST_POOLED = 48;
export const MOST_TOUCHED_BYTES = 32 * 2 ** 20;

const pool = new BufferPool<WebAssembly.Memory>(MOST_POOLED);

/** A clean arena of at least this size. It never grows, so views of it stay valid. */
export function takeArena(bytes: number): WebAssembly.Memory {
  const size = Math.ceil(bytes / GRAIN) * GRAIN;
  const pages = size / WASM_PAGE_BYTES;
  return pool.take(size) ?? new WebAssembly.Memory({ initial: pages, maximum: pages });
}

/** The caller must have cleaned the arena. Cleaning it later would keep its whole machine alive. */
export function returnArena(arena: WebAssembly.Memory): void {
  pool.put(arena);
}
