/** Runs compilers and emulators on files of a test's own. */
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

/** Gives `work` a function that names files in a folder of its own. */
export function withFiles(work) {
  const folder = mkdtempSync(join(tmpdir(), 'dotcade-pi-'));
  try {
    return work((name) => join(folder, name));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export const output = (program, args, input) =>
  execFileSync(program, args, { input, maxBuffer: 2 ** 29, timeout: 120_000 });
