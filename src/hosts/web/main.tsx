/**
 * The page: the shelf of games, the player and the workbench. Machines run in a worker (worker.ts),
 * and the page draws their frames and sends them input.
 */

import './ui/base.css';
import { computed, effect } from '@preact/signals';
import { render } from 'preact';
import { App } from './app.tsx';
import { acceptDrops } from './drop.ts';
import { connectToHost, host, isExported } from './host.ts';
import { KeyNotice } from './key-notice.tsx';
import { enableOffline } from './offline.ts';
import { openStore } from './store.ts';

const hasDataFolder = computed(() => host.value !== null && !isExported);

async function startProjectSync(): Promise<void> {
  // This fails offline only where the workbench has never been loaded, and so has changed nothing.
  const sync = await import('./workbench/project/sync.ts').catch(() => undefined);
  sync?.keepProjectsInSync();
}

// With `await` at the top, the bundler would split the first load and reorder its styles.
async function start(): Promise<void> {
  await connectToHost();
  await openStore(() => hasDataFolder.value);
  acceptDrops();
  render(
    <>
      <KeyNotice />
      <App />
    </>,
    document.body,
  );
  if (isExported) return;
  enableOffline();
  // A published copy has one store and so nothing to sync, which keeps this out of its first load.
  effect(() => {
    if (hasDataFolder.value) void startProjectSync();
  });
}

void start();
