import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { isExported } from '../host.ts';
import { muted } from '../preferences.ts';
import { SHELF, showWorkbench } from '../route.ts';
import { DotText, Icon } from '../ui/dots.tsx';
import { toggleFullScreen, toggleMute } from './input-router.ts';
import type { PagePlayback } from './page-playback.ts';

export function Toolbar({
  playback,
  title,
}: {
  playback: PagePlayback;
  title: string;
}): JSX.Element {
  const standing = playback.signals.standing.value;
  const paused = playback.signals.paused.value;
  const dialog = useSignal<JSX.Element | null>(null);

  async function share(): Promise<void> {
    playback.autoPause();
    const { ShareDialog } = await import('../share/share-dialog.tsx');
    const close = (): void => {
      dialog.value = null;
      document.querySelector<HTMLElement>('.stage')?.focus();
    };
    dialog.value = <ShareDialog playback={playback} onClose={close} />;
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
        <dl class="scores">
          <Score label="Score" value={standing.score} />
          {playback.signals.rewound.value && (
            <span class="silk mark" title="A score made with rewind is no best score">
              rewound
            </span>
          )}
          <Score label="Best" value={standing.best} />
        </dl>
      )}
      <div class="tools">
        <Tool
          icon={paused ? 'play' : 'pause'}
          label={paused ? 'Resume' : 'Pause'}
          disabled={playback.signals.stopped.value}
          act={() => playback.togglePause()}
        />
        <Tool icon="retry" label="Retry" act={() => playback.retry()} />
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
      {dialog.value}
    </header>
  );
}

function Score({ label, value }: { label: string; value: number }): JSX.Element {
  return (
    <div>
      <dt class="silk">{label}</dt>
      <dd data-score={label}>
        <DotText text={String(value)} />
      </dd>
    </div>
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
