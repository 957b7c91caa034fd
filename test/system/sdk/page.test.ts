import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch, serve } from '../../support/cli.ts';
import {
  advanceClock,
  describeInBrowser,
  eventually,
  readPicture,
  visit,
  waitForPicture,
} from '../../support/page.ts';
import { cartridge } from './support.ts';

const STARTER = readFileSync('starters/game/game.ts', 'utf8');
const lineOf = (text) => STARTER.slice(0, STARTER.indexOf(text)).split('\n').length;

async function openStarter(code = STARTER) {
  const cwd = scratch({ 'game.ts': code });
  const page = await visit((await serve(['.', '--seed', '1'], { cwd })).url, { clock: true });
  return { page, save: (text) => writeFileSync(join(cwd, 'game.ts'), text) };
}

async function fly(page) {
  await advanceClock(page, 50);
  await page.keyboard.press('Enter');
  await page.keyboard.down('ArrowLeft');
  await advanceClock(page, 1500);
}

describeInBrowser("a user's cartridge in the page", () => {
  test('a save brings the changed game to the same moment, past a mistake', async () => {
    const { page, save } = await openStarter();
    await page.waitForSelector('.stage .housing');
    await fly(page);
    const before = await readPicture(page);

    save(STARTER.replace('frames = 0;', 'frames = ;'));
    await page.getByText(`game.ts:${lineOf('frames = 0;')}`).waitFor();
    save(STARTER.replace('0x0b1026', '0x102030'));
    await waitForPicture(page);
    const colours = before.colours.map((colour) => (colour === 0x0b1026 ? 0x102030 : colour));
    await eventually(() => readPicture(page)).toEqual({ ...before, colours });
  });

  test('Share says which files a saved page holds', async () => {
    const { page } = await openStarter(STARTER);
    await waitForPicture(page);
    await page.getByRole('button', { name: 'Share' }).click();
    await page.getByText('A saved page holds game.ts.').waitFor();
  });

  test.each([
    ['an exception', 'this.things[99].x++;', 'Cannot read properties'],
    ['an endless loop', 'while (this.frames) this.frames = 1;', 'This loop does not end.'],
  ])('%s shows its line, and the mend plays', async (_, code, message) => {
    const place = 'for (const thing of this.things) {';
    const { page, save } = await openStarter(STARTER.replace(place, `${code} ${place}`));
    await page.waitForSelector('.stage .housing');
    await fly(page);
    await page.getByText(`game.ts:${lineOf(place)}`).waitFor();
    await page.getByText(message).waitFor();
    save(STARTER);
    await page.getByText(message).waitFor({ state: 'detached' });
    expect(await page.title()).toBe('Starfall · Dotcade');
  });

  test('a fault does not open the debugger, even in one that keeps no score', async () => {
    const start =
      "let n = 0; return { loop() { board.timer.sleep(10); if (++n > 3) throw new Error('Oops'); } };";
    const { page } = await openStarter(cartridge({ start }));
    await page.waitForSelector('.stage .housing');
    await advanceClock(page, 200);
    await page.getByText('Oops').waitFor();
    expect(page.url()).not.toContain('workbench');
  });

  test('one that is broken from the first shows its line, and plays once mended', async () => {
    const { page, save } = await openStarter(
      STARTER.replace('this.board = board;', 'this.no.x = 1;'),
    );
    await page.getByText(`game.ts:${lineOf('this.board = board;')}`).waitFor();
    save(STARTER);
    await page.waitForSelector('.stage .housing');
    await fly(page);
    expect((await readPicture(page)).colours).toContain(0xb5654a);
  });
});
