/**
 * Notices changes on disk by comparing file times. Unlike `fs.watch`, that cannot miss a save
 * between two watches or in a new folder, and it works on network drives and in WSL.
 */
import { statSync } from 'node:fs';
import { join } from 'node:path';
import { bearsOnLoading } from '../../load/kinds.ts';
import { DiskFolder } from './disk.ts';
import { folderOfFile } from './sdcc/project-folder.ts';

/** Settings and READMEs bear on a program of any kind. */
const SUPPORTING = /\.json$|readme[^/]*$/i;
/** FAT keeps times in steps of this length, and HFS+ in whole seconds. */
const COARSEST_STEP_MS = 2000;

/**
 * A string that changes when the target `name` may load differently: when a file near it comes or
 * goes, or when a source or one of the `needed` paths in its folder is saved.
 */
export function stampOfTarget(name: string, needed: ReadonlySet<string>): string {
  try {
    const isFolder = statSync(name).isDirectory();
    const folder = isFolder ? new DiskFolder(name, true) : folderOfFile(name).disk;
    const matters = (path: string): boolean =>
      needed.has(path) || SUPPORTING.test(path) || bearsOnLoading(path);
    const stamps = [...new Set([...folder.paths(), ...needed])].map((path) => {
      const stamp = matters(path) ? stampOfFile(join(folder.root, path)) : '';
      return stamp === undefined ? '' : `${path} ${stamp}\n`;
    });
    return [isFolder ? '' : stampOfFile(name), ...stamps].join('');
  } catch (error) {
    return String(error);
  }
}

function stampOfFile(file: string): string | undefined {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(file);
    // A second save within one coarse step has the same time, so the stamp changes as the step ends.
    const unsure = mtimeMs % 1000 === 0 && Math.abs(Date.now() - mtimeMs) < COARSEST_STEP_MS;
    return `${ino} ${size} ${mtimeMs} ${ctimeMs} ${unsure}`;
  } catch {
    return undefined;
  }
}
