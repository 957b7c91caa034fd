/**
 * Hands the arenas of finished machines on to new ones. V8 counts the whole of a new arena as memory
 * in use, so making a few of them brings on a full collection, which costs more than a short run.
 */
import { BufferPool } from '../core/buffer-pool.ts';
import { WASM_PAGE_BYTES } from './layout.ts';

/** Sizes are multiples of this, so that most programs for one machine need the same. */
const GRAIN = 2 ** 21;
/** An arena's touched pages stay resident while it waits here. */
const MOST_POOLED = 48;

const pool = new BufferPool<WebAssembly.Memory>(MOST_POOLED);

/** An arena of at least this size, as good as new. It never grows, so that views of it last. */
export function takeArena(bytes: number): WebAssembly.Memory {
  const size = Math.ceil(bytes / GRAIN) * GRAIN;
  const pages = size / WASM_PAGE_BYTES;
  return pool.take(size) ?? new WebAssembly.Memory({ initial: pages, maximum: pages });
}

/** The arena must be as good as new. To put off cleaning it would hold on to its whole machine. */
export function returnArena(arena: WebAssembly.Memory): void {
  pool.put(arena);
}
