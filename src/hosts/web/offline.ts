/**
 * Resolves at the visitor's first input. The first load fetches only the page and the games, and
 * the rest waits for this.
 */
export const firstInteraction: Promise<unknown> = new Promise((resolve) => {
  for (const type of ['pointermove', 'pointerdown', 'keydown', 'scroll']) {
    addEventListener(type, resolve, { once: true });
  }
});

/** Registers the service worker. A browser that forbids it still plays, but not offline. */
export function enableOffline(): void {
  navigator.serviceWorker
    ?.register('service-worker.js')
    .then(() => firstInteraction)
    .then(() => navigator.serviceWorker.ready)
    .then(({ active }) => active?.postMessage('keep all'))
    .catch(() => {});
}
