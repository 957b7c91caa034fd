/** The first load is the page and the games. The rest waits until a visitor shows an interest. */
export const interested: Promise<unknown> = new Promise((resolve) => {
  for (const type of ['pointermove', 'pointerdown', 'keydown', 'scroll']) {
    addEventListener(type, resolve, { once: true });
  }
});

/** Playing offline is a comfort. A browser that forbids it still plays. */
export function keepOffline(): void {
  navigator.serviceWorker
    ?.register('service-worker.js')
    .then(() => interested)
    .then(() => navigator.serviceWorker.ready)
    .then(({ active }) => active?.postMessage('keep all'))
    .catch(() => {});
}
