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
  event.waitUntil(precache('games').then(() => self.skipWaiting())),
);
self.addEventListener('message', (event) => event.waitUntil(precache('all')));
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim()));
self.addEventListener('fetch', (event) => {
  const { method, url } = event.request;
  const path = url.startsWith(scope) ? url.slice(scope.length) : null;
  const ofApp = path !== null && /^($|[?#]|assets\/|host\.json)/.test(path);
  if (method === 'GET' && ofApp) event.respondWith(fetchOrUseCache(event));
});

/** Fetches one of the build's lists of files. Their names change with their content. */
async function precache(list: 'games' | 'all'): Promise<void> {
  const opened = await cache;
  const files: string[] = (await (await fetch('offline.json')).json())[list];
  const copies = await Promise.all(files.map((file) => opened.match(file)));
  await opened.addAll(['./', ...files.filter((_, i) => !copies[i])]);
}

async function fetchOrUseCache(event: WorkerEvent): Promise<Response> {
  const { request } = event;
  const opened = await cache;
  // The page has one copy, the newest, whatever key its address held.
  const [address] = request.url.split(/[?#]/);
  try {
    const response = await fetch(request);
    if (response.ok) event.waitUntil(opened.put(address, response.clone()));
    return response;
  } catch {
    return (await opened.match(address, { ignoreVary: true })) ?? Response.error();
  }
}

export {};
