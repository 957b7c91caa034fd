import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { scratch, serve } from '../../support/cli.ts';
import { describeInBrowser, eventually, SERVICE_WORKER, visit } from '../../support/page.ts';
import { drop, dropAt, save, staticCopy } from '../../support/web-files.ts';
import {
  button,
  editor,
  goTo,
  newProject,
  openOnDisk,
  openPanel,
  saveStatus,
  shownText,
  typeAtTop,
  waitUntilSaved,
} from '../../support/workbench.ts';

const SAMPLE = readFileSync('test/stored/project-1.json', 'utf8');
const SAMPLE_AT = '#/project/sample?workbench';
const startsWith = (page, text) =>
  eventually(async () => (await shownText(page)).slice(0, text.length)).toBe(text);

async function secondTab(page) {
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await waitUntilSaved(tab);
  return tab;
}

describeInBrowser('what the workbench keeps', () => {
  test('work is intact after a reload and after a crash, with no server', async () => {
    const app = await staticCopy();
    const page = await visit(app, SERVICE_WORKER);
    await page.getByRole('link', { name: 'New project' }).click();
    await typeAtTop(page, '# One\n');
    await waitUntilSaved(page);
    await page.reload();
    await startsWith(page, '# One\n');

    await typeAtTop(page, '# Two\n');
    await waitUntilSaved(page);
    const crashed = page.waitForEvent('crash');
    (await page.context().newCDPSession(page)).send('Page.crash').catch(() => {});
    await crashed;
    const next = await page.context().newPage();
    await next.goto(app);
    await next.getByRole('link', { name: 'Your projects' }).click();
    await next.getByRole('link', { name: 'My game' }).click();
    await startsWith(next, '# Two\n# One\n');
  });

  test('breakpoints and watchpoints are back after a reload, also in a copy that was edited', async () => {
    const source =
      '.data\ntotal: .word 0\n.text\nloop: li $v0, 5\nsyscall\nsw $v0, total\nj loop\n';
    const { page } = await openOnDisk({ 'sum.asm': source });
    const stops = async () =>
      (await openPanel(page, 'Breakpoints')).locator('.stop').allTextContents();
    await goTo(page, 6);
    await page.keyboard.press('F9');
    await (await openPanel(page, 'Breakpoints')).getByLabel('Memory to watch').fill('total');
    await button(page, 'Watch').click();
    await page.reload();
    await eventually(stops).toEqual(['sum.asm:6', 'when total changes']);

    await typeAtTop(page, '# One\n');
    await waitUntilSaved(page);
    await page.reload();
    await startsWith(page, '# One\n');
    await eventually(stops).toEqual(['sum.asm:7', 'when total changes']);
  });

  test('the display can be made wider, by pointer or keys, and stays so', async () => {
    const page = await newProject((await serve()).url);
    const width = async () => Math.round((await page.locator('.machine').boundingBox()).width);
    const divider = page.getByRole('separator', { name: 'Width of the display' });
    const [usual, { x }] = [await width(), await divider.boundingBox()];
    await page.mouse.move(x + 2, 200);
    await page.mouse.down();
    await page.mouse.move(x - 100, 200);
    await page.mouse.up();
    await eventually(width).toBeGreaterThan(usual + 90);
    const dragged = await width();
    await divider.press('ArrowLeft');
    await eventually(width).toBeGreaterThan(dragged + 10);
    await page.reload();
    await eventually(width).toBeGreaterThan(dragged + 10);
    await divider.press('Enter');
    await eventually(width).toBe(usual);
  });

  test('two tabs follow each other', async () => {
    const page = await newProject((await serve()).url, SERVICE_WORKER);
    await typeAtTop(page, '# One\n');
    await waitUntilSaved(page);
    const tab = await secondTab(page);
    await typeAtTop(tab, '# Two\n');
    await startsWith(page, '# Two\n# One\n');
    await typeAtTop(page, '# Three\n');
    await startsWith(tab, '# Three\n# Two\n# One\n');
    expect(await page.getByRole('alert').count()).toBe(0);
  });

  test('another port finds the work, and changes made in both at once are both kept', async () => {
    const data = scratch();
    const [first, second] = [await serve([], { data }), await serve([], { data })];
    const page = await newProject(first.url);
    await typeAtTop(page, '# One\n');
    await waitUntilSaved(page);
    const other = await visit(`${second.url}#/projects`);
    await other.getByRole('link', { name: 'My game' }).click();
    await waitUntilSaved(other);

    await typeAtTop(page, '# Left\n');
    await waitUntilSaved(page);
    await typeAtTop(other, '# Right\n');
    const rival = await other.getByRole('link', { name: 'other version' }).getAttribute('href');
    await startsWith(other, '# Right\n# One\n');
    await waitUntilSaved(other);
    await other.goto(second.url + rival);
    await startsWith(other, '# Left\n# One\n');
    await page.reload();
    await page.getByText('changed in two places at once').waitFor();
  });

  test.each(['the list', 'the shelf', 'an open project'])(
    'work done while the command was stopped reaches another port, from %s',
    async (where) => {
      const data = scratch();
      const server = await serve([], { data });
      const page = await newProject(server.url, SERVICE_WORKER);
      await typeAtTop(page, '# One\n');
      await waitUntilSaved(page);
      await server.stop();
      await typeAtTop(page, '# Two\n');
      await eventually(() => saveStatus(page)).toBe('Saved in this browser only');
      if (where !== 'an open project') await page.goto('about:blank');
      const { url } = await serve(['--port', new URL(server.url).port], { data });
      if (where !== 'an open project')
        await page.goto(url + (where === 'the list' ? '#/projects' : ''));
      const [file] = readdirSync(join(data, 'projects')).filter((name) => name.endsWith('.json'));
      await eventually(() => readFileSync(join(data, 'projects', file), 'utf8')).toContain('# Two');

      const other = await visit(`${(await serve([], { data })).url}#/projects`);
      await other.getByRole('link', { name: 'My game' }).click();
      await startsWith(other, '# Two\n# One\n');
    },
  );

  test('a zip that was opened and not edited is still there after a reload', async () => {
    const zip = zipSync({ 'a.asm': Buffer.from('# Zipped\nnop\n') });
    const page = await visit(`${await staticCopy()}#/projects`);
    await drop(page, join(scratch({ 'a.zip': zip }), 'a.zip'));
    await startsWith(page, '# Zipped\n');
    for (let i = 0; i < 2; i++) {
      await page.reload();
      await startsWith(page, '# Zipped\n');
    }
  });

  test('what is dropped on the editor joins the project, unless it is a built program', async () => {
    const page = await newProject((await serve()).url);
    const folder = scratch({
      'b.asm': '# Dropped\n',
      'lib/c.asm': '# Deeper\n',
      'sprite.img': 'dots',
      'kernel8.img': Uint8Array.of(0, 0, 0, 0x14),
    });
    const { x, y } = await page.locator('.cm-scroller').boundingBox();
    await dropAt(page, { x: x + 200, y: y + 60 }, join(folder, 'b.asm'));
    await startsWith(page, '# Dropped\n');
    await dropAt(page, { x: x + 200, y: y + 200 }, join(folder, 'lib'));
    await dropAt(page, { x: x + 200, y: y + 200 }, join(folder, 'sprite.img'));
    await waitUntilSaved(page);
    await button(page, 'Files…').click();
    const paths = () => page.locator('.files .path').allTextContents();
    await eventually(paths).toEqual(['b.asm', 'lib/c.asm', 'main.asm', 'sprite.img']);
    await button(page, 'Done').click();
    await dropAt(page, { x: x + 200, y: y + 200 }, join(folder, 'kernel8.img'));
    await eventually(() => page.title()).toMatch(/^kernel8/);
  });

  test.each([true, false])(
    'the only copy is made persistent, or else warned of (%s)',
    async (granted) => {
      const before = `navigator.storage.persist = async () => { window.asked = true; return ${granted}; }`;
      const page = await newProject(await staticCopy(), { before });
      await typeAtTop(page, '# One\n');
      await waitUntilSaved(page);
      await eventually(() => page.evaluate('window.asked')).toBe(true);
      await eventually(() => page.getByText('may delete it').count()).toBe(granted ? 0 : 1);
    },
  );

  test('a deleted project stays deleted, unless it is edited where it is still open', async () => {
    const page = await newProject((await serve()).url);
    await typeAtTop(page, '# One\n');
    await waitUntilSaved(page);
    const tab = await secondTab(page);
    await tab.getByRole('link', { name: 'Your projects' }).click();
    tab.once('dialog', (dialog) => dialog.accept());
    await button(tab, 'Delete My game').click();
    await tab.getByText('A program is kept here').waitFor();
    await page.getByText('deleted in another tab').waitFor();
    await tab.reload();
    await tab.getByText('A program is kept here').waitFor();

    await typeAtTop(page, '# Two\n');
    await waitUntilSaved(page);
    await tab.reload();
    await tab.getByRole('link', { name: 'My game' }).click();
    await startsWith(tab, '# Two\n# One\n');
  });

  test.each([
    ['blocked', 'IDBFactory.prototype.open', 'SecurityError'],
    ['full', 'IDBObjectStore.prototype.put', 'QuotaExceededError'],
  ])('storage that is %s is said to be, and the work can be had', async (word, method, error) => {
    const before = `${method} = () => { throw new DOMException('No.', '${error}'); }`;
    const page = await newProject(await staticCopy(), { before });
    await typeAtTop(page, '# One\n');
    await page.getByText(`not being saved. In this browser, its storage is ${word}.`).waitFor();
    expect(await saveStatus(page)).toBe('Not saved');
    const { 'main.asm': main } = unzipSync(readFileSync(await save(page, 'Download it')));
    expect(Buffer.from(main).toString()).toMatch(/^# One\n/);
    await page.getByRole('link', { name: 'Your projects' }).click();
    await page.getByRole('link', { name: 'My game' }).click();
    await startsWith(page, '# One\n');
    const asked = page.waitForEvent('dialog');
    await page.close({ runBeforeUnload: true });
    const dialog = await asked;
    expect(dialog.type()).toBe('beforeunload');
    // Chromium can crash if a profile is closed while one of its dialogs is open.
    await Promise.all([page.waitForEvent('close'), dialog.accept()]);
  });

  test.each([
    ['is damaged', SAMPLE.slice(0, 99)],
    ['newer Dotcade', SAMPLE.replace('"version": 1', '"version": 2')],
  ])('a copy that cannot be read (%s) is named, and left as it is', async (why, text) => {
    const data = scratch({ 'projects/sample.json': text });
    const page = await visit((await serve([], { data })).url + SAMPLE_AT);
    await page.getByRole('alert').getByText(why).waitFor();
    await page.getByRole('link', { name: 'Unreadable project' }).waitFor();
    expect(readdirSync(join(data, 'projects'))).toEqual(['sample.json']);
    expect(readFileSync(join(data, 'projects/sample.json'), 'utf8')).toBe(text);
  });

  test('version 1 of a project and of a link open whole', async () => {
    const { url } = await serve([], { data: scratch({ 'projects/sample.json': SAMPLE }) });
    const link = readFileSync('test/stored/project-link-1.txt', 'utf8').trim();
    for (const address of [link, SAMPLE_AT]) {
      const page = await visit(url + address);
      await eventually(() => page.getByRole('log').textContent()).toBe('Café 42');
      expect(await page.getByLabel("Project's name").inputValue()).toBe('Sample');
      await editor(page).getByText('Café').waitFor();
      if (address === link) {
        expect(await page.getByLabel('Clock').inputValue()).toBe('5000');
        continue;
      }
      await button(page, 'Hand in').click();
      expect(await page.getByLabel('Username').inputValue()).toBe('abc1');
      expect(await page.getByLabel('Name of the zip').inputValue()).toBe('lab3.zip');
    }
  });
});
