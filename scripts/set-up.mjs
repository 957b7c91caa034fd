/** Makes a clone ready to use. It imports only Node's modules, since it runs before any install. */
import { spawnSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
const CONFIGURATION = ['package.json', 'package-lock.json', 'tsconfig.json', 'vite.config.ts'];

/**
 * Runs npm in the clone, and ends this process if it fails. On Windows, npm needs a shell. Standard
 * input and output are kept for the command that follows.
 */
function npm(words) {
  const { status } = spawnSync(`npm ${words}`, { cwd: ROOT, shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}

/** Installs the packages, if there are none or the lock file has changed since. */
export function install() {
  const [major, minor] = process.versions.node.split('.').map(Number);
  if (major < 20 || (major === 20 && minor < 19) || major === 21 || (major === 22 && minor < 12)) {
    console.error(`Dotcade needs Node 20.19, or 22.12 or later. This is ${process.version}.`);
    console.error('Get it from https://nodejs.org.');
    process.exit(1);
  }
  if (changedAt('node_modules/.package-lock.json') >= changedAt('package-lock.json')) return;
  console.error('Installing the packages that Dotcade needs…');
  // The first two flags undo what a global install from a git URL hands down.
  npm('ci --global=false --include=dev --ignore-scripts --no-audit --no-fund');
}

export function build() {
  npm('run --silent build');
  npm('run --silent build:types');
}

/** Builds, unless the last of the built files is newer than all that they are built from. */
export function buildIfStale() {
  const sources = ['src', 'examples', 'build'].flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true }).map((path) => join(folder, path)),
  );
  const builtAt = changedAt('dist/types/hosts/library/index.d.ts');
  if ([...sources, ...CONFIGURATION].every((path) => changedAt(path) <= builtAt)) return;
  console.error('Building…');
  build();
}

function changedAt(path) {
  return statSync(join(ROOT, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;
}
