/** What a page costs while nothing is happening in it. */
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser, Page } from 'playwright-core';
import { withApp } from './app.ts';
import { printTable } from './measure.ts';

/** Time for sound to die away, and for the cursor to stop blinking. */
const SETTLE_MS = 7000;
const MEASURED_MS = 3000;

const SCENES: Record<string, (page: Page, app: string) => Promise<void>> = {
  'The workbench, after its program has ended': async (page, app) => {
    await page.goto(`${app}#?workbench`);
    await page.locator('.cm-content').click();
  },
  'A paused game': pauseGame,
  'A paused game, with a gamepad': async (page, app) => {
    const pad = { index: 0, id: 'pad', mapping: 'standard', axes: [], buttons: [] };
    await page.addInitScript(`navigator.getGamepads = () => [${JSON.stringify(pad)}]`);
    await pauseGame(page, app);
  },
};

async function pauseGame(page: Page, app: string): Promise<void> {
  await page.goto(`${app}#/centipede`);
  await page.waitForSelector('.stage .housing:not(.empty)');
  await page.keyboard.press('Space');
  await page.keyboard.press('p');
}

/** Counts all of the browser's processes. */
async function percentOfCore(browser: Browser, page: Page): Promise<number> {
  const devtools = await browser.newBrowserCDPSession();
  const cpuMs = async (): Promise<number> => {
    const { processInfo } = await devtools.send('SystemInfo.getProcessInfo');
    return processInfo.reduce((sum, { cpuTime }) => sum + 1000 * cpuTime, 0);
  };
  await page.waitForTimeout(SETTLE_MS);
  const before = await cpuMs();
  await page.waitForTimeout(MEASURED_MS);
  return (100 * ((await cpuMs()) - before)) / MEASURED_MS;
}

export default async function idle(): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'dotcade-'));
  const program = join(folder, 'ends.asm');
  writeFileSync(program, 'li $v0, 10\nsyscall\n');
  await withApp(
    async (browser, app) => {
      const rows = [];
      for (const [name, open] of Object.entries(SCENES)) {
        const page = await browser.newPage();
        await open(page, app);
        rows.push({ Page: name, '% of a core': await percentOfCore(browser, page) });
        await page.close();
      }
      printTable(rows);
    },
    [program],
  ).finally(() => rmSync(folder, { recursive: true }));
}
