import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import envPaths from 'env-paths';
import type { TextStore } from '../saved.ts';

/** Browser storage belongs to one port, so the lasting copy is in the user's data folder. */
export const DATA_FOLDER = process.env.DOTCADE_DATA || envPaths('dotcade', { suffix: '' }).data;

/** The JSON file of this name in the data folder. */
export function dataFile(name: string): TextStore {
  const stem = join(DATA_FOLDER, name);
  const file = `${stem}.json`;
  return {
    read: () => (existsSync(file) ? readFileSync(file, 'utf8') : null),
    write(text) {
      mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
      // A rename is all or nothing, so a crash cannot leave half a file.
      const draft = `${file}.${process.pid}`;
      writeFileSync(draft, text);
      renameSync(draft, file);
    },
    setAside: () => renameSync(file, `${stem}.damaged-${Date.now()}.json`),
  };
}

export const savedFile = dataFile('saved');
