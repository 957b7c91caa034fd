/** The folder that comes with a file that is named on the command line. */
import { realpathSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { SETTINGS_FILE } from '../../../core/settings.ts';
import { isOutOfReach } from '../../../load/limits.ts';
import { foldersAbove, PROJECT_FILE, readProject } from '../../../machines/mcs51/keil/project.ts';
import { DiskFolder } from '../disk.ts';

const SOURCE = /\.(?:[chs]|asm|a51|inc)$/i;

/**
 * That is the folder which holds it. But a Keil project often has a folder of its own, and lists
 * `..\User\main.c`. It gets the folder above, with only the source in the parts that it names.
 */
export function folderOfFile(name: string): { disk: DiskFolder; entry: string } {
  const file = realpathSync(name);
  const [home, entry] = [dirname(file), basename(file)];
  const disk = new DiskFolder(home);
  const own = basename(home);
  if (!PROJECT_FILE.test(entry) || isOutOfReach(own)) return { disk, entry };
  const named = foldersAbove(readProject(disk, entry));
  if (named.length === 0) return { disk, entry };
  const admits = (path: string): boolean => {
    const top = /^[^/]*\//.exec(path)?.[0] ?? '';
    const isWanted = path.endsWith('/') || SOURCE.test(path) || basename(path) === SETTINGS_FILE;
    return top === `${own}/` || (named.includes(top.toLowerCase()) && isWanted);
  };
  return { disk: new DiskFolder(dirname(home), false, admits), entry: `${own}/${entry}` };
}
