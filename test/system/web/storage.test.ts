import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch, serve } from '../../support/cli.ts';
import {
  advanceClock,
  describeInBrowser,
  eventually,
  SERVICE_WORKER,
  visit,
  waitForPicture,
} from '../../support/page.ts';
import { cannon, score } from '../../support/web-games.ts';

/** With this seed, the first food lies straight ahead. */
const ONE_POINT = '#/snake?seed=22';

async function scoreOnePoint(url, options) {
  const page = await waitForPicture(await visit(url + ONE_POINT, { clock: true, ...options }));
  await page.keyboard.press('Enter');
  await advanceClock(page, 2000);
  expect(await score(page, 'Best')).toBe('1');
  return page;
}

/** A data folder that cannot be made, which leaves only the browser's own storage. */
const unwritable = () => join(scratch({ file: '' }), 'file', 'data');

describeInBrowser('what the page keeps', () => {
  test('a best score is found again on another port, for its own level only', async () => {
    const data = scratch();
    await scoreOnePoint((await serve([], { data })).url);
    await eventually(() => readFileSync(join(data, 'saved.json'), 'utf8')).toContain('snake');
    const page = await waitForPicture(await visit(`${(await serve([], { data })).url}#/snake`));
    expect(await score(page, 'Best')).toBe('1');
    await page.getByLabel('Level').selectOption('1');
    await eventually(() => score(page, 'Best')).toBe('0');
  });

  test('corrupt browser storage is set aside, and scores are kept afresh', async () => {
    const before = () => localStorage.length || localStorage.setItem('dotcade.saved', '{"ver');
    const page = await scoreOnePoint((await serve([], { data: unwritable() })).url, { before });
    await page.reload();
    expect(await score(page, 'Best')).toBe('1');
    expect(await page.evaluate('Object.values(localStorage)')).toContain('{"ver');
  });

  test('with no storage at all, it plays and says so', async () => {
    const before = () =>
      Object.defineProperty(window, 'localStorage', {
        get() {
          throw new DOMException('Blocked', 'SecurityError');
        },
      });
    const page = await scoreOnePoint((await serve([], { data: unwritable() })).url, { before });
    await page.getByText('cannot be stored here').waitFor();
  });

  test('version 1 of the saved data opens whole', async () => {
    const data = scratch({ 'saved.json': readFileSync('test/stored/saved-1.json') });
    const { url } = await serve([], { data });
    const before = () => {
      window.pad = { index: 0, id: '1234-5678-pad', axes: [], buttons: [{}, {}, {}, {}] };
      navigator.getGamepads = () => [window.pad];
    };
    const page = await waitForPicture(await visit(`${url}#/centipede`, { clock: true, before }));
    expect(await score(page, 'Best')).toBe('1240');
    expect(await page.getByRole('button', { name: 'Unmute' }).count()).toBe(1);
    expect(await page.getByLabel('Colour-safe palette').isChecked()).toBe(true);
    await page.getByLabel('Colour-safe palette').setChecked(false, { force: true });
    await page.keyboard.press('j');
    await page.evaluate('pad.buttons[3].pressed = false');
    await advanceClock(page, 100);
    expect((await cannon(page)).x).toBeLessThan(32);
    await page.evaluate('pad.buttons[3].pressed = true');
    await advanceClock(page, 20);
    await page.getByText('Paused.').waitFor();
  });

  test('every game plays with the server gone', async () => {
    const server = await serve();
    const page = await visit(server.url, SERVICE_WORKER);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await server.stop();
    for (const game of ['snake', 'snesk', 'centipede']) {
      await page.goto(`${server.url}#/${game}`);
      await page.reload();
      await waitForPicture(page);
    }
    expect(await page.title()).toBe('Centipede · Dotcade');
  });
});
