import { spawnSync } from 'node:child_process';

/** Whether a test that needs this program has to be skipped, which it says. Never so under CI. */
export function lacks(program) {
  if (process.env.CI === 'true' || !spawnSync(program, ['-v'], { input: '' }).error) return false;
  process.stderr.write(`Skipping the tests that need ${program}, which is not installed.\n`);
  return true;
}
