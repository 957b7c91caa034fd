import { useSignal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import * as z from 'zod/mini';
import type { ProjectSummary } from '../../../storage/projects.ts';
import { host } from '../../host.ts';
import { projectLink, TARGET, withWorkbench } from '../../route.ts';
import { preference } from '../../store.ts';
import { diskTrouble } from './disk.ts';
import { downloadZip } from './send-dialogs.tsx';
import { formatDateTime, listProjects } from './stores.ts';
import type { ProjectContents, Workspace } from './workspace.ts';

const knowsOfEviction = preference('knows of eviction', z.boolean(), false);

interface Props {
  readonly workspace: Workspace;
}

/** The project's name, and whether it is safe. */
export function ProjectTitle({ workspace }: Props): JSX.Element {
  const work = workspace.work.value as ProjectContents;
  const sync = workspace.sync.value;
  const places = sync?.keptIn.value.map(({ name }) => name) ?? [];
  const troubles = sync?.troubles.value ?? [];
  let state = workspace.isFromDisk ? 'Following the disk' : 'Edit to keep a copy';
  if (!sync && workspace.isFromDisk && diskTrouble.value) state = 'Not following the disk';
  else if (sync?.failing.value) state = 'Not saved';
  else if (sync?.saving.value) state = 'Saving…';
  else if (sync) state = troubles.length > 0 ? `Saved in ${places[0]} only` : 'Saved';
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
        class={state.startsWith('Not') ? 'keeping error' : 'keeping soft'}
        title={[places.length > 0 && `Kept in ${places.join(' and ')}.`, ...troubles]
          .filter(Boolean)
          .join(' ')}
      >
        {state}
      </span>
    </>
  );
}

/** Warnings about where the user's work is stored. */
export function Banners({ workspace }: Props): JSX.Element {
  const work = workspace.work.value as ProjectContents;
  const sync = workspace.sync.value;
  const earlier = useSignal<ProjectSummary | undefined>(undefined);
  useEffect(() => {
    if (sync || work.origin === 'starter') return;
    void listProjects().then(({ projects }) => {
      earlier.value = projects.find(({ origin }) => origin === work.origin);
    });
  }, []);

  return (
    <div class="banners">
      {sync?.failing.value && (
        <Banner tone="error">
          Your work is not being saved. {sync.troubles.value.join(' ')}{' '}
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
      {sync?.deletedElsewhere.value && (
        <Banner tone="warning">This project was deleted in another tab. Edit it to keep it.</Banner>
      )}
      {sync && workspace.isFromDisk && <DiskBanner changed={workspace.diskHasChanged} />}
      {!sync && workspace.isFromDisk && diskTrouble.value && (
        <Banner tone="warning">
          These files may be older than those on disk. {diskTrouble.value}
        </Banner>
      )}
      {sync && !host.value && !sync.failing.value && <EvictionBanner work={work} />}
      {!sync && earlier.value && (
        <Banner>
          You edited a copy of this on {formatDateTime(earlier.value.at)}.{' '}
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

/** Asks the browser never to clear its storage unasked, and warns if it will not promise that. */
function EvictionBanner({ work }: { work: ProjectContents }): JSX.Element | null {
  const persistent = useSignal(true);
  useEffect(() => {
    // A page that is served without HTTPS has no `navigator.storage`.
    void Promise.resolve(navigator.storage?.persist()).then((granted) => {
      persistent.value = granted === true;
    });
  }, []);
  if (persistent.value || knowsOfEviction.value) return null;
  return (
    <Banner
      onDismiss={() => {
        knowsOfEviction.value = true;
      }}
    >
      Only this browser has your work, and it may delete it: Safari does after seven days without a
      visit.{' '}
      <button type="button" class="link" onClick={() => downloadZip(work)}>
        Download a copy
      </button>
    </Banner>
  );
}

function DiskBanner({ changed }: { changed: boolean }): JSX.Element {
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
