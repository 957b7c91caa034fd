/**
 * This folder keeps the user's files. `Workspace` holds those that are open, `sync.ts` saves them
 * to the stores in `stores.ts`, and the dialogs add files, share them and hand them in.
 */
import { batch, computed, signal, untracked } from '@preact/signals';
import { hasExtension } from '../../../../core/kind.ts';
import { type SettingValues, valuesOf } from '../../../../core/settings.ts';
import { KINDS } from '../../../../load/kinds.ts';
import { isReadme, type Project } from '../../../storage/projects.ts';
import { host, served } from '../../host.ts';
import type { LaunchRequest } from '../../play/launch-request.ts';
import type { PagePlayback } from '../../play/page-playback.ts';
import { rememberedChoices } from '../../preferences.ts';
import { projectLink, showAddress } from '../../route.ts';
import { diskHash, hashFiles } from './disk.ts';
import { bytesOf, sizeOf, sizeProblem } from './files.ts';
import { gatherFiles } from './gather.ts';
import { newProject, type ProjectChange, ProjectSync } from './sync.ts';

export type ProjectContents = Pick<
  Project,
  'name' | 'entry' | 'files' | 'leftOut' | 'origin' | 'zipName' | 'rival'
>;

export const SOURCE_EXTENSIONS = [
  ...new Set(KINDS.flatMap(({ language, extensions }) => (language?.analysis ? extensions : []))),
];

/** Whether a program can start from this file, and be edited here. */
export function isSource(path: string): boolean {
  return hasExtension(path, SOURCE_EXTENSIONS);
}

/** What its scores, settings and breakpoints are remembered under. */
export function projectName({ id }: Project): string {
  return `project:${id}`;
}

export function projectRequest(project: Project): LaunchRequest {
  const { files, entry } = project;
  return {
    name: projectName(project),
    program: { source: { files: bytesOf(files), entry } },
    project,
  };
}

/**
 * The source files of the program being played. Those that came from disk, a drop, a link or the shelf
 * are only borrowed: the first change makes a project of them, and the originals are never written.
 */
export class Workspace {
  readonly sync = signal<ProjectSync | null>(null);
  /** Something that the user should be told once. */
  readonly remark = signal('');
  readonly #playback: PagePlayback;
  readonly #borrowed = signal<ProjectContents | null>(null);
  readonly #running = signal<ProjectContents | null>(null);
  #lender: LaunchRequest | undefined;

  /** Null until the files are known, and for any other kind of program. */
  readonly work = computed<ProjectContents | null>(
    () => this.sync.value?.project.value ?? this.#borrowed.value,
  );
  /** The program can be edited, although its files may not be here yet. */
  readonly expected = computed(() => isSource(this.#entry()));
  /** The program that is running is not the one that is shown. */
  readonly stale = computed(() => !sameProgram(this.work.value, this.#running.value));
  readonly #onStart: () => void;

  /** `onStart` is called whenever the files as they stand become the ones that are running. */
  constructor(playback: PagePlayback, onStart: () => void) {
    this.#playback = playback;
    this.#onStart = onStart;
    const { project } = playback.request;
    if (!project) return;
    this.#running.value = project;
    this.#keep(project);
  }

  /** These files came from the ones that the command is watching. */
  get isFromDisk(): boolean {
    return host.value?.target?.watched === true && this.work.value?.origin === served.value?.name;
  }

  /** This is a copy, and the files on disk are no longer the ones that it was made from. */
  get diskHasChanged(): boolean {
    const project = this.sync.value?.project.value;
    if (!project || !this.isFromDisk) return false;
    return (project.originHash ?? hashFiles(project.files)) !== diskHash.value;
  }

  /** The settings that are not left to detection. */
  choices(): SettingValues {
    const chosen = this.#playback.signals.settings.value.filter(
      ({ name, source }) => source === 'user' && name !== 'entry',
    );
    return valuesOf(chosen);
  }

  /** Takes the files of whatever the playback has started, until there are some of the user's own. */
  async borrow(): Promise<void> {
    const { request } = this.#playback;
    const entry = this.#entry();
    if (!isSource(entry)) return;
    if (this.sync.peek()) return untracked(() => this.#followEntry(entry));
    const known = request === this.#lender ? this.#borrowed.peek() : null;
    const { files, leftOut } = known ?? (await gatherFiles(this.#playback));
    if (this.sync.peek() || request !== this.#playback.request) return;
    const name = request.title ?? entry.replace(/^.*\/|\.\w+$/g, '');
    this.#lender = request;
    if (leftOut)
      this.remark.value = 'These files are too large to keep, so only those that run are here.';
    batch(() => {
      this.#borrowed.value = { name, entry, files, leftOut, origin: request.name };
      this.#running.value = this.#borrowed.value;
    });
    this.#onStart();
  }

  change(change: ProjectChange): void {
    const { files } = this.work.value as ProjectContents;
    const problem =
      change.files && sizeOf(change.files) > sizeOf(files) && sizeProblem(change.files);
    if (problem) this.remark.value = `${problem} Past that, it may not be saved.`;
    batch(() => void (this.sync.value ?? this.#copy()).change(change));
  }

  write(path: string, bytes: string): void {
    const files = new Map(this.work.value?.files).set(path, bytes);
    this.change({ files: [...files] });
  }

  rename(from: string, to: string): void {
    const { files, entry } = this.work.value as ProjectContents;
    this.change({
      files: files.map(([path, bytes]) => [path === from ? to : path, bytes]),
      entry: entry === from ? to : entry,
    });
  }

  remove(unwanted: string): void {
    this.change({ files: this.work.value?.files.filter(([path]) => path !== unwanted) });
  }

  /** Until its first edit a copy still runs from the whole folder, where Settings can change the entry. */
  #followEntry(entry: string): void {
    const running = this.#running.value;
    if (this.#playback.request.project || !running || running.entry === entry) return;
    batch(() => {
      this.#running.value = { ...running, entry };
      this.change({ entry });
    });
  }

  #entry(): string {
    return String(valuesOf(this.#playback.signals.settings.value).entry ?? '');
  }

  /** From now on the run, its settings and the page's address are those of the new project. */
  #copy(): ProjectSync {
    const borrowed = this.#borrowed.value as ProjectContents;
    const project = newProject({ ...borrowed, originHash: hashFiles(borrowed.files) });
    const playback = this.#playback;
    const name = projectName(project);
    const { program, seed } = playback.request;
    playback.request = { name, program, seed };
    const choices = this.choices();
    // A dropped folder still runs until the first edit, and must go on starting from this file.
    playback.choices.value = { ...choices, entry: project.entry };
    if (Object.keys(choices).length > 0) rememberedChoices(name).value = choices;
    showAddress(projectLink(project.id));
    return this.#keep(project);
  }

  #keep(project: Project): ProjectSync {
    const sync = new ProjectSync(project);
    this.sync.value = sync;
    this.#playback.edited = () => {
      if (!this.stale.value) return undefined;
      this.#running.value = sync.project.value;
      this.#onStart();
      return projectRequest(sync.project.value);
    };
    void sync.save();
    return sync;
  }
}

function sameProgram(a: ProjectContents | null, b: ProjectContents | null): boolean {
  const [ours, theirs] = [a, b].map(
    (work) => work?.files.filter(([path]) => !isReadme(path)) ?? [],
  );
  return (
    a?.entry === b?.entry &&
    ours.length === theirs.length &&
    ours.every(([path, bytes], i) => path === theirs[i][0] && bytes === theirs[i][1])
  );
}
