import type { Browser } from 'playwright-core';
import { withApp } from './app.ts';
import { program } from './assemble.ts';
import { median, printTable } from './measure.ts';

const ROUNDS = 21;
const TYPED = 'j bloz';
/** About a hundred words a minute. */
const KEY_GAP_MS = 120;

/** Runs in the page. It times from the last key to the frame that shows the error in that word. */
function instrument(): void {
  const times: number[] = [];
  let pressedAt = 0;
  addEventListener(
    'keydown',
    ({ key, timeStamp }) => {
      pressedAt = key === 'z' ? timeStamp : 0;
    },
    true,
  );
  new MutationObserver(() => {
    if (!pressedAt || !document.querySelector('.problems')?.textContent?.includes('"bloz')) return;
    const from = pressedAt;
    pressedAt = 0;
    requestAnimationFrame(() => times.push(performance.now() - from));
  }).observe(document, { subtree: true, childList: true, characterData: true });
  Object.assign(window, { times });
}

/** The CPU time so far of the processes that run pages, with their workers. */
async function pageCpuMs(browser: Browser): Promise<number> {
  const devtools = await browser.newBrowserCDPSession();
  const { processInfo } = await devtools.send('SystemInfo.getProcessInfo');
  const pages = processInfo.filter(({ type }) => type === 'renderer');
  return 1000 * pages.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
}

async function typeErrors(
  browser: Browser,
  app: string,
  lines: number,
): Promise<Record<string, number>> {
  const page = await browser.newPage();
  await page.addInitScript(instrument);
  await page.goto(`${app}#/projects`);
  // Each block of ten instructions takes eleven lines.
  const buffer = Buffer.from(`li $v0, 10\nsyscall\n${program(10 * Math.ceil(lines / 11))}`);
  await page
    .getByLabel('Open files')
    .setInputFiles({ name: 'long.asm', mimeType: 'text/plain', buffer });
  await page.getByTitle('The dialect').waitFor();
  await page.locator('.cm-content').focus();
  await page.keyboard.press('ControlOrMeta+End');
  const work: number[] = [];
  for (let round = 1; round <= ROUNDS; round++) {
    const before = await pageCpuMs(browser);
    await page.keyboard.type(TYPED, { delay: KEY_GAP_MS });
    await page.waitForFunction(`times.length === ${round}`);
    work.push(((await pageCpuMs(browser)) - before) / TYPED.length);
    await page.keyboard.press('Shift+Home');
    await page.keyboard.press('Backspace');
    await page.getByText('No problems.').waitFor();
  }
  const times = await page.evaluate<number[]>('times');
  await page.close();
  return {
    Lines: lines,
    'Last key to error shown, median ms': median(times),
    'Worst ms': Math.max(...times),
    'CPU for a key, all threads, median ms': median(work),
  };
}

export default function editor(): Promise<void> {
  return withApp(async (browser, app) => {
    const rows = [];
    for (const lines of [1000, 5000]) rows.push(await typeErrors(browser, app, lines));
    printTable(rows);
  });
}
