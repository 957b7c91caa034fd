import { expect, test } from 'vitest';
import { TWO_DISPLAYS } from '../../mcs51/firmware.ts';
import { scratch, serve } from '../../support/cli.ts';
import {
  describeInBrowser,
  eventually,
  readPicture,
  visit,
  waitForPicture,
} from '../../support/page.ts';

describeInBrowser('a board with two displays', () => {
  test('each is its own module, with its own dots for the debugger', async () => {
    const { url } = await serve(['two.hex'], { cwd: scratch({ 'two.hex': TWO_DISPLAYS }) });
    const page = await waitForPicture(await visit(url));
    const [nokia, text] = await Promise.all(
      ['nokia-lcd', 'character-lcd'].map((look) => page.locator(`.housing.${look}`).boundingBox()),
    );
    expect(nokia.x + nokia.width).toBeLessThan(text.x);
    const topLeft = async () => (await readPicture(page, '.character-lcd canvas.glow')).colours[0];
    await eventually(topLeft).toBe(0x1d2a14);

    await page.getByLabel('Controller').selectOption('none');
    await page.locator('.housing.nokia-lcd').waitFor({ state: 'detached' });
    await page.getByRole('button', { name: /Continue/ }).click();
    await eventually(topLeft).toBe(0x1d2a14);

    await page.getByLabel('Controller').selectOption('pcd8544');
    await page.locator('.housing.nokia-lcd').waitFor();
    await page.getByRole('button', { name: /Continue/ }).click();
    await eventually(topLeft).toBe(0x1d2a14);
    await page.getByRole('button', { name: /Workbench/ }).click();
    await page.locator('.machine .character-lcd').waitFor();
    await page.keyboard.press('ControlOrMeta+d');
    await page.locator('.character-lcd .dot-picker').click({ position: { x: 1, y: 1 } });
    await page.getByRole('tab', { name: 'LCD' }).click();
    await page.getByText('Write "H" to text address 0x00').waitFor();
  });
});
