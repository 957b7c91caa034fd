import { useSignal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Summary } from '../../../projects.ts';
import { served } from '../../host.ts';
import { projectLink, TARGET, withWorkbench } from '../../route.ts';
import { downloadZip } from './send-dialogs.tsx';
import { listProjects, when } from './stores.ts';
import type { Work, Workspace } from './workspace.ts';

interface Props {
  readonly workspace: Workspace;
}

/** The project's name, and whether it is safe. */
export function ProjectTitle({ workspace }: Props): JSX.Element {
  const work = workspace.work.value as Work;
  const keeper = workspace.keeper.value;
  const places = keeper?.keptIn.value.map(({ name }) => name) ?? [];
  const troubles = keeper?.troubles.value ?? [];
  let state = workspace.isFromDisk ? 'Following the disk' : 'Edit to keep a copy';
  if (keeper?.failing.value) state = 'Not saved';
  else if (keeper?.saving.value) state = 'Saving…';
  else if (keeper) state = troubles.length > 0 ? `Saved in ${places[0]} only` : 'Saved';
  return (
    <>
      <input
        class="name"
        aria-label="Project's name"
        key={work.name}
        defaultValue={work.name}
        maxLength={80}
        spellcheck={false}
        onChange={({ currentTarget }) =>
          workspace.change({ name: currentTarget.value.trim() || 'Untitled' })
        }
      />
      <span
        class={keeper?.failing.value ? 'keeping error' : 'keeping soft'}
        title={[places.length > 0 && `Kept in ${places.join(' and ')}.`, ...troubles]
          .filter(Boolean)
          .join(' ')}
      >
        {state}
      </span>
    </>
  );
}

/** What the user must know of where their work is. */
export function Banners({ workspace }: Props): JSX.Element {
  const work = workspace.work.value as Work;
  const keeper = workspace.keeper.value;
  const earlier = useSignal<Summary | undefined>(undefined);
  useEffect(() => {
    if (keeper || work.origin === 'starter') return;
    void listProjects().then(({ projects }) => {
      earlier.value = projects.find(({ origin }) => origin === work.origin);
    });
  }, []);

  return (
    <div class="banners">
      {keeper?.failing.value && (
        <Banner tone="error">
          Your work is not being saved. {keeper.troubles.value.join(' ')}{' '}
          <button type="button" class="link" onClick={() => downloadZip(work)}>
            Download it
          </button>
        </Banner>
      )}
      {work.rival && (
        <Banner tone="warning" onDismiss={() => workspace.change({ rival: undefined })}>
          This project was changed in two places at once, and both versions are kept.{' '}
          <a href={withWorkbench(projectLink(work.rival))} target="_blank" rel="noopener">
            Open the other version
          </a>
        </Banner>
      )}
      {keeper?.deletedElsewhere.value && (
        <Banner tone="warning">This project was deleted in another tab. Edit it to keep it.</Banner>
      )}
      {keeper && workspace.isFromDisk && <DiskBanner />}
      {!keeper && earlier.value && (
        <Banner>
          You edited a copy of this on {when(earlier.value.at)}.{' '}
          <a href={withWorkbench(projectLink(earlier.value.id))}>Open your copy</a>
        </Banner>
      )}
      {workspace.remark.value && (
        <Banner
          tone="warning"
          onDismiss={() => {
            workspace.remark.value = '';
          }}
        >
          {workspace.remark.value}
        </Banner>
      )}
    </div>
  );
}

function DiskBanner(): JSX.Element {
  const [first] = useState(served.value);
  const changed = served.value !== first;
  return (
    <Banner tone={changed ? 'warning' : undefined}>
      {changed
        ? 'The files on disk have changed. This copy has not, and it stays in your projects.'
        : 'You are editing a copy, kept in your projects. The files on disk stay as they are.'}{' '}
      <a href={withWorkbench(TARGET)}>Follow the disk</a>
    </Banner>
  );
}

interface BannerProps {
  readonly tone?: 'error' | 'warning';
  readonly onDismiss?: () => void;
  readonly children: ComponentChildren;
}

function Banner({ tone, onDismiss, children }: BannerProps): JSX.Element {
  return (
    <div class={`banner ${tone ?? ''}`} role={tone ? 'alert' : 'note'}>
      <p class="grow">{children}</p>
      {onDismiss && (
        <button type="button" class="link" onClick={onDismiss}>
          Dismiss
        </button>
      )}
    </div>
  );
}
