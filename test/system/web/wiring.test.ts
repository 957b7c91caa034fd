import { expect, test } from 'vitest';
import { serve } from '../../support/cli.ts';
import { describeInBrowser, eventually, visit, waitForPicture } from '../../support/page.ts';
import { openGame } from '../../support/web-games.ts';

describeInBrowser('the wiring table', () => {
  test('a bus that does not fit is refused beside its field, and the rest stays', async () => {
    const page = await openGame('snake-8051', { clock: false });
    const up = await page
      .getByRole('button', { name: /^Key for .*: ↑$/ })
      .getAttribute('aria-label');
    const slot = (key) => page.getByRole('button', { name: up.replace('↑', key), exact: true });
    await slot('↑').click();
    await page.keyboard.press('z');
    await slot('Z').waitFor();

    const bus = page.getByLabel('Bus', { exact: true });
    const before = await bus.inputValue();
    await bus.selectOption('spi');
    await page.locator('.field', { has: bus }).getByText('bus cannot be "spi"').waitFor();
    await eventually(() => bus.inputValue()).toBe(before);
    await slot('Z').waitFor();
    await page.reload();
    await waitForPicture(page);
    await slot('Z').waitFor();
    expect(await bus.inputValue()).toBe(before);
  });

  test('a link with a bus that does not fit still shows the table, where it can be put right', async () => {
    const page = await visit(`${(await serve()).url}#/snake-8051?bus=spi`);
    await page.getByText('bus cannot be "spi"').waitFor();
    await page.getByLabel('Controller').selectOption('ssd1306');
    await waitForPicture(page);
    expect(await page.getByLabel('Bus', { exact: true }).inputValue()).toBe('spi');
  });

  test('a controller and a bus that fit only each other are remembered together', async () => {
    const page = await openGame('snake-8051', { clock: false });
    const bus = page.getByLabel('Bus', { exact: true });
    await page.getByLabel('Controller').selectOption('ssd1306');
    await eventually(() => page.url()).toContain('ssd1306');
    await bus.selectOption('spi');
    await eventually(() => page.url()).toContain('spi');
    await page.goto(page.url().replace(/\?.*/, ''));
    await page.reload();
    await eventually(() => bus.inputValue()).toBe('spi');
  });
});
