import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { dotcade, scratch, serve } from '../../support/cli.ts';
import {
  describeInBrowser,
  eventually,
  SERVICE_WORKER,
  visit,
  waitForPicture,
} from '../../support/page.ts';
import { drop, save, staticCopy } from '../../support/web-files.ts';
import {
  button,
  editor,
  goTo,
  newProject,
  openOnDisk,
  openPanel,
  retype,
  saveStatus,
  shownText,
  typeAtTop,
  waitUntilSaved,
} from '../../support/workbench.ts';

const prints = (number) => `main: li $a0, ${number}\nli $v0, 1\nsyscall\n`;
const printed = (page) => page.getByRole('log').textContent();
const problems = (page) => page.getByRole('tabpanel', { name: 'Problems' }).textContent();
const latin1 = (text) => Buffer.from(text, 'latin1');

describeInBrowser("the workbench's editor", () => {
  test('an error shows as it is typed, with its remedy, and goes when it is mended', async () => {
    const { page } = await openOnDisk({ 'a.asm': `.data\nscore: .word 7\n.text\n${prints(1)}` });
    await goTo(page, 4);
    await retype(page, 'lw $a0, scor');
    await eventually(() => problems(page)).toMatch(/a\.asm:4 .*"scor".*Did you mean "score"/);
    expect(await page.locator('.cm-lintRange-error').textContent()).toBe('scor');
    await page.keyboard.press('ControlOrMeta+Enter');
    await page.getByText('cannot run until').waitFor();
    expect(await printed(page)).toBe('1');

    await page.keyboard.press('End');
    await page.keyboard.type('e');
    await eventually(() => problems(page)).toBe('No problems.');
    await button(page, 'Run afresh').click();
    await eventually(() => printed(page)).toBe('7');
  });

  test('the remedy for a file in Latin-1 can be followed', async () => {
    const text = '.data\nword: .asciiz "Voc\xea"\n.text\nla $a0, word\nli $v0, 4\nsyscall\n';
    const { page } = await openOnDisk({ 'a.asm': latin1(text) });
    await eventually(() => problems(page)).toContain('Save the file as UTF-8');
    await button(page, 'Save as UTF-8').click();
    await button(page, 'Run afresh').click();
    await eventually(() => printed(page)).toBe('Você');
    expect(await button(page, 'Save as UTF-8').count()).toBe(0);
  });

  test('errors are those of the dialect that is detected', async () => {
    const { page } = await openOnDisk({ 'a.asm': 'li a0, 1\nli v0, 1\nsyscall\nmove t0, a0\n' });
    await editor(page).waitFor();
    await typeAtTop(page, 'push ra\nfrob t0\n');
    await eventually(() => problems(page)).toContain('a.asm:2');
    expect(await page.locator('.problems .error').count()).toBe(1);
    expect(await page.getByTitle('The dialect').textContent()).toBe('pitt');
  });

  test('completion and hover help come from the tables, and F2 goes to a label', async () => {
    const { page } = await openOnDisk({ 'a.asm': `\n${prints(1)}far_away: nop\n` });
    await page.getByTitle('The dialect').waitFor();
    await goTo(page, 1);
    for (const [typed, offered] of [
      ['addi', 'addiu'],
      [' $v0, $zero, slee', '32 sleep'],
      ['\nsyscall\nj far', 'far_away'],
    ]) {
      await page.keyboard.type(typed);
      await page.getByRole('option', { name: offered }).click();
    }
    expect(await shownText(page)).toContain('addiu $v0, $zero, 32\nsyscall\nj far_away\n');

    await page.locator('.code-keyword', { hasText: 'syscall' }).first().hover();
    await page.getByText('Waits for $a0 milliseconds.').waitFor();
    await page.locator('.code-keyword', { hasText: 'addiu' }).hover();
    await page.locator('.help dt', { hasText: 'addiu rt' }).first().waitFor();
    await page.keyboard.press('F2');
    await eventually(() => page.locator('.cm-activeLine').textContent()).toBe('far_away: nop');
  });

  test('files are added, renamed and deleted, and a bad name is refused', async () => {
    const { page } = await openOnDisk({ 'a.asm': `${prints('ANSWER')}` });
    const create = async (name) => {
      await page.getByLabel("New file's name").fill(name);
      await page.keyboard.press('Enter');
    };
    await button(page, 'Files…').click();
    await create('A.asm');
    await page.getByText('There is already a file "a.asm".').waitFor();
    await create('../b.asm');
    await page.getByText('No part of a name').waitFor();
    await create('b');
    await typeAtTop(page, '.eqv ANSWER 42\n');
    await page.getByText('Not part of the program').waitFor();
    await goTo(page, 'a.asm');
    await typeAtTop(page, '.include "lib/numbers.asm"\n');
    await eventually(() => problems(page)).toContain('lib/numbers.asm');

    await button(page, 'Files…').click();
    page.once('dialog', (dialog) => dialog.accept('lib/numbers.asm'));
    await button(page, 'Rename b.asm').click();
    await button(page, 'Done').click();
    await button(page, 'Run afresh').click();
    await eventually(() => printed(page)).toBe('42');

    await button(page, 'Files…').click();
    page.once('dialog', (dialog) => dialog.accept());
    await button(page, 'Delete lib/numbers.asm').click();
    await eventually(() => problems(page)).toContain('lib/numbers.asm');
  });

  test('it follows the disk, and typing makes a copy that the disk never overwrites', async () => {
    const { page, cwd } = await openOnDisk({ 'a.asm': prints(1) });
    const file = join(cwd, 'a.asm');
    await eventually(() => saveStatus(page)).toBe('Following the disk');
    writeFileSync(file, prints(2));
    await eventually(() => shownText(page)).toBe(prints(2));

    await typeAtTop(page, '# Mine.\n');
    await waitUntilSaved(page);
    expect(readFileSync(file, 'utf8')).toBe(prints(2));
    writeFileSync(file, prints(3));
    await page.getByText('The files on disk have changed.').waitFor();
    expect(await shownText(page)).toBe(`# Mine.\n${prints(2)}`);

    await page.getByRole('link', { name: 'Follow the disk' }).click();
    await eventually(() => shownText(page)).toBe(prints(3));
    await page.getByRole('link', { name: 'Open your copy' }).click();
    await eventually(() => shownText(page)).toBe(`# Mine.\n${prints(2)}`);
  });

  test('a hand-in from disk has its README, and the next has what was saved since', async () => {
    const { page, cwd } = await openOnDisk({ 'a.asm': prints(1), 'readme.txt': 'No bugs.\n' });
    const handIn = async () => {
      const entries = Object.entries(unzipSync(readFileSync(await save(page, 'Download zip'))));
      return Object.fromEntries(entries.map(([path, bytes]) => [path, String(Buffer.from(bytes))]));
    };
    const readme = 'Name: Bo\nUsername: bo1\n\nNo bugs.\n';
    await button(page, 'Hand in').click();
    await page.getByLabel('Name', { exact: true }).fill('Bo');
    await page.getByLabel('Username').fill('bo1');
    expect(await handIn()).toEqual({ 'a.asm': prints(1), 'readme.txt': readme });

    await page.reload();
    await editor(page).waitFor();
    writeFileSync(join(cwd, 'a.asm'), prints(2));
    await eventually(() => shownText(page)).toBe(prints(2));
    await button(page, 'Hand in').click();
    expect(await handIn()).toEqual({ 'a.asm': prints(2), 'readme.txt': readme });
    expect(await saveStatus(page)).toBe('Following the disk');
  });

  test('a save on disk with changes far apart leaves the breakpoints between them', async () => {
    const text = (first, last) => `${first}\nli $t0, 1\nli $t1, 2\nli $t2, 3\n${last}\n`;
    const { page, cwd } = await openOnDisk({ 'a.asm': text('# One', '# Two') });
    for (const line of [2, 4]) {
      await goTo(page, line);
      await page.keyboard.press('F9');
    }
    writeFileSync(join(cwd, 'a.asm'), text('# First\n# More', '# Last'));
    await eventually(() => shownText(page)).toContain('# Last');
    const stops = (await openPanel(page, 'Breakpoints')).locator('.stop');
    await eventually(() => stops.allTextContents()).toEqual(['a.asm:3', 'a.asm:5']);
  });

  test('a zip is opened, edited and handed in, and only what was edited differs', async () => {
    const main = `# Jos\xe9 \xb3\x5c\r\n.include "lib.asm"\r\n${prints('N').replaceAll('\n', '\r\n')}`;
    const others = {
      'lib.asm': latin1('\xef\xbb\xbf.eqv N 5\r# mixed\n'),
      'art/logo.png': Buffer.of(0x89, 0, 0xff, 13, 10),
    };
    const zip = zipSync({ p2: { 'main.asm': latin1(main), ...others } });
    const page = await visit(`${(await serve()).url}#/projects`);
    await drop(page, join(scratch({ 'old.zip': zip }), 'old.zip'));
    await typeAtTop(page, '# New\n');
    await button(page, 'Hand in').click();
    await page.getByLabel('Name', { exact: true }).fill('Zoë Li');
    await page.getByLabel('Username').fill('zol12');
    await page.getByLabel('Notes').fill('It all works.');

    const file = await save(page, 'Download zip');
    expect(file).toMatch(/zol12-project2\.zip$/);
    const entries = Object.entries(unzipSync(readFileSync(file)));
    expect(Object.fromEntries(entries.map(([path, bytes]) => [path, Buffer.from(bytes)]))).toEqual({
      ...others,
      'main.asm': latin1(`# New\r\n${main}`),
      'README.txt': Buffer.from('Name: Zoë Li\nUsername: zol12\n\nIt all works.\n'),
    });
    expect(dotcade(['run', file]).stdout).toBe('5');
    await page.getByLabel('Name of the zip').fill('final');
    expect(await save(page, 'Download zip')).toMatch(/final\.zip$/);
  });

  test("a link opens as a copy beside the reader's own work, and a cut one is refused", async () => {
    const app = await staticCopy();
    const page = await newProject(app);
    await typeAtTop(page, '# First\n');
    await button(page, 'Share').click();
    await page.getByText('of no use to a friend').waitFor();
    await page.getByLabel('Address of a published copy').fill(app);
    await page.keyboard.press('Enter');
    const link = await page.getByLabel('Link', { exact: true }).inputValue();
    await button(page, 'Done').click();
    await typeAtTop(page, '# Second\n');
    await waitUntilSaved(page);
    const own = page.url();

    await page.goto(link);
    await eventually(() => shownText(page)).toMatch(/^# First\n/);
    await typeAtTop(page, '# Third\n');
    await waitUntilSaved(page);
    await page.goto(own);
    await eventually(() => shownText(page)).toMatch(/^# Second\n# First\n/);
    await page.goto(link.slice(0, 300));
    await page.getByText('The project link is cut short.').waitFor();
    await eventually(() => page.locator('.files li').count()).toBe(2);
  });

  test("a program's text and names are only ever text", async () => {
    const markup = '<img src=x onerror=alert(1)>';
    const { page } = await openOnDisk({ 'a.asm': `.eqv BAD "${markup}"\nli $t0, BAD\n${markup}` });
    await page.getByLabel("Project's name").fill(markup);
    await page.keyboard.press('Enter');
    await page.locator('.cm-lintRange-error', { hasText: 'BAD' }).hover();
    await page.locator('.help', { hasText: markup }).waitFor();
    expect(await page.locator('img[src]').count()).toBe(0);
    await waitUntilSaved(page);
    await page.getByRole('link', { name: 'Your projects' }).click();
    await page.getByRole('link', { name: markup }).waitFor();
  });

  test('it is no part of the first load, and once the page has been idle it works with the server gone', async () => {
    const server = await serve();
    const page = await waitForPicture(await visit(`${server.url}#/snake`, SERVICE_WORKER));
    const lists = JSON.parse(readFileSync('dist/web/offline.json', 'utf8'));
    const kept = (files) =>
      page.evaluate(async (files) => {
        const copies = await Promise.all(files.map((file) => caches.match(file)));
        return files.filter((_, i) => copies[i]);
      }, files);
    await eventually(() => kept(lists.games)).toEqual(lists.games);
    for (const file of [...lists.games, 'player.html']) {
      expect(readFileSync(join('dist/web', file), 'utf8'), file).not.toMatch(
        /cm-line|bareRegisters/,
      );
    }

    await eventually(() => kept(lists.all)).toEqual(lists.all);
    await server.stop();
    await page.goto(`${server.url}#/project/new?workbench`);
    await page.reload();
    await typeAtTop(page, 'frob\n');
    await eventually(() => problems(page)).toContain('main.asm:1');
    await eventually(() => saveStatus(page)).toBe('Saved in this browser only');
    await page.keyboard.press('ControlOrMeta+z');
    await page.keyboard.press('F4');
    await page.locator('.cm-line.here').waitFor();
  });
});
