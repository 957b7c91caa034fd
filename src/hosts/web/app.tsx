import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { DROPPED, dropped } from './drop.ts';
import { served } from './host.ts';
import { linkedCassette, replayCassette } from './play/cassette.ts';
import { PlayPage } from './play/play-page.tsx';
import { fragment, parseFragment } from './route.ts';
import { Shelf } from './shelf/shelf.tsx';

export function App(): JSX.Element {
  const hash = fragment.value;
  const linked = useMemo(() => {
    if (hash.startsWith('#replay=')) return replayCassette(new URLSearchParams(hash.slice(1)));
    const { name, query } = parseFragment(hash);
    return name ? linkedCassette(name, query) : null;
  }, [hash]);
  const cassette = hash === '' ? served.value : hash === DROPPED ? dropped.value : linked;
  return cassette ? <PlayPage key={`${hash} ${cassette.name}`} cassette={cassette} /> : <Shelf />;
}
