import { existsSync, mkdirSync, readFileSync, renameSync, rmdirSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import envPaths from 'env-paths';
import type { TextStore } from '../storage/saved.ts';
import { IN_USE, retry, writeWhole } from './whole-file.ts';

/** Browser storage belongs to one port, so the lasting copy is in the user's data folder. */
export const DATA_FOLDER = process.env.DOTCADE_DATA || envPaths('dotcade', { suffix: '' }).data;

/** A lock is held for milliseconds, so one this old was left by a process that was killed. */
const STALE_MS = 10_000;

/** The JSON file of this name in the data folder. */
export function dataFile(name: string): TextStore {
  const stem = join(DATA_FOLDER, name);
  const file = `${stem}.json`;
  return {
    read: () => retry(IN_USE, 500, () => (existsSync(file) ? readFileSync(file, 'utf8') : null)),
    write: (text) => writeWhole(file, [text]),
    setAside: () =>
      retry(IN_USE, 2000, () => renameSync(file, `${stem}.damaged-${Date.now()}.json`)),
    exclusively: (update) => withLock(`${stem}.lock`, update),
  };
}

export const savedFile = dataFile('saved');

/** The lock is a folder, since making one is atomic on every file system, network drives too. */
function withLock<T>(lock: string, update: () => T): T {
  mkdirSync(dirname(lock), { recursive: true, mode: 0o700 });
  retry(['EEXIST', 'ENOENT'], 2 * STALE_MS, () => {
    const since = statSync(lock, { throwIfNoEntry: false })?.mtimeMs;
    if (since !== undefined && Math.abs(Date.now() - since) > STALE_MS) rmdirSync(lock);
    // Windows refuses the name for a moment while the last lock is being deleted.
    retry(IN_USE, 200, () => mkdirSync(lock));
  });
  try {
    return update();
  } finally {
    retry(IN_USE, 2000, () => existsSync(lock) && rmdirSync(lock));
  }
}
