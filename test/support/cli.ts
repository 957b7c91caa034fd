import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';

export const CLI = resolve('dist/cli.js');

/** The command uses no TLS, yet with this variable set Node spends 40 ms of each start on certificates. */
const ENV = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

/** A folder holding these files, removed when the test ends. */
export function scratch(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'dotcade-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** Runs the built command to its end. */
export function dotcade(args, options = {}) {
  const settings = { encoding: 'utf8', maxBuffer: 2 ** 28, timeout: 100_000, env: ENV, ...options };
  return spawnSync(process.execPath, [CLI, ...args], settings);
}

/** With one key for all of a test's servers, a page outlives a restart without opening a new tab. */
export const KEY = crypto.randomUUID();

/** Starts the server with a data folder of its own. It stops when the test ends. */
export async function serve(args = [], { data = scratch(), env = {}, cwd, cli = CLI } = {}) {
  const flags = [...(args.includes('--port') ? [] : ['--port', '0'])];
  if (!env.BROWSER) flags.push('--no-open');
  const child = spawn(process.execPath, [cli, ...args, ...flags], {
    cwd,
    env: { ...ENV, DOTCADE_DATA: data, DOTCADE_KEY: KEY, ...env },
  });
  const closed = once(child, 'close');
  const server = {
    /** As printed, with its key. */
    url: '',
    /** The address of a route, with the key. */
    route: (path) => server.url.replace('?', `${path}?`),
    stderr: '',
    async stop() {
      child.kill();
      await closed;
    },
  };
  onTestFinished(server.stop);
  child.stderr.on('data', (text) => {
    server.stderr += text;
  });
  const failed = closed.then(() => Promise.reject(new Error(server.stderr)));
  const [line] = await Promise.race([once(child.stdout, 'data'), failed]);
  server.url = String(line).trim();
  return server;
}

/** Windows lets only some users make symbolic links. */
export const CAN_LINK = (() => {
  const folder = mkdtempSync(join(tmpdir(), 'dotcade-'));
  try {
    symlinkSync('file', join(folder, 'link'));
    return true;
  } catch {
    return false;
  } finally {
    rmSync(folder, { recursive: true });
  }
})();
