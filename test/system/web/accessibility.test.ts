import { readFileSync } from 'node:fs';
import axe from 'axe-core';
import { expect, test } from 'vitest';
import { serve } from '../../support/cli.ts';
import { describeInBrowser, PHONE, visit, waitForPicture } from '../../support/page.ts';
import { button, editor, openPanel } from '../../support/workbench.ts';
import { openReport } from '../batch/report-page.ts';
import { GOOD } from '../batch/support.ts';

const RUBRIC = `import { prints, rubric } from 'dotcade';
export default rubric({ title: 'Games', checks: [
  { name: 'Says hello', points: 5, run: prints('hello') },
  { name: 'Stands still', points: 2, run({ start, fail }) { start().wait(300); fail('It moved.'); } },
  { name: 'Is fun', points: 3, manual: 'Play a round.' },
], limits: { instructions: 200_000 } });`;

const NEVER_IDLE = 'requestIdleCallback = () => 0';

/** Fails on whatever axe-core rates serious or critical in the page, or in one part of it. */
async function expectAccessible(page, what, part = 'html') {
  if (await page.evaluate('!window.axe')) await page.evaluate(axe.source);
  const violations = await page.evaluate(
    async (part) => (await window.axe.run(part, { resultTypes: ['violations'] })).violations,
    part,
  );
  const faults = violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}\n${node.failureSummary}`));
  expect.soft(faults, what).toEqual([]);
}

describeInBrowser('an automated check of accessibility finds nothing serious', () => {
  test('on the shelf and in the player, on a phone', async () => {
    const options = { ...PHONE, reducedMotion: 'reduce', before: NEVER_IDLE };
    const page = await visit((await serve()).url, options);
    await page.waitForSelector('.card');
    await expectAccessible(page, 'the shelf');
    await page.getByRole('link', { name: 'Play Blocks' }).click();
    await waitForPicture(page);
    await expectAccessible(page, 'the player');
    await page.getByRole('button', { name: 'Keys and gamepad' }).click();
    await page.waitForSelector('dialog');
    await expectAccessible(page, 'the keys dialog', 'dialog');
  });

  test('in the player and the workbench, on a computer', async () => {
    const page = await visit(`${(await serve()).url}#/centipede-mips`, { before: NEVER_IDLE });
    await waitForPicture(page);
    await button(page, 'Share').click();
    await page.waitForSelector('.ways button:enabled');
    await expectAccessible(page, 'the share dialog', 'dialog');
    await page.keyboard.press('Escape');
    await expectAccessible(page, 'the player');
    await button(page, 'Workbench').click();
    await editor(page).waitFor();
    await page.keyboard.press('F4');
    await page.locator('.cm-line.here').waitFor();
    await expectAccessible(page, 'the workbench');
    for (const names of [
      ['Memory', 'Variables', 'Settings'],
      ['Machine code', 'Game keys'],
      ['Breakpoints', 'Shortcuts'],
      ['Profile'],
    ]) {
      for (const name of names) await openPanel(page, name);
      await expectAccessible(page, names.join(), '[role=tabpanel]');
    }
  });

  test('in the report', async () => {
    const files = {
      'ann.asm': GOOD,
      'bo.asm': readFileSync('examples/centipede.asm'),
      'cy.asm': 'addd',
    };
    const { page, card } = await openReport(files, { rubric: RUBRIC, submission: 'bo.asm' });
    await card('Says hello').waitFor();
    await expectAccessible(page, 'the report');
    await page.getByRole('button', { name: 'Gallery' }).click();
    await page.evaluate(() => {
      for (const details of document.querySelectorAll('details')) details.open = true;
    });
    await expectAccessible(page, 'the gallery, with everything unfolded');
  });
});
