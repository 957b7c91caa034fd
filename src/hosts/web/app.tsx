import type { JSX } from 'preact';
import type { PageHost } from '../page-host.ts';
import type { Cassette } from './play/cabinet.ts';
import { PlayPage } from './play/play-page.tsx';
import { fragment, parseFragment } from './route.ts';
import { Shelf } from './shelf/shelf.tsx';

export function App({ host }: { host: PageHost | null }): JSX.Element {
  const cassette = chooseCassette(fragment.value, host);
  return cassette ? <PlayPage key={fragment.value} cassette={cassette} /> : <Shelf />;
}

function chooseCassette(hash: string, host: PageHost | null): Cassette | null {
  if (hash === '' && host?.target) {
    const { source, choices, seed } = host.target;
    const name = 'builtIn' in source ? source.builtIn : (source.entry ?? '');
    return { name, source, choices, seed: seed?.toString() };
  }
  const { name, query } = parseFragment(hash);
  const { seed, ...choices } = query;
  return name ? { name, source: { builtIn: name }, choices, seed, linked: true } : null;
}
