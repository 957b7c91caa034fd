import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

/** Builds the matrix Snake, and calls `use` with the path of its HEX file. */
export async function withMatrixFirmware(use: (path: string) => unknown): Promise<void> {
  if (spawnSync('sdcc', ['-v']).error) return console.log('The matrix needs sdcc on the PATH.\n');
  const folder = mkdtempSync(join(tmpdir(), 'dotcade-'));
  try {
    execFileSync('sdcc', ['-mmcs51', resolve('bench/mcs51/matrix.c')], { cwd: folder });
    await use(join(folder, 'matrix.ihx'));
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
