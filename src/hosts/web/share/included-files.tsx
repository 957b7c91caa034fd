import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { decodeReplay } from '../../../load/replay-file.ts';
import { filesOf } from '../../../load/source.ts';
import { isExported } from '../host.ts';
import type { PagePlayback } from '../play/page-playback.ts';

/** Says which of the user's files a replay, link or saved page would pass on. */
export function IncludedFiles({
  replay,
  playback,
}: {
  replay: Uint8Array;
  playback: PagePlayback;
}): JSX.Element | null {
  const text = useSignal('');
  useLayoutEffect(() => {
    void playback.session?.source().then((source) => {
      const held = filesOf(decodeReplay(replay).source);
      const unread = filesOf(source ?? null).filter((path) => !held.includes(path));
      const more =
        unread.length > 0 && !isExported ? ` A page also holds ${unread.join(', ')}.` : '';
      if (held.length > 0) text.value = `A replay, link or page holds ${held.join(', ')}.${more}`;
      // A cartridge's code goes only into a page.
      else if (more) text.value = `A saved page holds ${unread.join(', ')}.`;
    });
  }, [replay]);
  return text.value ? <p class="soft">{text.value}</p> : null;
}
