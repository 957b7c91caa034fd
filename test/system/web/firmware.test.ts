import { join } from 'node:path';
import { test } from 'vitest';
import { commands, data, hexOf, parallel, ST7920_START } from '../../mcs51/firmware.ts';
import { scratch, serve } from '../../support/cli.ts';
import {
  describeInBrowser,
  eventually,
  readPicture,
  visit,
  waitForPicture,
} from '../../support/page.ts';

describeInBrowser('8051 firmware in the page', () => {
  test('a key draws a Chinese character, whose font the worker has fetched', async () => {
    // The character for "one" is a stroke of under 20 dots, where a missing glyph is a box of 52.
    const main = [ST7920_START, 'JB P1.0,$', commands(0x80), data(0xd2, 0xbb)].join('\n');
    const folder = scratch({ 'one.hex': hexOf(main, parallel()) });
    const page = await waitForPicture(await visit((await serve([join(folder, 'one.hex')])).url));
    const dark = async () => {
      const { colours } = await readPicture(page);
      return colours.filter((colour) => colour !== colours.at(-1)).length;
    };
    await page.keyboard.press('1');
    await eventually(dark).toSatisfy((count) => count > 12 && count < 20);
  });
});
