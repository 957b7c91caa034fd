/**
 * Keeps the app for use offline. The network always comes first: a local port may serve a newer
 * Dotcade tomorrow, or something else altogether.
 */

interface WorkerEvent extends Event {
  readonly request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

declare const self: {
  readonly clients: { claim(): Promise<void> };
  readonly registration: { readonly scope: string };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

const { scope } = self.registration;
const cache = caches.open(`dotcade ${scope}`);

self.addEventListener('install', (event) =>
  event.waitUntil(keep('games').then(() => self.skipWaiting())),
);
self.addEventListener('message', (event) => event.waitUntil(keep('all')));
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));
self.addEventListener('fetch', (event) => {
  const { method, mode, url } = event.request;
  const path = url.startsWith(scope) ? url.slice(scope.length) : null;
  const pattern = mode === 'navigate' ? /^($|[?#])/ : /^(assets\/|host\.json)/;
  const ofApp = path !== null && pattern.test(path);
  if (method === 'GET' && ofApp) event.respondWith(fetchOrRecall(event));
});

/** Fetches one of the build's lists of files. Their names change with their content. */
async function keep(list: 'games' | 'all'): Promise<void> {
  const kept = await cache;
  const files: string[] = (await (await fetch('offline.json')).json())[list];
  const copies = await Promise.all(files.map((file) => kept.match(file)));
  await kept.addAll(['./', ...files.filter((_, i) => !copies[i])]);
}

async function fetchOrRecall(event: WorkerEvent): Promise<Response> {
  const { request } = event;
  const kept = await cache;
  try {
    // A forwarded navigation looks to the server like another site's script reading the page, and
    // is refused. The worker asks in its own name, so that a link from a report opens.
    const response = await (request.mode === 'navigate'
      ? fetch(request.url, { redirect: 'manual' })
      : fetch(request));
    if (response.ok) event.waitUntil(kept.put(request, response.clone()));
    return response;
  } catch {
    const options = { ignoreSearch: true, ignoreVary: true };
    return (await kept.match(request, options)) ?? Response.error();
  }
}

export {};
