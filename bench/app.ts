import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { CHROME, launchBrowser } from '../test/support/browser.ts';

/** Serves the built app or a target, with a data folder of its own, while a browser does a job on it. */
export async function withApp(
  job: (browser: Browser, app: string) => Promise<void>,
  target: readonly string[] = [],
): Promise<void> {
  if (!CHROME) return console.log('Skipped: no Chromium or Chrome was found.\n');
  const data = mkdtempSync(join(tmpdir(), 'dotcade-'));
  const server = spawn(process.execPath, ['dist/cli.js', ...target, '--no-open', '--port', '0'], {
    env: { ...process.env, DOTCADE_DATA: data },
  });
  const browser = await launchBrowser();
  try {
    await job(browser, String((await once(server.stdout, 'data'))[0]).trim());
  } finally {
    await browser.close();
    server.kill();
    rmSync(data, { recursive: true, force: true });
  }
}
