/** What the page knows of the files on disk, and the reason when it cannot read them. */
import { computed } from '@preact/signals';
import { strToU8 } from 'fflate';
import { formatDiagnostic } from '../../../../core/diagnostic.ts';
import { hashNumbers } from '../../../../core/hash.ts';
import type { DiskFiles } from '../../../page-host.ts';
import type { ProjectFiles } from '../../../storage/projects.ts';
import { connected, host } from '../../host.ts';
import { requestJson } from './stores.ts';

/** Why the page may be showing older files than the disk has. Empty while it follows the disk. */
export const diskTrouble = computed((): string => {
  if (!connected.value) return 'The dotcade command is not answering.';
  const failure = host.value?.target?.failure?.[0];
  return failure ? formatDiagnostic(failure) : '';
});

/** The program's files on disk, as the command last reported them. */
export const diskFiles = computed((): ProjectFiles | undefined => {
  const source = host.value?.target?.source;
  return source && 'files' in source ? Object.entries(source.files) : undefined;
});

export const diskHash = computed(() => diskFiles.value && hashFiles(diskFiles.value));

export function hashFiles(files: ProjectFiles): number {
  return hashNumbers(strToU8(JSON.stringify(files.toSorted(([a], [b]) => (a < b ? -1 : 1)))));
}

/** Reads the folder of the program `name` from disk now. Throws an error that a user can read. */
export async function readDisk(name: string | undefined): Promise<DiskFiles> {
  const disk = await requestJson<DiskFiles>('files');
  if (disk.name !== name) throw new Error('The command was started on another program.');
  return disk;
}
