import { rmSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import open from 'open';
import { say } from './exit.ts';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

function hint(): void {
  say('No browser opened. Open the address yourself.');
}

/** Other users can read `target` on the browser's command line. */
export async function openBrowser(target: string): Promise<void> {
  try {
    const launcher = await open(target);
    // On Windows it has ended by now.
    if (launcher.exitCode) hint();
    else launcher.once('error', hint).once('exit', (status) => status && hint());
  } catch {
    hint();
  }
}

/**
 * Opens an address that holds a secret, by way of a page that only this user can read. The page is
 * deleted once the browser has `arrived`, or as the command ends.
 */
export async function openPrivately(address: string, arrived: Promise<void>): Promise<void> {
  // A browser from Snap, as on Ubuntu, can read neither /tmp nor hidden folders.
  const folder = process.platform === 'linux' ? homedir() : tmpdir();
  const page = join(folder, `dotcade-${crypto.randomUUID()}.html`);
  const html = `<!doctype html><meta http-equiv="refresh" content="0;url=${address}"><a href="${address}">Open Dotcade</a>\n`;
  try {
    writeFileSync(page, html, { flag: 'wx', mode: 0o600 });
  } catch {
    return hint();
  }
  const remove = (): void => rmSync(page, { force: true, maxRetries: 3 });
  arrived.then(remove).catch(() => {});
  process.once('exit', remove);
  for (const signal of SIGNALS) {
    process.once(signal, () => {
      remove();
      process.kill(process.pid, signal);
    });
  }
  await openBrowser(page);
}
