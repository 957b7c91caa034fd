import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch, serve } from '../../support/cli.ts';
import { describeInBrowser, eventually, visit, waitForPicture } from '../../support/page.ts';
import { isProgramMissing } from '../../support/programs.ts';
import {
  button,
  clickDot,
  editor,
  expectStoppedOn,
  goTo,
  newProject,
  openOnDisk,
  openPanel,
  retype,
  shownText,
  statusText,
  typeAtTop,
} from '../../support/workbench.ts';

const lines = (source) => `${source.replaceAll('; ', '\n')}\n`;
const PRINT = 'li $v0, 1; syscall';
const printed = (page) => page.getByRole('log').textContent();
const problems = (page) => page.locator('.problems li:not(.info)').allTextContents();

async function replaceAll(page, source) {
  await editor(page).focus();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(lines(source));
}

describeInBrowser('the workbench, for a new user', () => {
  test('the first Run or Step on new code stops, and does not run past it', async () => {
    const page = await newProject((await serve([])).url);
    await waitForPicture(page);
    await replaceAll(page, `li $a0, 4; addi $a0, $a0, 1; ${PRINT}`);
    await goTo(page, 2);
    await page.keyboard.press('F9');
    await button(page, 'Run').click();
    await expectStoppedOn(page, 'addi $a0, $a0, 1');
    expect(await printed(page)).toBe('');
    await button(page, 'Run').click();
    await eventually(() => printed(page)).toBe('5');

    await replaceAll(page, `li $a0, 7; addi $a0, $a0, 2; ${PRINT}`);
    await button(page, 'Step into').click();
    await expectStoppedOn(page, 'addi $a0, $a0, 2');
    expect(await printed(page)).toBe('');
  });

  test('Run on code that changed during a stop does not pass an earlier breakpoint', async () => {
    const { page } = await openOnDisk({ 'a.asm': lines('li $t0, 1; li $t1, 2; lw $t2, ($t0)') });
    await expectStoppedOn(page, 'lw $t2', 'fault');
    await goTo(page, 3);
    await retype(page, 'lw $t2, ($gp)');
    await goTo(page, 2);
    await page.keyboard.press('F9');
    await button(page, 'Run').click();
    await expectStoppedOn(page, 'li $t1, 2');
  });

  test('Run on a changed game stops in its start-up code, and not early in its loop', async () => {
    const source =
      'li $s0, 0; loop: addi $s0, $s0, 1; sw $s0, ($gp); li $a0, 20; li $v0, 32; syscall; j loop';
    const args = ['--set', 'display=bitmap', '--set', 'bitmap=4x4', '--set', 'base=gp'];
    const { page } = await openOnDisk({ 'game.asm': lines(source) }, { args });
    const counter = async () =>
      Number(await page.locator('.register', { hasText: '$s0' }).getByRole('button').textContent());
    await goTo(page, 3);
    await page.keyboard.press('F9');
    // The old stop stays on show for a moment after a click, so only the counter marks the new one.
    const runOneIteration = async () => {
      const before = await counter();
      await button(page, 'Run').click();
      await eventually(counter).toBe(before + 1);
      await expectStoppedOn(page, 'sw $s0');
    };
    await runOneIteration();
    await runOneIteration();

    await goTo(page, 4);
    await retype(page, 'li $a0, 0x14');
    await runOneIteration();

    await goTo(page, 1);
    await retype(page, 'li $s0, 100');
    await page.keyboard.press('F9');
    await button(page, 'Run').click();
    await expectStoppedOn(page, 'li $s0, 100');
  });

  test('a narrow window shows the console above the warnings, and whole registers', async () => {
    const source = `li $t7, -2000000000; ${PRINT}; add $t0, $t1, $t2; add $t0, $t3, $t4`;
    const { page } = await openOnDisk({ 'a.asm': lines(source) });
    await page.setViewportSize({ width: 1100, height: 720 });
    const value = page.locator('.register button', { hasText: '-2000000000' });
    expect(await value.evaluate((it) => it.scrollWidth - it.clientWidth)).toBe(0);
    const top = async (part) => (await page.locator(`.stage ${part}`).boundingBox()).y;
    expect(await top('.console')).toBeLessThan(await top('.diagnostics'));
  });

  test('a dot that a macro drew leads to the line that used the macro', async () => {
    const source = `.macro dot(%at); li $t0, 0xff0000; sw $t0, %at($gp); .end_macro; dot(0); dot(4); dot(8)`;
    const args = ['--set', 'display=bitmap', '--set', 'bitmap=4x4', '--set', 'base=gp'];
    const { page } = await openOnDisk({ 'dots.asm': lines(source) }, { args });
    // On a busy computer the page takes a late first frame for the player's absence, and pauses.
    await eventually(async () => {
      if (await page.getByText('Paused.').isVisible()) await page.keyboard.press('F5');
      return page.getByText('The program has finished.').first().isVisible();
    }).toBe(true);
    await page.locator('.register').first().waitFor();
    await clickDot(page, 1, 0, [4, 4]);
    await expectStoppedOn(page, 'dot(4)');
  });

  test('errors are in line order, and go when they are mended', async () => {
    const { page } = await openOnDisk({ 'a.asm': lines('li $t0, 1; lw $t1, ($t0); nop') });
    await openPanel(page, 'Problems');
    await expectStoppedOn(page, 'lw $t1', 'fault');
    await goTo(page, 1);
    await retype(page, 'move $t0, $sp');
    await eventually(() => problems(page)).toEqual([]);
    expect(await statusText(page)).toMatch(/^\s*$/);

    await typeAtTop(page, 'j nowhere\nbad $t0\n');
    await eventually(() => problems(page)).toEqual([
      expect.stringContaining('a.asm:1'),
      expect.stringContaining('a.asm:2'),
    ]);
    await button(page, 'Run afresh').click();
    await eventually(() => statusText(page)).toContain('cannot run');
    await replaceAll(page, 'nop');
    await eventually(() => statusText(page)).toMatch(/^\s*$/);
  });

  test('a replay shows that it is under way, and keeps what was typed', async () => {
    const source = `li $a0, 1; ${PRINT}; li $v0, 5; syscall; addi $a0, $v0, 1; ${PRINT}`;
    const { page } = await openOnDisk({ 'a.asm': lines(source) });
    await page.getByPlaceholder('Type here and press Enter').fill('40');
    await page.keyboard.press('Enter');
    await eventually(() => printed(page)).toBe('140\n41');
    await goTo(page, 6);
    await retype(page, 'addi $a0, $v0, 2');
    await page.evaluate(() => {
      const machine = document.querySelector('.machine');
      window.notices = [];
      new MutationObserver(() =>
        window.notices.push(machine.querySelector('.notice p').textContent),
      ).observe(machine, { subtree: true, childList: true, characterData: true });
    });
    await button(page, 'Replay to here').click();
    await eventually(() => printed(page)).toBe('140\n42');
    expect(await page.evaluate(() => window.notices)).toContain('Replaying…');
  });

  test('a warning leads to its moment, and the whole run can be checked', async () => {
    const source =
      'li $t0, 9000; again: addi $t0, $t0, -1; bnez $t0, again; add $t2, $t0, $t1; nop';
    const { page } = await openOnDisk({ 'a.asm': lines(source) });
    await page.locator('.register').first().waitFor();
    await openPanel(page, 'Problems');
    expect(await problems(page)).toEqual([]);
    await page.getByLabel('Warn in the whole run').check();
    await eventually(() => problems(page)).toEqual([expect.stringMatching(/a.asm:4 \$t1 is used/)]);
    await button(page, 'Go to that moment').click();
    await expectStoppedOn(page, 'add $t2, $t0, $t1', 'fault');
    expect(await problems(page)).toHaveLength(1);
  });

  test('an unreadable project can be deleted', async () => {
    const files = { 'projects/bad.json': '{"version":1', 'projects/new.json': '{"version":99}' };
    const page = await visit(`${(await serve([], { data: scratch(files) })).url}#/projects`);
    page.on('dialog', (dialog) => dialog.accept());
    const remove = button(page, 'Delete Unreadable project');
    for (const left of [2, 1]) {
      await eventually(() => remove.count()).toBe(left);
      await remove.first().click();
    }
    await eventually(() => remove.count()).toBe(0);
    await page.reload();
    await page.getByText('A program is kept here').waitFor();
  });

  test.skipIf(isProgramMissing('sdcc'))('C with an error is shown after a reload', async () => {
    const { page, cwd } = await openOnDisk({ 'main.c': 'void main(void) {\n  for (;;);\n}\n' });
    await eventually(() => shownText(page)).toContain('for (;;)');
    const file = join(cwd, 'main.c');
    writeFileSync(file, readFileSync(file, 'utf8').replace('for (;;)', 'missing = 1'));
    for (const reloads of [false, true]) {
      if (reloads) await page.reload();
      await eventually(() => problems(page)).toEqual([expect.stringContaining('main.c:2')]);
      await eventually(() => shownText(page)).toContain('missing = 1');
    }
  });
});
