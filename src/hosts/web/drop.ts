import { signal } from '@preact/signals';
import { diagnosticsOf } from '../../core/diagnostic.ts';
import { checkEntries, checkSize, isOutOfReach, LIMITS } from '../../load/limits.ts';
import { droppedRequest, type LaunchRequest } from './play/launch-request.ts';
import { goTo, inWorkbench, PROJECTS, visit, withWorkbench } from './route.ts';

export const DROPPED = '#/dropped';
/** Firefox refuses a history entry of over 16 MB. */
const MAX_HISTORY_BYTES = 8 * 1024 * 1024;

/** What was last dropped on the page or picked. It lasts until the tab is closed. */
export const dropped = signal<LaunchRequest | null>(null);

export type ListedFile = readonly [path: string, file: File];

export function acceptDrops(): void {
  addEventListener('dragover', (event) => {
    if (event.dataTransfer?.types.includes('Files')) event.preventDefault();
  });
  addEventListener('drop', (event) => {
    const items = droppedItems(event);
    if (items.length === 0 || event.defaultPrevented) return;
    event.preventDefault();
    void openListed(listDropped(items));
  });
  // The files are kept in the tab's history, so a reload and the Back button bring them back.
  const recall = (): void => {
    if (history.state instanceof Map) dropped.value = droppedRequest(history.state);
  };
  addEventListener('popstate', recall);
  recall();
}

export function droppedItems({ dataTransfer }: DragEvent): DataTransferItem[] {
  return [...(dataTransfer?.items ?? [])].filter(({ kind }) => kind === 'file');
}

export function playPicked(files: FileList | null): void {
  const listed = [...(files ?? [])].map(
    (file): ListedFile => [file.webkitRelativePath || file.name, file],
  );
  if (listed.length > 0) void openListed(Promise.resolve(listed));
}

export async function openListed(listing: Promise<ListedFile[]>): Promise<void> {
  let files = new Map<string, Uint8Array>();
  try {
    files = await readListed(await listing);
    dropped.value = droppedRequest(files);
  } catch (error) {
    dropped.value = { ...droppedRequest(new Map()), failure: diagnosticsOf(error) };
  }
  goTo(withWorkbench(DROPPED, inWorkbench.value || visit.value.fragment === PROJECTS));
  const bytes = [...files.values()].reduce((sum, { length }) => sum + length, 0);
  history.replaceState(bytes > 0 && bytes <= MAX_HISTORY_BYTES ? files : null, '');
}

export async function readListed(listed: readonly ListedFile[]): Promise<Map<string, Uint8Array>> {
  const kept = listed.filter(([path]) => !isOutOfReach(path));
  checkEntries('the folder', kept.length);
  const bytes = kept.reduce((sum, [, file]) => sum + file.size, 0);
  checkSize(kept.length === 1 ? kept[0][0] : 'the folder', bytes, LIMITS.zipBytes);
  const files = new Map<string, Uint8Array>();
  for (const [path, file] of kept) files.set(path, new Uint8Array(await file.arrayBuffer()));
  return files;
}

/** The items are only valid during the event, so they are all taken before anything is awaited. */
export async function listDropped(items: readonly DataTransferItem[]): Promise<ListedFile[]> {
  const listed: ListedFile[] = [];
  const entries: FileSystemEntry[] = [];
  for (const item of items) {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) entries.push(entry);
    else if (file) listed.push([file.name, file]);
  }
  for (const entry of entries) {
    checkEntries(entries[0].name, entries.length);
    if (isOutOfReach(entry.name)) continue;
    if (entry.isDirectory) entries.push(...(await childrenOf(entry as FileSystemDirectoryEntry)));
    else {
      const file = new Promise<File>((...ends) => (entry as FileSystemFileEntry).file(...ends));
      listed.push([entry.fullPath.slice(1), await file]);
    }
  }
  return listed;
}

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const children: FileSystemEntry[] = [];
  while (children.length <= LIMITS.entries) {
    const batch = await new Promise<FileSystemEntry[]>((...ends) => reader.readEntries(...ends));
    if (batch.length === 0) break;
    children.push(...batch);
  }
  return children;
}
