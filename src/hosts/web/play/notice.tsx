import type { JSX } from 'preact';
import { bindings, keyName } from '../input/bindings.ts';
import type { PageInputRouter } from './input-router.ts';
import type { PagePlayback } from './page-playback.ts';

interface NoticeProps {
  readonly playback: PagePlayback;
  readonly router: PageInputRouter;
  readonly onAct: () => void;
}

/** The line under the screen: what is going on, and what Start would do about it. */
export function Notice({ playback, router, onAct }: NoticeProps): JSX.Element {
  const message = playback.signals.message.value;
  const action = playback.signals.started.value && playback.signals.startLabel.value;
  const key = bindings.value.start.at(0);
  return (
    <div class="notice">
      <p role="status">{message}</p>
      {action && (
        <button
          type="button"
          class="primary"
          onClick={() => {
            router.tap('start');
            onAct();
          }}
        >
          {action}
          {key && <kbd>{keyName(key)}</kbd>}
        </button>
      )}
    </div>
  );
}

export function Diagnostics({ playback }: { playback: PagePlayback }): JSX.Element | null {
  const diagnostics = playback.signals.diagnostics.value;
  if (diagnostics.length === 0) return null;
  return (
    <section class="stack diagnostics" aria-label="Messages" aria-live="polite">
      {diagnostics.map(({ severity, message, file, line, remedy }, i) => (
        <div key={i} class={severity}>
          <p class="silk">{severity === 'info' ? 'note' : severity}</p>
          {file && <code>{line ? `${file}:${line}` : file}</code>}
          <p>{message}</p>
          {remedy && <p class="soft">{remedy}</p>}
        </div>
      ))}
    </section>
  );
}
