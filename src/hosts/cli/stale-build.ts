import { statSync } from 'node:fs';
import { join } from 'node:path';
import type { Diagnostic } from '../../core/diagnostic.ts';
import { hasExtension } from '../../core/kind.ts';
import { kindOf, kindsNamed } from '../../load/kinds.ts';
import type { DiskFolder } from './disk.ts';

/** A checkout or a copy writes its files in any order, but within this time. */
const SAME_TIME_MS = 60_000;

/** A folder runs its executable, so someone who has edited the source beside that sees no change. */
export function staleBuild(disk: DiskFolder): Diagnostic | undefined {
  const built = kindOf(disk);
  if (!built?.builtFrom) return undefined;
  const newest = (paths: readonly string[]): { path: string; ms: number } | undefined =>
    paths
      .map((path) => ({
        path,
        ms: statSync(join(disk.root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0,
      }))
      .sort((a, b) => b.ms - a.ms)[0];
  const executable = newest(disk.paths().filter((path) => kindsNamed(path).includes(built)));
  const source = newest(disk.paths().filter((path) => hasExtension(path, built.builtFrom ?? [])));
  if (!executable || !source || source.ms < executable.ms + SAME_TIME_MS) return undefined;
  return {
    severity: 'warning',
    file: source.path,
    message: `This is newer than ${executable.path}, which is what runs.`,
    remedy:
      'Build it again, or name the main source file or the project file in place of the folder.',
  };
}
