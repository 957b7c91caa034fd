import { expect, test } from 'vitest';
import { describeInBrowser, eventually } from '../../support/page.ts';
import { callStack, expectStoppedOn, openOnDisk } from '../../support/workbench.ts';

const PROGRAM = `STEP = 2 * 3
twice: add $v0, $a0, $a0
  jr $ra
main: push $ra
  li $a0, STEP
  jal twice
  pop $ra
  jr $ra
`;

describeInBrowser('a mipsy program in the workbench', () => {
  test('is named, starts at main, and can be stepped through its return', async () => {
    const { page } = await openOnDisk({ 'lab.s': PROGRAM });
    const finished = page.getByText('The program has finished.');
    await finished.waitFor();
    await eventually(() => page.getByTitle('The dialect').textContent()).toBe('mipsy');
    await page.locator('.register').first().waitFor();
    await page.keyboard.press('Shift+F5');
    await expectStoppedOn(page, 'main: push $ra');
    for (const line of ['li $a0, STEP', 'jal twice', 'add $v0, $a0, $a0']) {
      await page.keyboard.press('F7');
      await expectStoppedOn(page, line);
    }
    expect(await callStack(page)).toEqual(['twice', 'main']);
    for (const line of ['jr $ra', 'pop $ra', 'jr $ra']) {
      await page.keyboard.press('F7');
      await expectStoppedOn(page, line);
    }
    await page.keyboard.press('F7');
    await finished.waitFor();
  });
});
