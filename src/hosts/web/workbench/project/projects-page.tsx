import './project.css';
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import starter from '../../../../../starters/mips/main.asm?raw';
import { type Diagnostic, diagnosticsOf, quote } from '../../../../core/diagnostic.ts';
import { deletionOfUnreadable, ProjectId, type ProjectSummary } from '../../../storage/projects.ts';
import { playPicked } from '../../drop.ts';
import type { LaunchRequest } from '../../play/launch-request.ts';
import { PlayPage } from '../../play/play-page.tsx';
import {
  NEW_PROJECT,
  PROJECTS,
  projectLink,
  SHARED_PROJECT,
  SHELF,
  withWorkbench,
} from '../../route.ts';
import { DotText, Icon } from '../../ui/dots.tsx';
import { Picker } from '../../ui/picker.tsx';
import { sharedRequest } from './link.ts';
import { findProject, formatDateTime, listProjects } from './stores.ts';
import { syncOnce, syncProjects } from './sync.ts';
import { projectRequest } from './workspace.ts';

/** The list of projects, or the one that the address names. */
export function ProjectsPage({ address }: { address: string }): JSX.Element | null {
  const request = useSignal<LaunchRequest | null>(null);
  const failure = useSignal<Diagnostic | null>(null);
  useEffect(() => {
    if (address === PROJECTS) return;
    requestAt(address).then(
      (found) => {
        request.value = found;
      },
      (error: unknown) => {
        [failure.value] = diagnosticsOf(error);
      },
    );
  }, [address]);
  if (request.value) return <PlayPage request={request.value} />;
  return address === PROJECTS || failure.value ? <List failure={failure.value} /> : null;
}

async function requestAt(address: string): Promise<LaunchRequest> {
  if (address.startsWith(SHARED_PROJECT)) return sharedRequest(address);
  if (address === NEW_PROJECT) {
    const files = new Map([['main.asm', new TextEncoder().encode(starter)]]);
    return { name: 'starter', title: 'My game', program: { source: { files, entry: 'main.asm' } } };
  }
  const id = ProjectId.safeParse(address.slice(projectLink('').length)).data;
  return projectRequest(await findProject(id ?? 'none'));
}

function List({ failure }: { failure: Diagnostic | null }): JSX.Element {
  const found = useSignal<Awaited<ReturnType<typeof listProjects>> | null>(null);
  const refusal = useSignal('');
  const refresh = async (): Promise<void> => {
    found.value = await listProjects();
  };
  useEffect(() => {
    document.title = 'Projects · Dotcade';
    void refresh().then(syncProjects).then(refresh);
  }, []);

  async function remove({ id, name, at }: ProjectSummary): Promise<void> {
    if (!confirm(`Delete ${quote(name)} and its files for good?`)) return;
    try {
      const project = at > 0 ? await findProject(id) : deletionOfUnreadable(id);
      await syncOnce(project, { deleted: true, files: [] });
    } catch (error) {
      refusal.value = diagnosticsOf(error)[0].message;
    }
    await refresh();
  }

  const alert = refusal.value || (failure && `${failure.message} ${failure.remedy ?? ''}`);
  return (
    <main class="projects stack">
      <header class="row">
        <a class="button" href={SHELF} aria-label="All games" title="All games">
          <Icon name="back" />
        </a>
        <h1>
          <DotText text="Projects" />
        </h1>
      </header>
      {alert && (
        <p role="alert" class="error">
          {alert}
        </p>
      )}
      <div class="row">
        <a class="button primary" href={withWorkbench(NEW_PROJECT)}>
          New MIPS project
        </a>
        <Picker label="Open files or a zip…" onPick={playPicked} />
        <Picker label="Open a folder…" onPick={playPicked} folder />
      </div>
      <ul class="files">
        {found.value?.projects.map((project) => (
          <li key={project.id}>
            <a class="grow" href={withWorkbench(projectLink(project.id))}>
              {project.name}
            </a>
            <span class="soft">{project.at > 0 && formatDateTime(project.at)}</span>
            <button
              type="button"
              class="link"
              aria-label={`Delete ${project.name}`}
              onClick={() => remove(project)}
            >
              Delete
            </button>
          </li>
        ))}
      </ul>
      {found.value?.projects.length === 0 && (
        <p class="soft">A program is kept here from the moment that you change it.</p>
      )}
      {found.value?.troubles.map((trouble) => (
        <p key={trouble} class="error">
          Some projects may be missing. {trouble}
        </p>
      ))}
    </main>
  );
}
