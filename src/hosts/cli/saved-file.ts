import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import envPaths from 'env-paths';
import type { TextStore } from '../saved.ts';

/** Browser storage belongs to one port, so the lasting copy is in the user's data folder. */
const FOLDER = process.env.DOTCADE_DATA || envPaths('dotcade', { suffix: '' }).data;
const FILE = join(FOLDER, 'saved.json');

export const savedFile: TextStore = {
  read: () => (existsSync(FILE) ? readFileSync(FILE, 'utf8') : null),
  write(text) {
    mkdirSync(FOLDER, { recursive: true, mode: 0o700 });
    // A rename is all or nothing, so a crash cannot leave half a file.
    const draft = `${FILE}.${process.pid}`;
    writeFileSync(draft, text);
    renameSync(draft, FILE);
  },
  setAside: () => renameSync(FILE, join(FOLDER, `saved.damaged-${Date.now()}.json`)),
};
