import type { Task } from '../../debug/run.ts';

/** How long work may keep a worker from its messages. */
const SLICE_MS = 12;

/** A task that is being done in slices of wall time. */
export class SlicedJob<Result> {
  /** Undefined if it is cancelled. */
  readonly result: Promise<Result | undefined>;
  progress = 0;
  done = false;
  readonly #task: Task<Result>;

  /** The first slice is done at once. */
  constructor(task: Task<Result>) {
    this.#task = task;
    this.result = this.#work();
  }

  cancel(): void {
    this.done = true;
    this.#task.return(undefined as Result);
  }

  async #work(): Promise<Result | undefined> {
    try {
      while (!this.done) {
        const deadline = performance.now() + SLICE_MS;
        do {
          const step = this.#task.next();
          if (step.done) return step.value;
          this.progress = step.value ?? this.progress;
        } while (performance.now() < deadline);
        await yieldToMessages();
      }
      return undefined;
    } finally {
      this.done = true;
    }
  }
}

/** Lets other messages in. A timer would not do: browsers make it at least 4 ms. */
function yieldToMessages(): Promise<unknown> {
  return new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = () => resolve(port1.close());
    port2.postMessage(null);
  });
}
