import { type Remote, wrap } from 'comlink';
import { NOT_FETCHED } from './not-fetched.ts';
import type { WorkerSession } from './worker.ts';

export interface SessionWorker {
  readonly WorkerSession: Remote<typeof WorkerSession>;
  /** Rejects if the worker's own code cannot be fetched, which would leave every call unanswered. */
  readonly unfetched: Promise<never>;
  /** Ends every machine in the worker at once, even one that is stuck. */
  close(): void;
}

export function openWorker(): SessionWorker {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  // A single-file page hands the worker its code: see build/single-file.ts.
  if (import.meta.env.MODE === 'exported') {
    worker.postMessage(document.getElementById('worker-code')?.textContent);
  }
  const unfetched = new Promise<never>((_, reject) => {
    worker.onerror = (event) => event instanceof ErrorEvent || reject(new Error(NOT_FETCHED));
  });
  unfetched.catch(() => {});
  const close = (): void => worker.terminate();
  return { WorkerSession: wrap<typeof WorkerSession>(worker), unfetched, close };
}
