import { expect, test } from 'vitest';
import { advanceClock, describeInBrowser, PHONE, waitForPicture } from '../../support/page.ts';
import { cannon, notice, openGame, snakeCells, startSnake } from '../../support/web-games.ts';

/** Real touches, through the browser's own input pipeline. Each call lists the fingers down. */
async function fingers(page) {
  const devtools = await page.context().newCDPSession(page);
  return (type, ...points) =>
    devtools.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: points.map((point, id) => ({ ...point, id })),
    });
}

async function centre(page, selector) {
  const { x, y, width, height } = await page.locator(selector).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

/** Runs in the page, and names what is too small, off the screen or on top of something else. */
function layoutFaults(pictureWidth) {
  const parts = [...document.querySelectorAll('.player :is(button, a, h1, .scores, .dots)')]
    .filter((part) => part.checkVisibility())
    .map((part) => ({ part, box: part.getBoundingClientRect() }));
  const overlap = (a, b) =>
    a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const isFaulty = ({ part, box }) =>
    (part.matches('button, a') && Math.min(box.width, box.height) < 43.9) ||
    (part.matches('.dots') && box.width < pictureWidth) ||
    box.left < 0 ||
    box.right > document.documentElement.clientWidth ||
    box.bottom > document.documentElement.clientHeight ||
    parts.some((other) => other.part !== part && overlap(box, other.box));
  if (parts.length < 8) return ['too few parts'];
  return parts.filter(isFaulty).map(({ part }) => part.ariaLabel ?? part.textContent);
}

function plugInPad() {
  window.pad = {
    index: 1,
    id: 'USB gamepad (Vendor: 081f Product: e401)',
    mapping: '',
    axes: [0.004, 0.004],
    buttons: Array.from({ length: 10 }, () => ({ pressed: false })),
  };
  navigator.getGamepads = () => [null, window.pad];
}

async function pushPad(page, change, undo) {
  for (const script of [change, undo]) {
    await page.evaluate(script);
    await advanceClock(page, 20);
  }
}
const tapPad = (page, index) =>
  pushPad(page, `pad.buttons[${index}].pressed = true`, `pad.buttons[${index}].pressed = false`);

describeInBrowser('touch screens and gamepads', () => {
  test('one L-shaped stroke makes two turns before the finger lifts', async () => {
    const page = await startSnake(PHONE);
    const touch = await fingers(page);
    const { x, y } = await centre(page, '.stage');
    await touch('touchStart', { x, y });
    await touch('touchMove', { x, y: y - 30 });
    await touch('touchMove', { x: x - 30, y: y - 30 });
    await advanceClock(page, 400);
    expect(await snakeCells(page)).toEqual(['6,7', '7,7', '7,8']);
    expect(await page.evaluate(() => scrollY)).toBe(0);
  });

  test('two fingers move and fire together, and a cancel lets go', async () => {
    const page = await openGame('centipede', PHONE);
    const touch = await fingers(page);
    const left = await centre(page, '[data-button=left]');
    await touch('touchStart', left);
    await touch('touchStart', left, await centre(page, '.actions button'));
    await advanceClock(page, 150);
    expect(await cannon(page)).toEqual({ x: 31, shots: 1 });
    await advanceClock(page, 100);
    await touch('touchCancel');
    await advanceClock(page, 1000);
    expect((await cannon(page)).x).toBe(29);
  });

  test("a thumb that lands on an arrow's icon slides to the other arrow", async () => {
    const page = await openGame('centipede', PHONE);
    const touch = await fingers(page);
    await touch('touchStart', await centre(page, '[data-button=left] svg'));
    await advanceClock(page, 100);
    await touch('touchMove', await centre(page, '[data-button=right] svg'));
    await advanceClock(page, 300);
    expect((await cannon(page)).x).toBe(35);
  });

  test('every game fits a phone or tablet either way round, with a large picture and buttons of 44 pixels', async () => {
    const page = await openGame('snake', { ...PHONE, clock: false });
    for (const game of ['snake', 'blocks', 'snesk', 'centipede', 'snesk-pi']) {
      await page.goto(page.url().replace(/#.*/, `#/${game}`));
      await page
        .locator('h1')
        .getByText(game.replace('-pi', '.img'))
        .waitFor({ state: 'attached' });
      await waitForPicture(page);
      for (const [width, height, picture] of [
        [1024, 768, 480],
        [320, 520, 230],
        [375, 553, 250],
        [520, 320, 200],
      ]) {
        await page.setViewportSize({ width, height });
        const faults = () => page.evaluate(layoutFaults, picture);
        await expect.poll(faults, { timeout: 30_000, message: `${game} at ${width}` }).toEqual([]);
      }
    }
    await page.getByRole('button', { name: 'More' }).tap();
    await page.getByRole('button', { name: 'Share' }).tap();
    await page.getByRole('button', { name: 'Save GIF' }).waitFor();
    expect(await page.locator('input:focus').count(), 'fields that call up a keyboard').toBe(0);
  });

  test('a non-standard pad plays, and unplugging it pauses', async () => {
    const page = await openGame('snake', { before: plugInPad });
    await tapPad(page, 9);
    await pushPad(page, 'pad.axes[1] = -1', 'pad.axes[1] = 0');
    await advanceClock(page, 200);
    expect(await snakeCells(page)).toContain('7,7');
    await page.evaluate('pad = null');
    await advanceClock(page, 20);
    expect(await notice(page)).toBe('Paused.');
  });

  test('a pad is set up by pressing each button', async () => {
    const page = await openGame('centipede', { before: plugInPad });
    await page.getByRole('button', { name: 'Keys and gamepad' }).press('Enter');
    await page.waitForSelector('dialog');
    await advanceClock(page, 200);
    await page.getByRole('button', { name: 'Set up its buttons' }).press('Enter');
    await pushPad(page, 'pad.axes[0] = 1', 'pad.axes[0] = 0');
    for (const index of [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]) await tapPad(page, index);
    await page.getByRole('button', { name: 'Skip' }).press('Enter');
    await page.keyboard.press('Escape');
    await page.waitForSelector('dialog', { state: 'detached' });
    await tapPad(page, 9);
    await tapPad(page, 1);
    await pushPad(page, 'pad.axes[0] = 1', 'pad.axes[0] = 0');
    await advanceClock(page, 40);
    expect(await cannon(page)).toEqual({ x: 31, shots: 1 });
  });

  test('a browser that forbids gamepads still plays', async () => {
    const before = () => {
      navigator.getGamepads = () => {
        throw new DOMException('Not allowed', 'SecurityError');
      };
    };
    const page = await startSnake({ before });
    await advanceClock(page, 200);
    expect(await snakeCells(page)).toContain('8,8');
  });
});
