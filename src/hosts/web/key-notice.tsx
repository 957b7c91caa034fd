import type { JSX } from 'preact';
import { visit } from './route.ts';
import { keyRefused } from './server-key.ts';

/** A replay's link, as from a grading report, holds all that it needs and wants no key. */
export function KeyNotice(): JSX.Element | null {
  if (!keyRefused.value || visit.value.fragment.startsWith('#replay=')) return null;
  return (
    <p class="key-notice" role="alert">
      This page is not connected to the dotcade command, so it cannot reach your files or data
      folder. Open the whole address that the command printed, with its key.
    </p>
  );
}
