/**
 * The buttons that watch, debug or save a run. The replay goes in the URL's fragment, which is
 * never sent to a server.
 */
import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import type { CheckEvidence, Detail } from '../../check/reports/report.ts';
import { parseAddress } from '../export/address.ts';
import { toLinkText } from '../export/link.ts';
import { download } from '../web/share/download.ts';
import { page } from './data.ts';
import { playerRequest } from './player.tsx';
import { replayFile } from './replay-file.ts';

/** Browsers refuse a longer address. */
const LONGEST_LINK = 1_000_000;
/** Watching starts this long before the moment, to show what led to it. */
const LEAD_MS = 2000;

const app = signal(page.app);

interface Props {
  readonly detail: Detail;
  readonly exhibit: CheckEvidence;
  /** The student and the check. */
  readonly title: string;
  readonly reason: string;
}

export function ReplayButtons({ detail, exhibit, title, reason }: Props): JSX.Element {
  const { timeMs = 0 } = exhibit;
  const file = useMemo(() => replayFile(detail, exhibit), [detail, exhibit]);
  const text = useMemo(() => toLinkText(file), [file]);
  const watch = (): void => {
    const fragment = `replay=${text}&at=${Math.max(0, timeMs - LEAD_MS)}&start=playing`;
    playerRequest.value = { title, captions: [reason], fragment };
  };
  const save = (): void =>
    download(`${title.replace(/[^\p{L}\p{N}]+/gu, '-')}.dotplay`, file, 'application/octet-stream');
  return (
    <div class="replay">
      <div class="row">
        {text.length < LONGEST_LINK && (
          <>
            <button type="button" onClick={watch}>
              Watch
            </button>
            <a
              class="button"
              href={`${app}#replay=${text}&at=${timeMs}&${new URLSearchParams({ caption: title })}&workbench`}
              target="_blank"
              rel="noreferrer"
            >
              Open in the workbench
            </a>
          </>
        )}
        <button type="button" class="link" onClick={save}>
          Save replay
        </button>
      </div>
      <p class="soft">
        At {(timeMs / 1000).toLocaleString('en', { maximumFractionDigits: 3 })} s. <AppHint />
      </p>
    </div>
  );
}

function AppHint(): JSX.Element {
  const change = (): void => {
    const typed = prompt('The address of the app, which dotcade prints as it starts:', app.value);
    app.value = (typed && parseAddress(typed)) || app.value;
  };
  const { host, hostname } = new URL(app.value);
  return (
    <>
      {/^(127\.0\.0\.1|localhost)$/.test(hostname) ? (
        <>
          The workbench needs <code>dotcade</code> running at
        </>
      ) : (
        'The workbench is at'
      )}{' '}
      <button type="button" class="link" title="Change the address" onClick={change}>
        {host}
      </button>
    </>
  );
}
