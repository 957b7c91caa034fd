import { computed, type Signal, signal } from '@preact/signals';
import { hashNumbers } from '../../../../core/hash.ts';
import { oneAtATime } from '../../../one-at-a-time.ts';
import { includes, PROJECT_VERSION, type Project } from '../../../storage/projects.ts';
import {
  ALL_STORES,
  describeStoreError,
  type ProjectStore,
  projectsOutOfSync,
  stores,
  unsaved,
} from './stores.ts';

export type ProjectChange = Partial<Omit<Project, 'version' | 'id' | 'at' | 'edits'>>;

/** The state of the project in one store. */
interface Copy {
  readonly store: ProjectStore;
  readonly kept: Signal<Project | null>;
  readonly trouble: Signal<string>;
  /** One write at a time: whatever is typed meanwhile goes into the next. */
  readonly save: () => Promise<void>;
}

const RETRY_MS = 2000;

const open = new Set<ProjectSync>();
let retry: ReturnType<typeof setTimeout> | undefined;

/** Brings every project up to date in every store, and tries again while a store is out of reach. */
export const syncProjects = oneAtATime(async () => {
  await Promise.all([...open].map((each) => each.save()));
  for (const project of (await projectsOutOfSync().catch(retryLater)) ?? []) {
    const isOpen = [...open].some((each) => each.project.value.id === project.id);
    if (!isOpen) await syncOnce(project);
  }
});

/** Work that was done while the command was stopped reaches its data folder from any page. */
export function keepProjectsInSync(): void {
  // A tab on another port cannot announce its changes, so they are looked for at each return.
  addEventListener('focus', syncProjects);
  stores.subscribe(() => void syncProjects());
}

function retryLater(): undefined {
  clearTimeout(retry);
  retry = setTimeout(syncProjects, RETRY_MS);
}

/** Stores a project that is not open, with this change if there is one. */
export async function syncOnce(project: Project, change?: ProjectChange): Promise<void> {
  const once = new ProjectSync(project);
  await (change ? once.change(change) : once.save());
  once.close();
}

function randomId(): string {
  return crypto.getRandomValues(new BigUint64Array(1))[0].toString(36);
}

export function newProject(
  start: Pick<Project, 'name' | 'entry' | 'files' | 'leftOut' | 'origin' | 'originHash'>,
): Project {
  const id = randomId();
  return { version: PROJECT_VERSION, id, at: Date.now(), edits: { [id]: 1 }, ...start };
}

/**
 * Keeps one open project in every store, and follows changes that are made to it elsewhere. Where
 * two places changed it at once, both versions are kept.
 */
export class ProjectSync {
  readonly project: Signal<Project>;
  readonly deletedElsewhere = signal(false);
  readonly #visit = randomId();
  readonly #tabs = new BroadcastChannel('dotcade projects');
  readonly #allCopies = ALL_STORES.map((store) => {
    const save = oneAtATime(() => this.#offer(copy));
    const copy: Copy = { store, kept: signal(null), trouble: signal(''), save };
    return copy;
  });

  get #copies(): Copy[] {
    return this.#allCopies.filter(({ store }) => stores.value.includes(store));
  }

  /** The stores that have the latest change. */
  readonly keptIn = computed(() =>
    this.#copies.filter(({ kept }) => kept.value === this.project.value).map(({ store }) => store),
  );
  readonly troubles = computed(() => this.#copies.flatMap(({ trouble }) => trouble.value || []));
  readonly saving = computed(() =>
    this.#copies.some(({ kept, trouble }) => kept.value !== this.project.value && !trouble.value),
  );
  readonly failing = computed(() => this.troubles.value.length === this.#copies.length);

  constructor(project: Project) {
    this.project = signal(project);
    this.#tabs.onmessage = ({ data }) => data === project.id && void this.save();
    open.add(this);
  }

  change(change: ProjectChange): Promise<void> {
    const { edits } = this.project.value;
    this.project.value = {
      ...this.project.value,
      ...change,
      at: Date.now(),
      edits: { ...edits, [this.#visit]: (edits[this.#visit] ?? 0) + 1 },
    };
    this.deletedElsewhere.value = false;
    unsaved.set(this.project.value.id, this.project.value);
    return this.save();
  }

  async save(): Promise<void> {
    await Promise.all(this.#copies.map((copy) => copy.save()));
  }

  /** What is still being written is finished. */
  close(): void {
    open.delete(this);
    this.#tabs.onmessage = null;
  }

  async #offer({ store, kept, trouble }: Copy): Promise<void> {
    const mine = this.project.value;
    try {
      const theirs = await store.offer(mine);
      if (theirs) await this.#reconcile(theirs, store);
      else if (kept.value !== mine) {
        kept.value = mine;
        if (includes(mine, unsaved.get(mine.id) ?? mine)) unsaved.delete(mine.id);
        this.#tabs.postMessage(mine.id);
      }
      trouble.value = '';
    } catch (error) {
      trouble.value = describeStoreError(store, error);
      retryLater();
    }
    if (store.writeIntervalMs > 0)
      await new Promise((resolve) => setTimeout(resolve, store.writeIntervalMs));
  }

  /** Takes a later copy that a store holds, or sets a conflicting one aside. */
  async #reconcile(theirs: Project, store: ProjectStore): Promise<void> {
    const before = this.project.value;
    const isConflict = !includes(before, theirs) && !includes(theirs, before);
    // Their version is safe under another name before this one may take its place.
    const aside =
      isConflict && !theirs.deleted && !sameWork(before, theirs) && asConflictCopy(theirs);
    if (aside) await store.offer(aside);

    const mine = this.project.value;
    const edits = { ...mine.edits };
    for (const [visit, count] of Object.entries(theirs.edits)) {
      edits[visit] = Math.max(count, edits[visit] ?? 0);
    }
    if (isConflict) {
      this.project.value = { ...mine, edits };
      void this.change(aside ? { rival: aside.id } : {});
    } else if (!includes(mine, theirs)) {
      // What is open stays open. The next change to it brings a deleted project back.
      this.project.value = theirs.deleted ? { ...mine, edits } : theirs;
      this.deletedElsewhere.value = theirs.deleted === true;
    }
    void this.save();
  }
}

function sameWork(a: Project, b: Project): boolean {
  return JSON.stringify(a.files) === JSON.stringify(b.files);
}

/**
 * A conflicting copy's id is derived from its edits, so two tabs that find it set aside the same
 * copy.
 */
function asConflictCopy(project: Project): Project {
  const changes = new TextEncoder().encode(JSON.stringify(Object.entries(project.edits).sort()));
  const id = `${project.id.split('-')[0]}-${(hashNumbers(changes) >>> 0).toString(36)}`;
  return { ...project, id, name: `${project.name} (other version)`, rival: undefined };
}
