import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { isExported } from '../host.ts';
import { muted } from '../preferences.ts';
import { SHELF, showWorkbench } from '../route.ts';
import { DotText, Icon } from '../ui/dots.tsx';
import { lazy } from '../ui/lazy.tsx';
import { toggleFullScreen, toggleMute } from './input-router.ts';
import type { PagePlayback } from './page-playback.ts';

const ShareDialog = lazy(async () => (await import('../share/share-dialog.tsx')).ShareDialog);

export function Toolbar({
  playback,
  title,
}: {
  playback: PagePlayback;
  title: string;
}): JSX.Element {
  const standing = playback.signals.standing.value;
  // The picture of a replay or of the past has a best score of its own.
  const showsBest = !playback.signals.watching.value && !playback.signals.inPast.value;
  const paused = playback.signals.paused.value;
  const sharing = useSignal(false);

  function share(): void {
    playback.autoPause();
    sharing.value = true;
  }

  function closeShare(): void {
    sharing.value = false;
    document.querySelector<HTMLElement>('.stage')?.focus();
  }

  return (
    <header class="toolbar">
      <a class="button" href={SHELF} aria-label="All games" title="All games">
        <Icon name="back" />
      </a>
      <h1>
        <DotText text={title} />
      </h1>
      {standing && (
        <div class="scores">
          <Score label="Score" value={standing.score} />
          {playback.signals.rewound.value && (
            <span class="silk mark" title="A score made with rewind is no best score">
              rewound
            </span>
          )}
          <Score label="Best" value={standing.best} hidden={!showsBest} />
        </div>
      )}
      <div class="tools">
        <Tool
          icon={paused ? 'play' : 'pause'}
          label={paused ? 'Resume' : 'Pause'}
          disabled={playback.signals.stopped.value}
          act={() => playback.togglePause()}
        />
        <Tool icon="retry" label="Retry" act={() => playback.retry()} />
        <button
          type="button"
          class="more"
          aria-label="More"
          popovertarget="more-tools"
          onClick={() => playback.autoPause()}
        >
          <Icon name="more" />
        </button>
        {/* biome-ignore lint/a11y: the clicks are those of its buttons, by key too. */}
        <div
          id="more-tools"
          class="tools"
          popover="auto"
          onClick={({ currentTarget }) => currentTarget.hidePopover?.()}
        >
          <Tool
            icon={muted.value ? 'mute' : 'sound'}
            label={muted.value ? 'Unmute' : 'Mute'}
            act={() => toggleMute(playback)}
          />
          <Tool icon="share" label="Share" disabled={!playback.signals.started.value} act={share} />
          {!isExported && <Tool icon="code" label="Workbench" act={() => showWorkbench(true)} />}
          {document.fullscreenEnabled && (
            <Tool icon="full" label="Full screen" act={toggleFullScreen} />
          )}
        </div>
      </div>
      {sharing.value && <ShareDialog playback={playback} onClose={closeShare} />}
    </header>
  );
}

interface ScoreProps {
  readonly label: string;
  readonly value: number;
  /** It keeps its place, so that the toolbar stands still. */
  readonly hidden?: boolean;
}

function Score({ label, value, hidden }: ScoreProps): JSX.Element {
  return (
    <dl style={hidden ? { visibility: 'hidden' } : undefined}>
      <dt class="silk">{label}</dt>
      <dd data-score={label}>
        <DotText text={String(value)} />
      </dd>
    </dl>
  );
}

interface ToolProps {
  readonly icon: string;
  readonly label: string;
  readonly disabled?: boolean;
  readonly act: () => void;
}

export function Tool({ icon, label, disabled, act }: ToolProps): JSX.Element {
  return (
    <button type="button" aria-label={label} title={label} disabled={disabled} onClick={act}>
      <Icon name={icon} />
    </button>
  );
}
