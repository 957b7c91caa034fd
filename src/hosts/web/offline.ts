/** The first load is the page and the games. The CPUs wait until a visitor shows an interest. */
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
    .then(() => keepList('later'))
    .catch(() => {});
}

/** Has one of the build's lists of files kept: see build/offline-lists.ts. */
export async function keepList(list: 'later' | 'workbench'): Promise<void> {
  (await navigator.serviceWorker?.ready)?.active?.postMessage(list);
}
