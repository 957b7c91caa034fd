import './share.css';
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';

/** Chat and mail programs cut links that are longer than this. */
const SAFE_LINK = 2000;
/** Browsers refuse addresses of twice this. */
export const MAX_LINK = 1_000_000;

export function CopyLink({ link }: { link: string }): JSX.Element {
  const message = useSignal('');
  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(link);
      const long = link.length > SAFE_LINK;
      message.value = long ? 'Copied. It is long, and some chat programs may cut it.' : 'Copied.';
    } catch {
      message.value = 'The browser would not copy it. Select the link and copy it yourself.';
    }
  }
  return (
    <>
      <div class="ways">
        <button type="button" onClick={copy}>
          Copy link
        </button>
        <input
          readOnly
          aria-label="Link"
          value={link}
          onFocus={(event) => event.currentTarget.select()}
        />
      </div>
      {message.value && <p role="status">{message.value}</p>}
    </>
  );
}
