/**
 * Wraps a job that acts on the latest state. Calls that come while it is running are met by one
 * more run. The promise settles when none is left to do.
 */
export function oneAtATime(job: () => Promise<void>): () => Promise<void> {
  let running: Promise<void> | undefined;
  let wanted = false;
  async function run(): Promise<void> {
    try {
      // Waiting first lets the job call for itself, and keeps it out of its caller's effects.
      await undefined;
      while (wanted) {
        wanted = false;
        await job();
      }
    } finally {
      running = undefined;
    }
  }
  return () => {
    wanted = true;
    running ??= run();
    return running;
  };
}
