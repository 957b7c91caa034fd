import { LCD_PALETTE } from '../../src/devices/displays/ks0108.ts';
import { serve } from './cli.ts';
import { advanceClock, readPicture, visit, waitForPicture } from './page.ts';
import { readField } from './snake-picture.ts';

/** Opens a game on a clock that the test controls. */
export async function openGame(address, options = {}) {
  const { url } = await serve();
  return waitForPicture(await visit(`${url}#/${address}`, { clock: true, ...options }));
}

/** Opens Snake and starts a game: the head is at 7,8, and moves every 200 ms from now. */
export async function startSnake(options) {
  const page = await openGame('snake?seed=1', options);
  await page.keyboard.press('Enter');
  await advanceClock(page, 10);
  return page;
}

export async function snakeCells(page) {
  const { colours } = await readPicture(page);
  return readField(colours.map((colour) => Number(colour === LCD_PALETTE[1]))).snake;
}

/** The dots of a figure on Snake's LCD. */
export async function snakeFigure(page, which, canvas) {
  const { colours } = await readPicture(page, canvas);
  const top = { score: 3, best: 15 }[which];
  return Array.from({ length: 8 }, (_, y) => colours.slice((top + y) * 128 + 103).slice(0, 24));
}

/** The x of the tip of Centipede's cannon, and the number of shots in the air. */
export async function cannon(page) {
  const { colours } = await readPicture(page);
  const shots = colours.slice(0, 62 * 64).filter((colour) => colour === 0xffc800).length;
  return { x: colours.slice(62 * 64).indexOf(0xffc800), shots };
}

export const notice = (page) => page.locator('.notice [role=status]').textContent();
export const score = (page, which) => page.locator(`[data-score=${which}]`).textContent();
