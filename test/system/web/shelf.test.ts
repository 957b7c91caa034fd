import { expect, test } from 'vitest';
import { scratch, serve } from '../../support/cli.ts';
import {
  advanceClock,
  describeInBrowser,
  eventually,
  PAINTED,
  readPicture,
  SERVICE_WORKER,
  visit,
  waitForPicture,
} from '../../support/page.ts';
import { snakeFigure } from '../../support/web-games.ts';
import { editor } from '../../support/workbench.ts';

const SAVED = {
  version: 1,
  best: { 'snake level=6 grid=16': 40, 'snake level=2 grid=16': 7, 'centipede mode=classic': 310 },
  preferences: { 'settings snake': { value: { level: 2 }, at: 1 } },
};

describeInBrowser('the shelf', () => {
  test('untouched, it shows every game and twin, and the best of what each button opens', async () => {
    const { url } = await serve([], { data: scratch({ 'saved.json': JSON.stringify(SAVED) }) });
    const page = await visit(url, { reducedMotion: 'reduce' });
    await eventually(() => page.locator('.twin .glow').count()).toBe(3);
    const parts = [1, 2, 3].flatMap((n) => [`${n}) .game`, `${n}) .twin`]);
    for (const part of [...parts, '4) .game']) {
      const picture = () => readPicture(page, `.card:nth-child(${part} ${PAINTED}`);
      await eventually(async () => new Set((await picture()).colours).size).toBeGreaterThan(1);
    }
    expect(await page.locator('.game a:has(small)').allTextContents()).toEqual([
      'Play SnakeBest 7',
      'Classic CentipedeBest 310',
    ]);

    // The picture of a game that has just begun has the same best score as the card's demo.
    const game = await waitForPicture(await visit(`${url}#/snake`, { clock: true }));
    await game.keyboard.press('Enter');
    await advanceClock(game, 50);
    await eventually(() => snakeFigure(page, 'best', '.card .game .glow')).toEqual(
      await snakeFigure(game, 'best'),
    );

    await page.getByRole('link', { name: 'Debug the source of Snake.hex' }).click();
    await page.locator('.open-files [aria-current=true]', { hasText: 'main.c' }).waitFor();
    expect(await editor(page).textContent()).toContain('#include');
  });

  test('a game that cannot be fetched leaves the rest of the shelf working', async () => {
    const page = await visit('about:blank', { reducedMotion: 'reduce' });
    await page.route('**/assets/blocks-*.js', (route) => route.abort());
    const failed = page.waitForEvent('requestfailed');
    await page.goto((await serve()).url);
    await failed;
    await eventually(() => page.locator('.twin .glow').count()).toBe(3);
  });

  test('offline before the page was idle, the games play and the rest says why it cannot', async () => {
    const server = await serve();
    const page = await visit(server.url, {
      before: 'requestIdleCallback = () => 0',
      ...SERVICE_WORKER,
    });
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await server.stop();
    expect(await page.locator('.chip').allTextContents()).toEqual(['8051', 'ARM', 'MIPS']);
    const excuse = page.getByText('needs a connection the first time');
    await page.getByRole('link', { name: 'Run Snake.hex' }).click();
    await excuse.waitFor();
    await page.goBack();
    await page.getByRole('link', { name: 'Play Blocks' }).click();
    await waitForPicture(page);
    await page.getByRole('button', { name: 'Share' }).click();
    await page.getByRole('dialog').filter({ has: excuse }).waitFor();
  });
});
