import type { JSX } from 'preact';
import type { Diagnostic } from '../../../core/diagnostic.ts';
import type { Button } from '../../../core/input.ts';
import { isExported } from '../host.ts';
import { bindings, keyName } from '../input/bindings.ts';
import { showWorkbench } from '../route.ts';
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
  const standing = playback.signals.standing.value;
  // If the host has paused or is replaying, Start is the host's action and not the game's.
  const resumeWith = action === standing?.startLabel && standing?.resumeWith;
  const tap = (buttons: string): void => {
    for (const button of buttons.split(' ')) router.tap(button as Button);
    onAct();
  };
  return (
    <div class="notice">
      <p role="status">{message}</p>
      {resumeWith && (
        <button type="button" onClick={() => tap(resumeWith)}>
          Continue
        </button>
      )}
      {action && (
        <button type="button" class="primary" onClick={() => tap('start')}>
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
      {diagnostics.map((each, i) => (
        <div key={i} class={each.severity}>
          <p class="silk">{each.severity === 'info' ? 'note' : each.severity}</p>
          <Place diagnostic={each} playback={playback} />
          <p>{each.message}</p>
          {each.remedy && <p class="soft">{each.remedy}</p>}
        </div>
      ))}
    </section>
  );
}

/** A line, or failing that an instruction, is a link to the workbench. */
function Place({
  diagnostic,
  playback,
}: {
  diagnostic: Diagnostic;
  playback: PagePlayback;
}): JSX.Element | null {
  const { file, line, address } = diagnostic;
  const place = file && <code>{line ? `${file}:${line}` : file}</code>;
  if (isExported || (!line && address === undefined)) return place || null;
  const follow = (): void => {
    playback.followed.value = diagnostic;
    showWorkbench(true);
  };
  return (
    <button type="button" class="link" title="Show it in the workbench" onClick={follow}>
      {line ? place : 'Show the code'}
    </button>
  );
}
