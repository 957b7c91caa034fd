import { readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describeInBrowser, eventually } from '../../support/page.ts';
import { openReport } from './report-page.ts';
import { BAD, GOOD, printing, RUBRIC, zip } from './support.ts';

const CLASS = {
  'ann-lab1.zip': zip({ 'main.asm': BAD }),
  'bob.asm': GOOD,
  'cat.asm': printing('cat'),
};
const notices = (page) => page.textContent('header');

describeInBrowser("the grader's controls", () => {
  test('P and F act on the card that was last touched', async () => {
    const { page, card, total } = await openReport(CLASS);
    await page.keyboard.press('n');
    await card('Says hello').getByRole('button', { name: 'Fail' }).click();
    await page.keyboard.press('p');
    expect(await total()).toBe('7 + 3 pending of 10');
    await card('Is tidy').getByLabel('Comment').focus();
    await page.keyboard.press('Escape');
    await page.keyboard.press('f');
    expect(await total()).toBe('7 of 10');
  });

  test('points take a comma, outlast a reload at once, and refuse a slip', async () => {
    const { page, card, total } = await openReport(CLASS);
    const type = async (text) => {
      await card('Is tidy').getByLabel('Points').selectText();
      await page.keyboard.type(text);
    };
    await type('0,3');
    await page.reload();
    expect(await total()).toBe('0.3 of 10');
    for (const slip of ['20', '1e0', '-1', '1,2,3', '2 5']) {
      await type(slip);
      expect(await page.getByRole('alert').textContent()).toMatch(/from 0 to 3/);
      expect(await total()).toBe('0.3 of 10');
    }
    await card('Is tidy').getByRole('button', { name: 'Pass' }).click();
    expect(await card('Is tidy').getByLabel('Points').inputValue()).toBe('3');
    await type('1.05');
    expect(await total()).toBe('1.05 of 10');
  });

  test('a comment decides nothing, and Undo leaves it', async () => {
    const { cwd, page, card, saved, total, regrade } = await openReport(CLASS);
    const comment = card('Says hello').getByLabel('Comment');
    await comment.pressSequentially(' See me. ');
    await card('Is tidy').getByLabel('Comment').fill('Neat.');
    await page.keyboard.press('Enter');
    await page.keyboard.press('p');
    await card('Is tidy').getByRole('button', { name: 'Undo' }).click();
    expect(await card('Is tidy').getByLabel('Comment').inputValue()).toBe('Neat.');

    writeFileSync(join(cwd, 'rubric.ts'), RUBRIC.replace("'hello'", "'goodbye'"));
    await regrade();
    expect(await total()).toBe('7 + 3 pending of 10');
    const csv = String(await saved('CSV'));
    expect(csv).toContain("Says hello: The grader's comment: See me. |");
    expect(csv).not.toContain('Decided');
  });
});

