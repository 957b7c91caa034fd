import { computed, signal } from '@preact/signals';
import type { PageHost } from '../page-host.ts';
import { servedCassette } from './play/cassette.ts';
import { fetchFromServer, onNewKey, withKey } from './server-key.ts';

/** An exported page holds what a server would have told it. */
export const isExported = import.meta.env.MODE === 'exported';

const hostText = signal(document.getElementById('host')?.textContent ?? 'null');

/** Null where the app is a static copy, with no local server behind it. */
export const host = computed(() => JSON.parse(hostText.value) as PageHost | null);

/** The program named on the command line. It is replaced when its files change. */
export const served = computed(() => host.value?.target && servedCassette(host.value.target));

export async function connectToHost(): Promise<void> {
  if (isExported) return;
  await refresh();
  // A browser allows few connections to one server, so a hidden tab gives up its own.
  let changes: EventSource | undefined;
  const follow = (): void => {
    changes?.close();
    if (document.hidden || !host.value?.target?.watched) return;
    changes = new EventSource(withKey('changes'));
    changes.onmessage = refresh;
    // A stream that is refused does not say why.
    changes.onerror = () => changes?.readyState === EventSource.CLOSED && refresh();
  };
  document.addEventListener('visibilitychange', follow);
  onNewKey(() => refresh().then(follow));
  // The service worker has no key, so its offline copy has to pass through it.
  navigator.serviceWorker?.addEventListener('controllerchange', refresh);
  follow();
}

async function refresh(): Promise<void> {
  hostText.value = await fetchFromServer('host.json')
    .then(async (response) => JSON.stringify(await response.json()))
    .catch(() => hostText.value);
}
