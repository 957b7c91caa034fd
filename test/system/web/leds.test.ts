import { expect, test } from 'vitest';
import { scratch, serve } from '../../support/cli.ts';
import { describeInBrowser, eventually, visit } from '../../support/page.ts';
import { button, clickDot, expectStoppedOn, openOnDisk } from '../../support/workbench.ts';

/** Two dots at the left of the top row, and one that a line of its own lights in the third. */
const FIRMWARE = `#include <8052.h>
void hold(void) { for (volatile unsigned char wait = 60; wait; wait--) {} }
void main(void) {
  for (;;) {
    for (unsigned char row = 0x80; row; row >>= 1) {
      P2 = row;
      if (row == 0x80) P1 = 0x3f;
      if (row == 0x20)
        P1 = 0xf7;
      hold();
      P1 = 0xff;
    }
  }
}
`;

/** The lit LEDs of the 8x8 matrix, as "x,y". */
function litDots(page) {
  return page.locator('.matrix canvas.dots').evaluate((canvas) => {
    const size = canvas.width / 8;
    const redAt = (x, y) =>
      canvas.getContext('2d').getImageData((x + 0.5) * size, (y + 0.5) * size, 1, 1).data[0];
    return Array.from({ length: 64 }, (_, at) => [at % 8, at >> 3])
      .filter(([x, y]) => redAt(x, y) > 200)
      .map(String);
  });
}

describeInBrowser('an LED matrix in the page', () => {
  test('it is turned, mirrored and inverted with one click each, which a reload keeps', async () => {
    const page = await visit((await serve([scratch({ 'main.c': FIRMWARE })])).url);
    await eventually(() => litDots(page)).toEqual(['0,0', '1,0', '4,2']);
    await button(page, 'Turn').dblclick();
    await eventually(() => litDots(page)).toEqual(['3,5', '6,7', '7,7']);
    await button(page, 'Mirror').click();
    await eventually(() => litDots(page)).toEqual(['4,5', '0,7', '1,7']);
    await button(page, 'Invert').click();
    await eventually(async () => (await litDots(page)).length).toBe(61);
    await page.reload();
    await eventually(async () => (await litDots(page)).length).toBe(61);
    expect(await button(page, 'Mirror').getAttribute('aria-pressed')).toBe('true');
  });

  test('a click on a dot in the debugger goes to the line that lit it', async () => {
    const { page } = await openOnDisk({ 'main.c': FIRMWARE });
    await eventually(() => litDots(page)).toHaveLength(3);
    await page.keyboard.press('ControlOrMeta+d');
    await page.locator('.dot-picker').waitFor();
    await clickDot(page, 4, 2, [8, 8]);
    await expectStoppedOn(page, 'P1 = 0xf7;');
  });
});
