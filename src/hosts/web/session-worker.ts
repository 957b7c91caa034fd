import { type Remote, wrap } from 'comlink';
import type { WorkerSession } from './worker.ts';

export interface SessionWorker {
  readonly WorkerSession: Remote<typeof WorkerSession>;
  /** Ends every machine in the worker at once, even one that is stuck. */
  close(): void;
}

export function openWorker(): SessionWorker {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  return { WorkerSession: wrap<typeof WorkerSession>(worker), close: () => worker.terminate() };
}
