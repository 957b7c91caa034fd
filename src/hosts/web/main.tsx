import './ui/base.css';
import { render } from 'preact';
import type { PageHost } from '../page-host.ts';
import { App } from './app.tsx';
import { openStore } from './store.ts';

const host: PageHost | null = await fetch('host.json')
  .then((response) => response.json())
  .catch(() => null);
await openStore(host !== null);
render(<App host={host} />, document.body);

// Playing offline is a comfort. A browser that forbids it still plays.
navigator.serviceWorker?.register('service-worker.js').catch(() => {});
