import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describeInBrowser, eventually, readPicture } from '../../support/page.ts';
import { openReport } from './report-page.ts';
import { BAD, course, GOOD, zip } from './support.ts';

const RUBRIC = `import { prints, rubric } from 'dotcade';
export default rubric({ title: 'Games', checks: [
  { name: 'Says hello', points: 7, run: prints('hello') },
  { name: 'Is fun', points: 3, manual: 'Play a round.' },
] });`;
/** Lights one dot, and a second at any key. */
const GAME = `# Unit width in pixels: 8, Unit height in pixels: 8
# Display width in pixels: 64, Display height in pixels: 64
# Base Address for Display: 0x10008000 ($gp)
main: li $t2, 0xff0000
  sw $t2, 0($gp)
poll: li $a0, 20
  li $v0, 32
  syscall
  lw $t0, 0xffff0000
  beqz $t0, poll
  lw $t0, 0xffff0004
  sw $t2, 4($gp)
  j poll
`;

describeInBrowser('marking by hand', () => {
  test('Watch tells a grader why a hidden check failed', async () => {
    const rubric = RUBRIC.replace('points: 7,', "points: 7, visibility: 'hidden',");
    const { page } = await openReport({ 'ann.asm': BAD, 'bob.asm': BAD }, { rubric });
    await page.getByRole('button', { name: 'Watch' }).click();
    expect(await page.textContent('dialog .reason')).toMatch(/for graders only.*hello/s);
  });

  test('the gallery tells a program that waits for input from one that shows nothing', async () => {
    const files = { 'ann.asm': 'li $v0, 5\nsyscall', 'bob.asm': 'li $v0, 10\nsyscall' };
    const { page } = await openReport(files, { rubric: RUBRIC });
    await page.keyboard.press('v');
    await eventually(() => page.locator('.tile samp').allTextContents()).toEqual([
      'It is waiting for input.',
      'It showed nothing.',
    ]);
  });

  test('the gallery shows the class, and a game is played and marked from the keyboard', async () => {
    const files = { 'ann.asm': GAME, 'bob.asm': GOOD, 'cat.asm': 'main: addd $t0' };
    const { page, card, total } = await openReport(files, { rubric: RUBRIC });
    await page.keyboard.press('v');
    const tiles = page.locator('.tile');
    expect(await tiles.first().locator('img').count()).toBe(1);
    expect(await tiles.locator('samp').allTextContents()).toEqual([
      'hello',
      expect.stringContaining('did not load'),
    ]);

    await page.keyboard.press('g');
    expect(await page.textContent('dialog .reason')).toBe('Is fun: Play a round.');
    const frame = await (await page.waitForSelector('iframe')).contentFrame();
    await frame.waitForSelector('canvas.glow', { state: 'attached' });
    const lit = async () =>
      (await readPicture(frame, 'canvas.glow')).colours.filter(Boolean).length;
    await eventually(lit).toBe(1);
    await eventually(async () => {
      // A slow computer may make the game pause itself.
      await page.keyboard.press((await frame.isVisible('.veil')) ? 'Shift+Escape' : 'x');
      return lit();
    }).toBe(2);
    await page.keyboard.press('Escape');
    await page.waitForSelector('.card[aria-current=true][aria-label="Is fun"]');
    await page.keyboard.type('2.5\ncNice.\n');
    expect(await total()).toBe('2.5 of 10');
    expect(await card('Is fun').getByLabel('Comment').inputValue()).toBe('Nice.');
    await page.keyboard.type('np');
    expect([await page.textContent('h2'), await total()]).toEqual(['bob', '10 of 10']);
  });

  test('a correction applies on every regrade, and to no other student', async () => {
    const work = zip({ 'a.asm': BAD, 'b.asm': GOOD, 'dotcade.json': '{ "entry": "a.asm" }' });
    const files = { 'ann.zip': work, 'bob.zip': work, 'cat.asm': GOOD };
    const { cwd, page, saved, total, regrade } = await openReport(files, { rubric: RUBRIC });
    const scores = async () => {
      writeFileSync(join(cwd, 'decisions.json'), await saved('Save decisions'));
      const { stdout } = await regrade('--decisions', 'decisions.json', '--json');
      return JSON.parse(stdout).map(({ score }) => score);
    };
    await page.keyboard.type('np');
    expect(await total()).toBe('3 of 10');
    await page.getByText('Correct how it is run').click();
    await page.getByLabel('Entry file').selectOption('b.asm');
    expect(await total()).toBe('3 + 7 pending of 10');
    expect(await scores()).toEqual([10, 0, 7]);

    // A correction that is changed on the corrected row must still find the uncorrected one.
    await page.getByText('Corrected: entry=b.asm').click();
    await page.getByLabel('Keys past a menu').fill('soon:x');
    await page.keyboard.press('Enter');
    expect(await page.getByRole('alert').textContent()).toMatch(/Not stored: "soon"/);
    await page.getByLabel('Keys past a menu').fill('x');
    await page.keyboard.press('Enter');
    expect(await scores()).toEqual([10, 0, 7]);
    expect(await page.textContent('.story')).toMatch(/correction: entry=b.asm, keys x/);

    renameSync(join(cwd, 'class/ann.zip'), join(cwd, 'class/dan.zip'));
    expect(await scores()).toEqual([0, 7, 0]);
  });
});

test("a manual check's reminder stays out of a page that may be a student's own", () => {
  const { cwd, check } = course({ 'ann.asm': GOOD }, RUBRIC);
  const page = (...flags) => {
    check('ann.asm', '--html', 'ann.html', ...flags);
    return readFileSync(join(cwd, 'ann.html'), 'utf8');
  };
  expect(page().includes('Play a round.')).toBe(false);
  expect(page('--show-hidden').includes('Play a round.')).toBe(true);
});
