import { computed, signal } from '@preact/signals';
import { oneAtATime } from '../one-at-a-time.ts';
import { HEARTBEAT_MS, type PageHost } from '../page-host.ts';
import { servedRequest } from './play/launch-request.ts';
import { fetchFromServer, onNewKey, withKey } from './server-key.ts';

/** An exported page holds what a server would have told it. */
export const isExported = import.meta.env.MODE === 'exported';

const hostText = signal(document.getElementById('host')?.textContent ?? 'null');

/** Null where the app is a static copy, with no local server behind it. */
export const host = computed(() => JSON.parse(hostText.value) as PageHost | null);

/** The program named on the command line. It is replaced when its files change. */
export const served = computed(() => host.value?.target && servedRequest(host.value.target));

/** The command is known to be watching its files, and `host` has its latest state. */
export const connected = signal(false);

const HEARTBEAT_TIMEOUT_MS = 3 * HEARTBEAT_MS;

let changes: EventSource | undefined;
let heartbeatTimer: ReturnType<typeof setTimeout> | undefined;

export async function connectToHost(): Promise<void> {
  if (isExported) return;
  await refresh();
  document.addEventListener('visibilitychange', watchChanges);
  onNewKey(() => refresh().then(watchChanges));
  // The service worker has no key, so its offline copy has to pass through it.
  navigator.serviceWorker?.addEventListener('controllerchange', refresh);
  watchChanges();
}

/** Listens for changes on disk, and starts again whenever the command has been silent too long. */
function watchChanges(): void {
  changes?.close();
  clearTimeout(heartbeatTimer);
  // A browser allows few connections to one server, so a hidden tab gives up its own.
  if (document.hidden || !host.value?.target?.watched) return;
  const stream = new EventSource(withKey('changes'));
  changes = stream;
  stream.onmessage = async ({ data }) => {
    expectHeartbeat();
    if (data === 'alive' && connected.value) return;
    await refresh();
    if (stream === changes) connected.value = answered && stream.readyState === EventSource.OPEN;
  };
  stream.onerror = () => {
    connected.value = false;
    // A stream that is refused does not say why.
    if (stream.readyState === EventSource.CLOSED) void refresh();
  };
  expectHeartbeat();
}

function expectHeartbeat(): void {
  clearTimeout(heartbeatTimer);
  heartbeatTimer = setTimeout(() => {
    connected.value = false;
    watchChanges();
  }, HEARTBEAT_TIMEOUT_MS);
}

let answered = false;

/** One at a time, so that an old answer cannot arrive after a newer one. */
const refresh = oneAtATime(async () => {
  try {
    const response = await fetchFromServer('host.json');
    hostText.value = JSON.stringify(await response.json());
    answered = true;
  } catch {
    answered = false;
  }
});
