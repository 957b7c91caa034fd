/** The first load is the page and the games. The CPUs wait until a visitor shows an interest. */
export const interested: Promise<unknown> = new Promise((resolve) => {
  for (const type of ['pointermove', 'pointerdown', 'keydown', 'scroll']) {
    addEventListener(type, resolve, { once: true });
  }
});

/** Playing offline is a comfort. A browser that forbids it still plays. */
export function keepOffline(): void {
  const workers = navigator.serviceWorker;
  workers
    ?.register('service-worker.js')
    .then(() => Promise.all([workers.ready, interested]))
    .then(([{ active }]) => active?.postMessage('later'))
    .catch(() => {});
}
