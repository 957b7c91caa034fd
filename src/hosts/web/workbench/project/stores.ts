import { computed } from '@preact/signals';
import {
  includes,
  offerProject,
  type Project,
  type ProjectSummary,
  readProject,
  summarise,
} from '../../../storage/projects.ts';
import { host } from '../../host.ts';
import { fetchFromServer } from '../../server-key.ts';

/** Somewhere that keeps projects. A failure is thrown, with a reason that a user can read. */
export interface ProjectStore {
  readonly name: string;
  /** The least time between two writes to this store, while typing goes on. */
  readonly writeIntervalMs: number;
  list(): Promise<ProjectSummary[]>;
  read(id: string): Promise<Project | null>;
  /** See `offerProject`. */
  offer(project: Project): Promise<Project | null>;
}

const TABLE = 'projects';
const DAMAGED_SUFFIX = '.damaged-';
const SERVER_TIMEOUT_MS = 10_000;

/** Changes that no store has yet. They can be opened again for as long as the page lasts. */
export const unsaved = new Map<string, Project>();
addEventListener('beforeunload', (event) => unsaved.size > 0 && event.preventDefault());

let database: Promise<IDBDatabase> | undefined;

function openDatabase(): Promise<IDBDatabase> {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open('dotcade', 1);
    request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

/** Reads, and then acts on what was read, in one transaction: no other tab can come between. */
async function transact<Read, Result>(
  ask: (table: IDBObjectStore) => IDBRequest<Read>,
  act: (read: Read, table: IDBObjectStore) => Result,
): Promise<Result> {
  try {
    database ??= openDatabase();
    const transaction = (await database).transaction(TABLE, 'readwrite');
    const table = transaction.objectStore(TABLE);
    const request = ask(table);
    return await new Promise((resolve, reject) => {
      transaction.onabort = () => reject(transaction.error);
      request.onsuccess = () => {
        try {
          const result = act(request.result, table);
          transaction.oncomplete = () => resolve(result);
        } catch (error) {
          reject(error);
        }
      };
    });
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
    database = undefined;
    throw new Error(`its storage is ${error.name === 'QuotaExceededError' ? 'full' : 'blocked'}`);
  }
}

const read = <T>(id: IDBValidKey, use: (text: string | null) => T): Promise<T> =>
  transact(
    (table) => table.get(id),
    (text) => use(text ?? null),
  );

const browser: ProjectStore = {
  name: 'this browser',
  writeIntervalMs: 0,
  async list() {
    const keys = await transact(
      (table) => table.getAllKeys(),
      (found) => found.map(String).filter((key) => !key.includes(DAMAGED_SUFFIX)),
    );
    return Promise.all(keys.map((id) => read(id, (text) => summarise(id, text ?? ''))));
  },
  read: (id) => read(id, readProject),
  offer: (project) =>
    transact(
      (table) => table.get(project.id),
      (text, table) =>
        offerProject(
          {
            read: () => text ?? null,
            write: (changed) => table.put(changed, project.id),
            setAside: (damaged) => table.put(damaged, project.id + DAMAGED_SUFFIX + Date.now()),
          },
          project,
        ),
    ),
};

export async function requestJson<T>(address: string, options?: RequestInit): Promise<T> {
  const signal = AbortSignal.timeout(SERVER_TIMEOUT_MS);
  const response = await fetchFromServer(address, { ...options, signal }).catch(() => null);
  if (!response) throw new Error('the dotcade command is not running');
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

const server: ProjectStore = {
  name: 'your data folder',
  writeIntervalMs: 500,
  list: () => requestJson('projects'),
  read: (id) => requestJson(`project?${encodeURIComponent(id)}`),
  offer: (project) => requestJson('project', { method: 'POST', body: JSON.stringify(project) }),
};

export const ALL_STORES = [browser, server];
const BROWSER_ONLY = [browser];

/** The server joins late where the page was opened without its key. */
export const stores = computed(() => (host.value ? ALL_STORES : BROWSER_ONLY));

export function describeStoreError(store: ProjectStore, error: unknown): string {
  return `In ${store.name}, ${(error as Error).message.replace(/\.$/, '')}.`;
}

/** Asks every store, and gives what those that work have said, and why the others did not. */
async function askAll<T>(ask: (store: ProjectStore) => Promise<T>): Promise<[T[], string[]]> {
  const all = stores.value;
  const results = await Promise.allSettled(all.map(ask));
  return [
    results.flatMap((each) => (each.status === 'fulfilled' ? [each.value] : [])),
    results.flatMap((each, i) =>
      'reason' in each ? [describeStoreError(all[i], each.reason)] : [],
    ),
  ];
}

/** Between conflicting copies, one that was edited goes before one that was deleted. */
function later<T extends ProjectSummary>(a: T, b: T): T {
  if (includes(a, b)) return a;
  return includes(b, a) || a.deleted ? b : a;
}

/** The latest first. */
export async function listProjects(): Promise<{ projects: ProjectSummary[]; troubles: string[] }> {
  const [lists, troubles] = await askAll((store) => store.list());
  const byId = new Map<string, ProjectSummary>();
  for (const each of [...lists.flat(), ...unsaved.values()])
    byId.set(each.id, later(byId.get(each.id) ?? each, each));
  const projects = [...byId.values()].filter(({ deleted }) => !deleted);
  return { projects: projects.sort((a, b) => b.at - a.at), troubles };
}

/** The projects of this browser that the data folder lacks, or has in another version. */
export async function projectsOutOfSync(): Promise<Project[]> {
  const ours = host.value ? await browser.list().catch(() => []) : [];
  if (ours.length === 0) return [];
  const theirs = await server.list();
  const differing = ours.filter((our) => {
    const their = theirs.find(({ id }) => id === our.id);
    const isUnreadable = our.at === 0 || their?.at === 0;
    return !isUnreadable && !(their && includes(our, their) && includes(their, our));
  });
  return (await Promise.all(differing.map(({ id }) => browser.read(id)))).filter((each) => !!each);
}

export async function findProject(id: string): Promise<Project> {
  const [copies, troubles] = await askAll((store) => store.read(id));
  const found = [unsaved.get(id) ?? null, ...copies].filter((copy) => copy !== null);
  const project = found.length > 0 ? found.reduce(later) : undefined;
  if (project && !project.deleted) return project;
  throw new Error(
    troubles.length > 0 && !project
      ? `The project cannot be opened. ${troubles.join(' ')} Nothing has been changed.`
      : 'There is no such project here. It was deleted, or made on another computer.',
  );
}

export function formatDateTime(at: number): string {
  return new Date(at).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' });
}
