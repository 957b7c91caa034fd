import { expect, test } from 'vitest';
import { serve } from '../../support/cli.ts';
import {
  advanceClock,
  describeInBrowser,
  eventually,
  PAINTED,
  readPicture,
  visit,
  waitForPicture,
} from '../../support/page.ts';
import { cannon, notice, openGame, snakeCells, startSnake } from '../../support/web-games.ts';

describeInBrowser('playing in the page', () => {
  test('the shelf is live, and the keyboard alone opens a game and comes back', async () => {
    const page = await visit((await serve()).url);
    for (const card of [1, 2, 3]) {
      const picture = async () =>
        (await readPicture(page, `.card:nth-child(${card}) .game ${PAINTED}`)).colours.join();
      await page.waitForSelector(`.card:nth-child(${card}) .housing:not(.empty)`);
      const seen = new Set();
      await eventually(async () => seen.add(await picture()).size).toBeGreaterThan(3);
    }
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await waitForPicture(page);
    expect(await page.title()).toBe('Snake · Dotcade');
    await page.keyboard.press('Enter');
    await eventually(() => notice(page)).toBe('You hit the wall.');
    await page.getByRole('link', { name: 'All games' }).press('Enter');
    await page.waitForSelector('.shelf');
  });

  test('a target on the command line opens with its settings', async () => {
    const page = await waitForPicture(
      await visit((await serve(['snake', '--set', 'level=2'])).url),
    );
    expect(await page.getByLabel('Level').inputValue()).toBe('2');
  });

  test('a wrong address says what is allowed, as text', async () => {
    const page = await visit(`${(await serve()).url}#/snake?level=<b>`);
    await page.getByText('level cannot be "<b>". Use a whole number from 1 to 9.').waitFor();
    await page.getByRole('button', { name: 'Reset settings' }).click();
    await waitForPicture(page);
  });

  test('30, 60 and 144 frames a second give the same game', async () => {
    const pictures = [];
    for (const rate of [30, 60, 144]) {
      const page = await openGame('centipede?seed=5');
      await page.keyboard.down('ArrowLeft');
      await page.keyboard.down('ArrowUp');
      await advanceClock(page, 1010, 1000 / rate);
      expect((await cannon(page)).x).toBe(14);
      pictures.push((await readPicture(page)).colours.join());
    }
    expect(new Set(pictures).size).toBe(1);
  });

  test('keys go by position, and do not scroll the page', async () => {
    const page = await startSnake({ viewport: { width: 700, height: 500 } });
    await page.dispatchEvent('.stage', 'keydown', { code: 'KeyW', key: 'z' });
    await page.keyboard.press('ArrowLeft');
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Space');
    await advanceClock(page, 400);
    expect(await snakeCells(page)).toEqual(['6,7', '7,7', '7,8']);
    expect(await page.evaluate(() => scrollY)).toBe(0);
  });

  test("the system's key repeat is ignored", async () => {
    const page = await openGame('centipede');
    for (let i = 0; i < 5; i++) await page.keyboard.down('a');
    await advanceClock(page, 100);
    expect((await cannon(page)).x).toBe(31);
  });

  test('a key can be remapped, and stays so', async () => {
    const page = await openGame('centipede');
    await page.getByRole('button', { name: 'Keys and gamepad' }).press('Enter');
    await page.getByRole('button', { name: 'left key 1' }).press('Enter');
    for (const [key, reason] of [
      ['Control', 'are for shortcuts'],
      ['Backspace', 'Backspace rewinds'],
    ]) {
      await page.keyboard.press(key);
      await page.getByRole('alert').getByText(reason).waitFor();
      await page.getByRole('button', { name: 'left key 1: ←' }).press('Enter');
    }
    await page.keyboard.press('j');
    await page.getByRole('button', { name: 'left key 1: J' }).waitFor();
    await page.reload();
    await waitForPicture(page);
    await page.keyboard.press('j');
    await page.keyboard.press('ArrowLeft');
    await advanceClock(page, 100);
    expect((await cannon(page)).x).toBe(31);
  });

  test('losing focus pauses and lets go, and only the player resumes', async () => {
    const page = await openGame('centipede');
    await page.keyboard.down('ArrowLeft');
    await advanceClock(page, 100);
    await page.evaluate(() => ['blur', 'focus'].map((type) => dispatchEvent(new Event(type))));
    const paused = await readPicture(page);
    await advanceClock(page, 1000);
    expect([await notice(page), await readPicture(page)]).toEqual(['Paused.', paused]);
    await page.keyboard.press('p');
    await advanceClock(page, 1000);
    expect(await readPicture(page)).not.toEqual(paused);
    expect((await cannon(page)).x).toBe(31);
  });

  test('a minute away costs nothing, and a stall at most one step', async () => {
    const page = await startSnake();
    await advanceClock(page, 900, 900);
    await advanceClock(page, 60_000, 60_000);
    await advanceClock(page, 500);
    expect([await notice(page), await snakeCells(page)]).toEqual([
      'Paused.',
      ['5,8', '6,8', '7,8'],
    ]);
  });

  test('a setting restarts the game, and the keys go back to it', async () => {
    const page = await openGame('snake');
    await page.getByLabel('Level').dispatchEvent('pointerdown');
    await page.getByLabel('Level').selectOption('9');
    await advanceClock(page, 10);
    await page.keyboard.press('Enter');
    await advanceClock(page, 210);
    expect(await snakeCells(page)).toContain('9,8');
    expect(page.url()).toMatch(/#\/snake\?level=9$/);
  });

  test('R retries at once, past the title', async () => {
    const page = await startSnake();
    await advanceClock(page, 2000);
    expect(await notice(page)).toBe('You hit the wall.');
    await page.keyboard.press('r');
    await advanceClock(page, 10);
    expect(await snakeCells(page)).toEqual(['5,8', '6,8', '7,8']);
  });

  test('games make sound until muted, and a key wakes it after an interruption', async () => {
    const before = () => {
      window.sounds = 0;
      OscillatorNode.prototype.start = () => window.sounds++;
      OscillatorNode.prototype.stop = () => {};
    };
    const page = await startSnake({ before });
    const heard = await page.evaluate('sounds');
    expect(heard).toBeGreaterThan(0);
    await page.keyboard.press('m');
    await advanceClock(page, 2000);
    expect(await page.evaluate('sounds')).toBe(heard);

    // Safari lets sound start again only from inside the event.
    await page.evaluate(() => {
      Object.defineProperty(AudioContext.prototype, 'state', { get: () => 'interrupted' });
      AudioContext.prototype.resume = async () => {
        window.wokenBy = window.event?.type;
      };
    });
    await page.keyboard.press('m');
    expect(await page.evaluate('window.wokenBy')).toBe('keydown');
  });

  test('F fills the screen', async () => {
    const page = await openGame('snesk');
    await page.keyboard.press('f');
    await eventually(() => page.evaluate('document.fullscreenElement?.className')).toBe('player');
  });

  test('the colour-safe palette tells the LEDs apart in grey', async () => {
    const page = await openGame('centipede');
    await page.getByLabel('Colour-safe palette').setChecked(true, { force: true });
    const grey = (rgb) => 0.3 * (rgb >> 16) + 0.59 * ((rgb >> 8) & 255) + 0.11 * (rgb & 255);
    const greys = [...new Set((await readPicture(page)).colours)].map(grey).sort((a, b) => a - b);
    expect(greys).toHaveLength(4);
    for (const i of [1, 2, 3]) expect(greys[i] - greys[i - 1]).toBeGreaterThan(60);
  });
});
