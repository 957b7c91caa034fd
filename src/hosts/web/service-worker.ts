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
  const { method, url } = event.request;
  const path = url.startsWith(scope) ? url.slice(scope.length) : null;
  const ofApp = path !== null && /^($|[?#]|assets\/|host\.json)/.test(path);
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
  // The page has one copy, the newest, whatever key its address held.
  const [address] = request.url.split(/[?#]/);
  try {
    const response = await fetch(request);
    if (response.ok) event.waitUntil(kept.put(address, response.clone()));
    return response;
  } catch {
    return (await kept.match(address, { ignoreVary: true })) ?? Response.error();
  }
}

export {};
