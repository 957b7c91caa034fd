/** Safari has no idle callback, so there the page is taken to be idle after this long. */
const IDLE_MS = 1500;

/** Resolves once the first screen has all that it needs. The rest of the app waits for this. */
export const pageIdle: Promise<unknown> = new Promise((resolve) => {
  if (!window.requestIdleCallback) setTimeout(resolve, IDLE_MS);
  // A page that is playing may never be quite idle, hence the timeout.
  else setTimeout(() => requestIdleCallback(resolve, { timeout: IDLE_MS }), IDLE_MS / 3);
});

/** Registers the service worker. A browser that forbids it still plays, but not offline. */
export function enableOffline(): void {
  navigator.serviceWorker
    ?.register('service-worker.js')
    .then(() => pageIdle)
    .then(() => navigator.serviceWorker.ready)
    .then(({ active }) => {
      const keepAll = (): void => active?.postMessage('keep all');
      keepAll();
      addEventListener('online', keepAll);
    })
    .catch(() => {});
}
