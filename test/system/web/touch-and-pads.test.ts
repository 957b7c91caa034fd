import { expect, test } from 'vitest';
import { advanceClock, describeInBrowser, PHONE } from '../../support/page.ts';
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

  test.each([
    ['snake', 320, 568],
    ['snesk', 390, 780],
    ['centipede', 780, 360],
  ])('%s fits a phone of %ix%i, with buttons of 44 pixels', async (game, width, height) => {
    const page = await openGame(game, { ...PHONE, viewport: { width, height } });
    expect(await page.evaluate('document.documentElement.scrollWidth')).toBe(width);
    const parts = await page
      .locator('.player :is(button, a, .housing)')
      .filter({ visible: true })
      .all();
    expect(parts.length).toBeGreaterThan(7);
    for (const part of parts) {
      const box = await part.boundingBox();
      expect(Math.min(box.width, box.height)).toBeGreaterThanOrEqual(44);
      expect([box.x + box.width <= width, box.y + box.height <= height]).toEqual([true, true]);
    }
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
