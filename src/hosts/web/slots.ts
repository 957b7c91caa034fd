import { type Remote, wrap } from 'comlink';
import type { Slot } from './worker.ts';

export interface Slots {
  readonly Slot: Remote<typeof Slot>;
  /** Ends every machine in the worker at once, even one that is stuck. */
  close(): void;
}

export function openSlots(): Slots {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  return { Slot: wrap<typeof Slot>(worker), close: () => worker.terminate() };
}

/** Calls back on every animation frame, until the returned function is called. */
export function eachFrame(callback: () => void): () => void {
  let request = requestAnimationFrame(function tick(): void {
    request = requestAnimationFrame(tick);
    callback();
  });
  return () => cancelAnimationFrame(request);
}