describeInBrowser('decisions in the page', () => {
  test('a row that was failed unrun gets its points once it runs', async () => {
    const rubric = RUBRIC.replace("prints('hello')", '() => { for (;;); }');
    const flags = ['--timeout', '3', '--pass-mark', '0'];
    const report = await openReport({ 'bob.asm': GOOD }, { rubric, flags });
    const { cwd, page, total, regrade } = report;
    await page.getByRole('button', { name: 'Fail every pending check' }).click();
    expect(await total()).toBe('0 of 10');
    writeFileSync(join(cwd, 'rubric.ts'), RUBRIC);
    await regrade();
    expect(await total()).toBe('7 + 3 pending of 10');
    expect(await notices(page)).toMatch(/Not applied: 2 decisions.*bob\.asm/);
  });

  test('they follow unpacking and renaming, and are named when they lapse', async () => {
    const { cwd, page, saved, total, regrade } = await openReport(CLASS);
    await page.keyboard.type('np');
    writeFileSync(join(cwd, 'd.json'), await saved('Save decisions'));
    rmSync(join(cwd, 'class/ann-lab1.zip'));
    writeFileSync(join(cwd, 'class/ann-lab1.asm'), BAD.replaceAll('\n', '\r\n'));
    await regrade();
    expect(await total()).toBe('3 of 10');

    renameSync(join(cwd, 'class/ann-lab1.asm'), join(cwd, 'class/Abel.asm'));
    const renamed = await regrade('--decisions', 'd.json');
    expect(renamed.stderr).toMatch(/Abel\.asm has the same code as ann-lab1\.zip/);
    expect(renamed.stdout).toMatch(/Abel\.asm +3 of 10/);
    await regrade();
    expect(await total()).toBe('3 of 10');

    writeFileSync(join(cwd, 'class/Abel.asm'), printing('new'));
    await regrade();
    expect(await notices(page)).toMatch(/ann-lab1\.zip: No submission here.*Is tidy: passed/);

    renameSync(join(cwd, 'class/Abel.asm'), join(cwd, 'class/ann.asm'));
    const changed = await regrade('--decisions', 'd.json');
    expect(changed.stderr).toContain('ann-lab1.zip (Is tidy): The code has changed.');
    await page.getByRole('button', { name: 'Apply to ann.asm' }).click();
    await page.reload();
    expect(await total()).toBe('3 of 10');
    expect(await notices(page)).not.toMatch(/Not applied/);
  });

  test('a new title for the rubric lapses them, and one click restores all', async () => {
    const { cwd, page, total, regrade } = await openReport(CLASS);
    await page.keyboard.type('npnp');
    writeFileSync(join(cwd, 'rubric.ts'), RUBRIC.replace('Greeting', 'Lab 1'));
    await regrade();
    expect(await notices(page)).toMatch(/bob\.asm: The rubric's title was "Greeting"/);
    page.once('dialog', (dialog) => dialog.accept());
    await page.getByRole('button', { name: 'Apply all 2' }).click();
    expect(await total()).toBe('10 of 10');
    expect(await notices(page)).not.toMatch(/Not applied/);
  });

  test('those that version 1 left in the browser still apply', async () => {
    const code = 'main: li $v0, 10\n  syscall\n';
    const { page, card, total } = await openReport({
      'ann.asm': GOOD,
      'bob.zip': zip({ 'main.asm': code }),
    });
    await page.evaluate(() => {
      const subject = ['Greeting', 'bob.zip', 'cd3fcececaf0eee1', 'Is tidy'];
      const [rubric, submission, fingerprint, check] = subject;
      const verdict = { status: 'failed', points: 1, comment: 'Long.', at: 1 };
      const decisions = [{ rubric, submission, fingerprint, check, ...verdict }];
      const file = { format: 'dotcade decisions', version: 1, decisions };
      localStorage.setItem(`dotcade.decision.${JSON.stringify(subject)}`, JSON.stringify(file));
      localStorage.setItem('dotcade.decision.broken', '{');
    });
    await page.keyboard.press('j');
    await page.reload();
    expect(await total()).toBe('1 of 10');
    expect(await notices(page)).toMatch(/holds 1 decision that this report cannot read/);
    await card('Is tidy').getByRole('button', { name: 'Undo' }).click();
    await page.reload();
    expect(await total()).toBe('0 + 3 pending of 10');
    expect(await card('Is tidy').getByLabel('Comment').inputValue()).toBe('Long.');
  });

  test('two tabs agree, and notice when the browser throws its storage away', async () => {
    const { page, card, saved, total } = await openReport(CLASS);
    const other = await page.context().newPage();
    await other.goto(page.url());
    await card('Is tidy').getByLabel('Comment').fill('Neat.');
    await other.keyboard.type('np');
    await eventually(total).toBe('3 of 10');
    await eventually(() => other.getByLabel('Comment').last().inputValue()).toBe('Neat.');

    await other.evaluate(() => localStorage.clear());
    await eventually(() => notices(page)).toMatch(/not keeping decisions/);
    expect(String(await saved('Save decisions'))).toContain('Neat.');
    expect(await notices(page)).not.toMatch(/not keeping decisions/);
  });

  test('refused storage is announced before any decision is made', async () => {
    const before = () =>
      Object.defineProperty(window, 'localStorage', {
        get() {
          throw new DOMException('Denied', 'SecurityError');
        },
      });
    const { page, total } = await openReport(CLASS, { before });
    expect(await notices(page)).toMatch(/not keeping decisions/);
    await page.keyboard.type('np');
    expect(await total()).toBe('3 of 10');
  });

  test("the page and the command say that the command's CSV lacks them", async () => {
    const { cwd, page, saved, stderr, regrade } = await openReport(CLASS, {
      flags: ['--csv', 'marks.csv'],
    });
    expect(stderr).toMatch(/only in the page are not in marks\.csv/);
    expect(await notices(page)).toMatch(/wrote these marks to marks\.csv/);
    await page.keyboard.type('np');
    await regrade('--csv', 'marks.csv');
    expect(await notices(page)).toMatch(/marks\.csv without this page's decisions on 1 submission/);
    writeFileSync(join(cwd, 'd.json'), await saved('Save decisions'));
    await regrade('--csv', 'marks.csv', '--decisions', 'd.json');
    expect(await notices(page)).toMatch(/wrote these marks to marks\.csv/);
    expect(await saved('CSV')).toEqual(readFileSync(join(cwd, 'marks.csv')));
  });

  test('they can be moved to a renamed check, where newer ones stand', async () => {
    const { cwd, page, card, total, regrade } = await openReport(CLASS);
    await page.keyboard.type('np');
    await card('Is tidy').getByLabel('Comment').fill('Neat.');
    const moveTo = async (name) => {
      await page.getByLabel('was renamed').selectOption({ label: name });
      await page.getByRole('button', { name: 'Move 1 decision' }).click();
    };
    writeFileSync(join(cwd, 'rubric.ts'), RUBRIC.replace('Is tidy', 'Is neat'));
    await regrade();
    expect(await total()).toBe('0 + 3 pending of 10');
    await moveTo('Is neat');
    await page.reload();
    expect(await total()).toBe('3 of 10');
    expect(await notices(page)).not.toMatch(/Not applied/);

    writeFileSync(join(cwd, 'rubric.ts'), RUBRIC);
    await regrade();
    await card('Is tidy').getByLabel('Points').fill('1');
    await moveTo('Is tidy');
    expect(await total()).toBe('1 of 10');
    expect(await card('Is tidy').getByLabel('Comment').inputValue()).toBe('Neat.');
  });
});
