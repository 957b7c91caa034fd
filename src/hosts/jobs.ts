import type { Task } from '../debug/run.ts';

/** How long work may keep a worker from its messages. */
const SLICE_MS = 12;

/** A task that is being done in slices of wall time. */
export class Job<Result> {
  /** Undefined if it is cancelled. */
  readonly result: Promise<Result | undefined>;
  progress = 0;
  done = false;
  readonly #task: Task<Result>;

  /** The first slice is done at once. `restMs` is left between slices, for work that can wait. */
  constructor(task: Task<Result>, { sliceMs = SLICE_MS, restMs = 0 } = {}) {
    this.#task = task;
    this.result = this.#work(sliceMs, restMs);
  }

  cancel(): void {
    this.done = true;
    this.#task.return(undefined as Result);
  }

  async #work(sliceMs: number, restMs: number): Promise<Result | undefined> {
    try {
      while (!this.done) {
        const deadline = performance.now() + sliceMs;
        do {
          const step = this.#task.next();
          if (step.done) return step.value;
          this.progress = step.value ?? this.progress;
        } while (performance.now() < deadline);
        await rest(restMs);
      }
      return undefined;
    } finally {
      this.done = true;
    }
  }
}

/** Lets other messages in. A timer would not do for no time: browsers make it at least 4 ms. */
function rest(ms: number): Promise<unknown> {
  return new Promise((resolve) => {
    if (ms > 0) {
      setTimeout(resolve, ms);
      return;
    }
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}
