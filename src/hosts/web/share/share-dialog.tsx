/** This folder is the Share dialog, which passes a run on. The formats are in src/hosts/export. */
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { gifSpans } from '../../export/gif-spans.ts';
import { toLinkText } from '../../export/link.ts';
import { isExported } from '../host.ts';
import { plainDiagnostics } from '../not-fetched.ts';
import type { PagePlayback } from '../play/page-playback.ts';
import { openWorker } from '../session-worker.ts';
import { Dialog } from '../ui/dialog.tsx';
import type { ReplayDownload } from '../worker.ts';
import { AddressField } from './address-field.tsx';
import { CopyLink, MAX_LINK } from './copy-link.tsx';
import { download } from './download.ts';
import { IncludedFiles } from './included-files.tsx';
import { appAddress } from './link.ts';

const GIF_MS = 2 * 60_000;

/** Saves the run as a replay, a GIF, a link or a page of its own. */
export function ShareDialog({
  playback,
  onClose,
}: {
  playback: PagePlayback;
  onClose: () => void;
}): JSX.Element {
  const { signals, request } = playback;
  const recording = useSignal<ReplayDownload | undefined>(undefined);
  const message = useSignal('');
  // A GIF is made in a worker of its own, so that closing the dialog stops it.
  const worker = useMemo(openWorker, []);
  const name = (signals.started.value?.title ?? '')
    .replace(/[^\p{L}\p{N}_-]+/gu, '-')
    .toLowerCase();

  async function attempt(doing: string, work: () => Promise<string>): Promise<void> {
    message.value = doing;
    message.value = await work().catch((error: unknown) => plainDiagnostics(error)[0].message);
  }

  useLayoutEffect(() => {
    void attempt('Recording…', async () => {
      recording.value = await playback.session?.record();
      return '';
    });
    return worker.close;
  }, []);

  const replay = recording.value?.replay;
  const save =
    (file: string, make: () => Promise<Uint8Array | string | undefined>, type: string) => () =>
      attempt('Working…', async () => {
        download(file, (await make()) ?? '', type);
        return `Saved ${file}.`;
      });

  async function makeGif(): Promise<Uint8Array | undefined> {
    const { program } = request;
    const dropped = new Map([['run.dotplay', replay as Uint8Array]]);
    const session = await new worker.WorkerSession(
      'source' in program ? { ...program, replay } : { dropped },
    );
    await session.start({ name, choices: {}, seed: 0, bestScores: {} });
    const nowMs = signals.timeMs.value;
    const waits = (await playback.session?.waitsBefore(nowMs)) ?? [];
    return session.gif(gifSpans(waits, nowMs, GIF_MS));
  }

  return (
    <Dialog title="Share this run" onClose={onClose}>
      {/* The buttons start disabled, and focus on the address would bring up a phone's keyboard. */}
      <div class="ways" tabIndex={-1} autofocus>
        <button
          type="button"
          disabled={!replay}
          onClick={save(`${name}.dotplay`, async () => replay, 'application/octet-stream')}
        >
          Save replay
        </button>
        <p class="soft">A small file that plays the run again in any Dotcade.</p>
        {signals.hasScreen.value && (
          <>
            <button
              type="button"
              disabled={!replay}
              onClick={save(`${name}.gif`, makeGif, 'image/gif')}
            >
              Save GIF
            </button>
            <p class="soft">The last two minutes of play, with waits cut short.</p>
          </>
        )}
        {!isExported && (
          <>
            <button
              type="button"
              disabled={!replay}
              onClick={save(
                `${name}.html`,
                async () => playback.session?.exportPage(document.baseURI),
                'text/html',
              )}
            >
              Save page
            </button>
            <p class="soft">One file with the game and this run. A friend just opens it.</p>
          </>
        )}
      </div>
      {replay && <IncludedFiles replay={replay} playback={playback} />}
      {recording.value && <Link recording={recording.value} />}
      <AddressField />
      <p role="status">{message.value}</p>
    </Dialog>
  );
}

function Link({ recording }: { recording: ReplayDownload }): JSX.Element {
  const address = appAddress();
  const link = useMemo(
    () => `${address}#replay=${toLinkText(recording.replay)}`,
    [address, recording],
  );
  const whyNot = !recording.standsAlone
    ? 'A link never carries JavaScript, so share your own game as a page.'
    : !address
      ? 'A link to this computer is of no use to a friend. Save the page, or give an address below.'
      : link.length > MAX_LINK && 'This run is too large for a link. Save the replay or the page.';
  if (whyNot) return <p class="soft">{whyNot}</p>;

  return <CopyLink link={link} />;
}
