import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';

// The headless shell comes first, since it opens a page in half the time.
const NAMES = [
  'chromium-headless-shell',
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'chrome',
];

/** The Chromium or Chrome on this machine. `CHROME_PATH` names one that is somewhere else. */
export const CHROME = [
  process.env.CHROME_PATH,
  ...(process.env.PATH ?? '').split(delimiter).flatMap((dir) => NAMES.map((it) => join(dir, it))),
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
].find((path) => path && existsSync(path));

export function launchBrowser(flags: string[] = []) {
  if (!CHROME) throw new Error('No Chromium or Chrome was found. Install one or set CHROME_PATH.');
  const args = ['--disable-gpu', '--disable-quic', ...flags];
  return chromium.launch({ executablePath: CHROME, args });
}
