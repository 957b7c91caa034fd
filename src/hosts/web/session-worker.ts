import { type Remote, wrap } from 'comlink';
import type { WorkerSession } from './worker.ts';

export interface SessionWorker {
  readonly WorkerSession: Remote<typeof WorkerSession>;
  /** Ends every machine in the worker at once, even one that is stuck. */
  close(): void;
}

export function openWorker(): SessionWorker {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  // A single-file page hands the worker its code: see build/single-file.ts.
  if (import.meta.env.MODE === 'exported') {
    worker.postMessage(document.getElementById('worker-code')?.textContent);
  }
  return { WorkerSession: wrap<typeof WorkerSession>(worker), close: () => worker.terminate() };
}
