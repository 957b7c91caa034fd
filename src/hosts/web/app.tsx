import type { JSX } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import { DROPPED, dropped } from './drop.ts';
import { served } from './host.ts';
import { linkedRequest, replayRequest } from './play/launch-request.ts';
import { PlayPage } from './play/play-page.tsx';
import { isProjectAddress, parseFragment, visit } from './route.ts';
import { Shelf } from './shelf/shelf.tsx';
import { lazy } from './ui/lazy.tsx';

const ProjectsPage =
  import.meta.env.MODE !== 'exported' &&
  lazy(async () => (await import('./workbench/project/projects-page.tsx')).ProjectsPage);

export function App(): JSX.Element {
  const { fragment: hash, count } = visit.value;
  const linked = useMemo(() => {
    if (hash.startsWith('#replay=')) return replayRequest(new URLSearchParams(hash.slice(1)));
    const { name, query } = parseFragment(hash);
    return name ? linkedRequest(name, query) : null;
  }, [hash]);
  // A copy that is being edited has taken the address, and stays whatever the command serves next.
  const target = useRef(served.value);
  if (!isProjectAddress(location.hash)) target.current = served.value;
  if (ProjectsPage && isProjectAddress(hash)) return <ProjectsPage key={count} address={hash} />;
  const request = hash === '' ? target.current : hash === DROPPED ? dropped.value : linked;
  return request ? <PlayPage key={`${count} ${request.name}`} request={request} /> : <Shelf />;
}
