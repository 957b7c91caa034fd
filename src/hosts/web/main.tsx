/**
 * The page: the shelf of games, the player and the workbench. Machines run in a worker (worker.ts),
 * and the page draws their frames and sends them input.
 */

import './ui/base.css';
import { render } from 'preact';
import { App } from './app.tsx';
import { acceptDrops } from './drop.ts';
import { connectToHost, host, isExported } from './host.ts';
import { KeyNotice } from './key-notice.tsx';
import { enableOffline } from './offline.ts';
import { openStore } from './store.ts';
import { keepProjectsInSync } from './workbench/project/sync.ts';

// With `await` at the top, the bundler would split the first load and reorder its styles.
async function start(): Promise<void> {
  await connectToHost();
  await openStore(() => host.value !== null && !isExported);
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
  keepProjectsInSync();
}

void start();
