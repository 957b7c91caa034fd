/** The dialog that shows a run. The page carries the whole player, so it needs no server. */
import { signal, useSignal } from '@preact/signals';
import { strFromU8 } from 'fflate';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { Dialog } from '../web/ui/dialog.tsx';
import { readEmbedded } from './data.ts';

export interface PlayerRequest {
  readonly title: string;
  /** What to look for, such as why the check failed. */
  readonly captions: readonly string[];
  /** The fragment of the player's address. */
  readonly fragment: string;
  readonly onClose?: () => void;
}

export const playerRequest = signal<PlayerRequest | null>(null);

const CLOSE = 'close the player';
/**
 * Added to the player's page, whose keys never reach the report. Shift+Escape is left for a game
 * that uses Escape. The link to the other games would lead away from the student's.
 */
const ADDITIONS = `<style>.toolbar > a { display: none }</style><script>
addEventListener('keydown', (event) => {
  if (event.key !== 'Escape' || event.shiftKey || document.querySelector('dialog[open]')) return;
  event.stopImmediatePropagation();
  parent.postMessage('${CLOSE}', '*');
}, true)</script>`;

let address: string | undefined;

export function Player(): JSX.Element | null {
  const request = playerRequest.value;
  return request && <PlayerDialog request={request} />;
}

function PlayerDialog({ request }: { request: PlayerRequest }): JSX.Element {
  const frame = useRef<HTMLIFrameElement>(null);
  const starts = useSignal(0);
  useLayoutEffect(() => {
    const listening = new AbortController();
    const onMessage = ({ source, data }: MessageEvent): void => {
      if (source !== frame.current?.contentWindow || data !== CLOSE) return;
      frame.current.closest('dialog')?.close();
    };
    addEventListener('message', onMessage, listening);
    return () => listening.abort();
  }, []);
  const close = (): void => {
    playerRequest.value = null;
    request.onClose?.();
  };
  return (
    <div class="player-dialog">
      <Dialog title={request.title} onClose={close}>
        <div class="caption">
          <div>
            {request.captions.map((caption) => (
              <p key={caption} class="reason">
                {caption}
              </p>
            ))}
          </div>
          <button type="button" onClick={() => starts.value++}>
            Again
          </button>
          <span class="soft">
            <kbd>Esc</kbd> closes
          </span>
        </div>
        <iframe
          key={starts.value}
          ref={frame}
          title="Player"
          src={`${playerAddress()}#${request.fragment}`}
          onLoad={(event) => event.currentTarget.contentWindow?.focus()}
        />
      </Dialog>
    </div>
  );
}

function playerAddress(): string {
  if (address) return address;
  const html = strFromU8(readEmbedded('player') ?? new Uint8Array());
  const page = html.replace('<head>', `<head>${ADDITIONS}`);
  address = URL.createObjectURL(new Blob([page], { type: 'text/html;charset=utf-8' }));
  return address;
}
