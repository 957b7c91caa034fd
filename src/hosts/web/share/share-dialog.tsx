import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo } from 'preact/hooks';
import { diagnosticsOf } from '../../../core/diagnostic.ts';
import { toLinkText } from '../../link.ts';
import { isExported } from '../host.ts';
import type { Cabinet } from '../play/cabinet.ts';
import { openSlots } from '../slots.ts';
import { Dialog } from '../ui/dialog.tsx';
import type { Recording } from '../worker.ts';
import { AddressField } from './address-field.tsx';
import { CopyLink, MAX_LINK } from './copy-link.tsx';
import { download } from './download.ts';
import { appAddress } from './link.ts';

const GIF_MS = 2 * 60_000;

/** Saves the run as a replay, a GIF, a link or a page of its own. */
export function ShareDialog({
  cabinet,
  onClose,
}: {
  cabinet: Cabinet;
  onClose: () => void;
}): JSX.Element {
  const { news, cassette } = cabinet;
  const recording = useSignal<Recording | undefined>(undefined);
  const message = useSignal('');
  // A GIF is made in a worker of its own, so that closing the dialog stops it.
  const slots = useMemo(openSlots, []);
  const name = (news.started.value?.title ?? '').replace(/[^\p{L}\p{N}_-]+/gu, '-').toLowerCase();

  async function attempt(doing: string, work: () => Promise<string>): Promise<void> {
    message.value = doing;
    message.value = await work().catch((error: unknown) => diagnosticsOf(error)[0].message);
  }

  useLayoutEffect(() => {
    void attempt('Recording…', async () => {
      recording.value = await cabinet.slot?.record();
      return '';
    });
    return slots.close;
  }, []);

  const replay = recording.value?.replay;
  const save =
    (file: string, make: () => Promise<Uint8Array | string | undefined>, type: string) => () =>
      attempt('Working…', async () => {
        download(file, (await make()) ?? '', type);
        return `Saved ${file}.`;
      });

  async function makeGif(): Promise<Uint8Array | undefined> {
    const { medium } = cassette;
    const dropped = new Map([['run.dotplay', replay as Uint8Array]]);
    const slot = await new slots.Slot('source' in medium ? { ...medium, replay } : { dropped });
    await slot.start({ name, choices: {}, seed: 0, bestScores: {} });
    return slot.gif(Math.max(0, Math.floor(news.timeMs.value) - GIF_MS), news.timeMs.value);
  }

  return (
    <Dialog title="Share this run" onClose={onClose}>
      <div class="ways">
        <button
          type="button"
          disabled={!replay}
          onClick={save(`${name}.dotplay`, async () => replay, 'application/octet-stream')}
        >
          Save replay
        </button>
        <p class="soft">A small file that plays the run again in any Dotcade.</p>
        {news.hasScreen.value && (
          <>
            <button
              type="button"
              disabled={!replay}
              onClick={save(`${name}.gif`, makeGif, 'image/gif')}
            >
              Save GIF
            </button>
            <p class="soft">Up to the two minutes before this moment.</p>
          </>
        )}
        {!isExported && (
          <>
            <button
              type="button"
              disabled={!replay}
              onClick={save(
                `${name}.html`,
                async () => cabinet.slot?.exportPage(document.baseURI),
                'text/html',
              )}
            >
              Save page
            </button>
            <p class="soft">One file with the game and this run. A friend just opens it.</p>
          </>
        )}
      </div>
      {recording.value && <Link recording={recording.value} />}
      <AddressField />
      <p role="status">{message.value}</p>
    </Dialog>
  );
}

function Link({ recording }: { recording: Recording }): JSX.Element {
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
