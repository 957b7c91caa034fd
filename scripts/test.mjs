/** Installs what a clone lacks, and runs the tests. Its arguments go to Vitest, which builds first. */
import { spawnSync } from 'node:child_process';
import { install, ROOT } from './set-up.mjs';

install();
const vitest = ['node_modules/vitest/vitest.mjs', 'run', ...process.argv.slice(2)];
process.exit(spawnSync(process.execPath, vitest, { cwd: ROOT, stdio: 'inherit' }).status ?? 1);
