import {
  chmodSync,
  closeSync,
  existsSync,
  fsyncSync,
  lstatSync,
  mkdirSync,
  openSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';

/** What Windows answers while a virus scanner or an indexer has a file open. */
export const IN_USE: readonly string[] = ['EPERM', 'EACCES', 'EBUSY'];
const RETRY_MS = 10;

/** Writes a file whole or not at all, so that the old one outlives a crash or a full disk. */
export function writeWhole(file: string, pieces: Iterable<string | Uint8Array>): void {
  const place = realPlace(file);
  const old = statSync(place, { throwIfNoEntry: false });
  const draft = join(dirname(place), `.dotcade-${crypto.randomUUID()}`);
  mkdirSync(dirname(place), { recursive: true });
  const descriptor = openSync(draft, 'wx', old?.mode);
  try {
    try {
      for (const piece of pieces) writeFileSync(descriptor, piece);
      fsyncSync(descriptor);
    } finally {
      closeSync(descriptor);
    }
    if (old) chmodSync(draft, old.mode);
    retry(IN_USE, 2000, () => renameSync(draft, place));
  } finally {
    rmSync(draft, { force: true });
  }
}

/** Repeats a file operation for about `ms`, while it fails with one of these codes. */
export function retry<T>(codes: readonly string[], ms: number, operation: () => T): T {
  for (let waited = 0; ; waited += RETRY_MS) {
    try {
      return operation();
    } catch (error) {
      if (waited >= ms || !codes.includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    }
  }
}

/** Where a file is or would be, with symbolic links followed and in the disk's own letter case. */
export function realPlace(path: string): string {
  const whole = resolve(path);
  if (existsSync(whole) || whole === dirname(whole)) return realpathSync.native(whole);
  const folder = realPlace(dirname(whole));
  const place = join(folder, basename(whole));
  // Links that lead in a circle throw here.
  statSync(place, { throwIfNoEntry: false });
  const isLink = lstatSync(place, { throwIfNoEntry: false })?.isSymbolicLink();
  return isLink ? realPlace(resolve(folder, readlinkSync(place))) : place;
}
