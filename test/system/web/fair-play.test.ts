import { readFileSync } from 'node:fs';
import { GifReader } from 'omggif';
import { expect, test } from 'vitest';
import { advanceClock, describeInBrowser } from '../../support/page.ts';
import { save } from '../../support/web-files.ts';
import { notice, openGame, score, snakeCells, snakeFigure } from '../../support/web-games.ts';

const endMs = async (page) => Number(await page.getByRole('slider').getAttribute('max'));
const isMarked = async (page) => (await page.getByText('rewound').count()) > 0;
const startButton = (page) => page.locator('.notice .primary');

async function press(page, ...keys) {
  for (const key of keys) {
    await page.keyboard.press(key);
    await advanceClock(page, 100);
  }
}

async function rewind(page, heldMs) {
  await page.keyboard.down('Backspace');
  await advanceClock(page, heldMs);
  await page.keyboard.up('Backspace');
  await advanceClock(page, 10);
}

describeInBrowser('rewinding, waiting and best scores', () => {
  test('in Snake', async () => {
    // With this seed, the first food lies straight ahead.
    const page = await openGame('snake?seed=22');
    await advanceClock(page, 300);
    await rewind(page, 50);
    expect(await isMarked(page), 'a rewound title screen').toBe(false);

    await page.getByRole('button', { name: 'Keys and gamepad' }).press('Enter');
    await page.waitForSelector('dialog');
    const opened = await endMs(page);
    await advanceClock(page, 1000, 200);
    expect(await endMs(page), 'the time behind a dialog').toBe(opened);
    await page.keyboard.press('Escape');
    await page.waitForSelector('dialog', { state: 'detached' });

    await press(page, 'Enter');
    const zero = await snakeFigure(page, 'best');
    await rewind(page, 20);
    await advanceClock(page, 8000, 200);
    expect(await notice(page)).toBe('You hit the wall.');
    expect([await score(page, 'Score'), await score(page, 'Best')]).toEqual(['1', '0']);
    expect(await snakeFigure(page, 'score'), "the LCD's score").not.toEqual(zero);
    expect(await snakeFigure(page, 'best'), "the LCD's best").toEqual(zero);
    expect(await endMs(page), 'the time at game over').toBeLessThan(4500);

    await page.keyboard.down('Backspace');
    await page.keyboard.down('ArrowUp');
    await rewind(page, 300);
    await advanceClock(page, 400);
    expect(await notice(page)).toBe('');
    expect((await snakeCells(page)).join(' '), 'a turn held in the rewind').toMatch(/,6\b/);
  });

  test('Space, still tapped as a rewound game ends, does not throw the run away', async () => {
    const page = await openGame('blocks?seed=1');
    await press(page, 'Enter', 'ArrowLeft');
    await rewind(page, 20);
    while ((await notice(page)) === '') await press(page, 'Space');
    await press(page, 'Space', 'Space');
    expect(await notice(page)).toBe('The stack reached the top.');

    await press(page, 'Enter');
    expect([await notice(page), await isMarked(page)]).toEqual(['', false]);
  });

  test("a double click on Continue does not choose QUIT in SNESK's menu", async () => {
    const page = await openGame('snesk?seed=1');
    await press(page, 'Enter', 'ArrowUp', 'Enter', 'ArrowUp', 'Escape');
    for (const label of [/^Continue/, /^Quit/]) {
      expect(await startButton(page).textContent()).toMatch(label);
      await startButton(page).dispatchEvent('click');
      await advanceClock(page, 100);
    }
    expect(await startButton(page).textContent()).toMatch(/^Quit/);
    await advanceClock(page, 600, 200);
    await press(page, 'Enter');
    expect(await startButton(page).textContent()).toMatch(/^Start/);
  });

  test("a button of the page resumes from any item of SNESK's menu", async () => {
    const page = await openGame('snesk?seed=1');
    await press(page, 'Enter', 'ArrowUp');
    for (const key of ['ArrowUp', 'ArrowDown']) {
      await press(page, 'Enter', key);
      await page.getByRole('button', { name: 'Continue' }).dispatchEvent('click');
      await advanceClock(page, 100);
      expect(await page.locator('.notice button').count()).toBe(0);
      expect(await notice(page)).toBe('Round 1: take every flag.');
    }
  });

  test('in SNESK', async () => {
    const page = await openGame('snesk?seed=1');
    for (const item of ['Restart', 'Quit']) {
      await press(page, 'Enter', 'ArrowUp', 'ArrowUp');
      await rewind(page, 30);
      await press(page, 'Enter');
      expect(await startButton(page).textContent()).toMatch(/^Continue/);
      await press(page, item === 'Quit' ? 'ArrowUp' : 'ArrowDown');
      expect(await startButton(page).textContent()).toContain(item);
      expect(await isMarked(page)).toBe(true);
      await press(page, 'Enter');
      expect(await isMarked(page), `the game after ${item}`).toBe(false);
    }

    // The snake crashes, and the game waits with a blinking prompt.
    await press(page, 'Enter', 'ArrowUp');
    await advanceClock(page, 30_000, 200);
    await page.getByRole('button', { name: 'Share' }).press('Enter');
    await page.waitForSelector('.ways button:enabled');
    const gif = new GifReader(readFileSync(await save(page, 'Save GIF')));
    const delays = Array.from({ length: gif.numFrames() }, (_, i) => 10 * gif.frameInfo(i).delay);
    expect(delays.length).toBeGreaterThan(20);
    expect(delays.reduce((sum, ms) => sum + ms)).toBeLessThan(9000);
  });
});
