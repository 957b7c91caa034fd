import { spawnSync } from 'node:child_process';

/**
 * Whether a program is not installed, so that the tests which need it must be skipped. It prints a
 * note if so. Under CI it is always false.
 */
export function isProgramMissing(program: string): boolean {
  if (process.env.CI === 'true' || !spawnSync(program, ['-v'], { input: '' }).error) return false;
  process.stderr.write(`Skipping the tests that need ${program}, which is not installed.\n`);
  return true;
}
