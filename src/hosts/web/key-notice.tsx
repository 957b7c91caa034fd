import type { JSX } from 'preact';
import { visit } from './route.ts';
import { keyRefused } from './server-key.ts';

/** Says that the page lacks the server's key, except for a replay's link, which needs no server. */
export function KeyNotice(): JSX.Element | null {
  if (!keyRefused.value || visit.value.fragment.startsWith('#replay=')) return null;
  return (
    <p class="key-notice" role="alert">
      This page is not connected to the dotcade command, so it cannot reach your files or data
      folder. Open the whole address that the command printed, with its key.
    </p>
  );
}
