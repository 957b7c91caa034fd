import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { dotcade, scratch, serve } from '../../support/cli.ts';
import { describeInBrowser, eventually, SERVICE_WORKER, visit } from '../../support/page.ts';
import { drop, save } from '../../support/web-files.ts';
import {
  button,
  downloadHandIn,
  editor,
  newProject,
  openHandIn,
  openOnDisk,
  openPanel,
  saveStatus,
  shownText,
  typeAtTop,
  waitUntilSaved,
} from '../../support/workbench.ts';

const prints = (number) => `main: li $a0, ${number}\nli $v0, 1\nsyscall\n`;
const HEAD = 'Name: Bo\nUsername: bo1\n';

describeInBrowser('handing in', () => {
  test('the file that was chosen to start from is the one that is graded', async () => {
    const page = await newProject((await serve()).url);
    await button(page, 'Files…').click();
    await page.getByLabel('Add files…').setInputFiles('examples/centipede.asm');
    await button(page, 'Start from centipede.asm').click();
    await button(page, 'Done').click();
    await openHandIn(page);
    const zip = await save(page, 'Download zip');
    expect(dotcade(['check', 'centipede', zip]).stdout).toContain('97 + 3 pending of 100');
  });

  test('the zip starts from the file that was named, whatever lies beside it', async () => {
    const { page } = await openOnDisk({
      'lab2.asm': prints(2),
      'main.asm': prints(1),
      'dotcade.json': '{ "entry": "main.asm", "clock": 5000 }',
    });
    await openHandIn(page);
    expect(dotcade(['run', await save(page, 'Download zip')]).stdout).toBe('2');
  });

  test('an entry that is chosen in Settings goes into the zip, before or after the details', async () => {
    const page = await visit(`${(await serve()).url}#/projects`);
    await drop(page, scratch({ 'main.asm': prints(1), 'b.asm': prints(2), 'c.asm': prints(3) }));
    for (const [entry, output] of [
      ['b.asm', '2'],
      ['c.asm', '3'],
    ]) {
      await (await openPanel(page, 'Settings')).locator('#setting-entry').selectOption(entry);
      await eventually(() => page.getByRole('log').textContent()).toBe(output);
      await openHandIn(page);
      expect(dotcade(['run', await save(page, 'Download zip')]).stdout).toBe(output);
      await button(page, 'Done').click();
    }
  });

  test('the zip has every file of the folder, apart from archives and those unticked', async () => {
    const kept = { 'a.asm': prints(1), 'README.md': '# Mine\n', 'art/shot.png': 'picture' };
    const { page } = await openOnDisk({
      ...kept,
      'diary.txt': 'Private',
      '.env': 'Hidden',
      'Mars.jar': 'Not my work',
      'bo1-project2.zip': zipSync({ 'a.asm': Buffer.from(prints(0)) }),
    });
    await openHandIn(page);
    await page.getByLabel('diary.txt').uncheck();
    expect(await downloadHandIn(page)).toEqual({ ...kept, 'README.txt': HEAD });

    // A copy that is edited in the page is handed in with the same files.
    await page.reload();
    await typeAtTop(page, '# New\n');
    await button(page, 'Hand in').click();
    const edited = { ...kept, 'a.asm': `# New\n${prints(1)}` };
    expect(await downloadHandIn(page)).toEqual({ ...edited, 'README.txt': HEAD });
  });

  test('a file in Downloads is handed in without its neighbours, and the page says so', async () => {
    const cwd = scratch({ 'Downloads/a.asm': prints(1), 'Downloads/tax.pdf': 'Private' });
    const page = await visit(`${(await serve(['Downloads/a.asm'], { cwd })).url}#?workbench`);
    await openHandIn(page);
    await page.getByText('a folder of its own').waitFor();
    expect(await downloadHandIn(page)).toEqual({ 'a.asm': prints(1), 'README.txt': HEAD });
  });

  test('notes that were typed, and a README.txt that was written later, are both there', async () => {
    const { page, cwd } = await openOnDisk({ 'a.asm': prints(1) });
    await openHandIn(page);
    await page.getByLabel('Notes').fill('Typed.');
    writeFileSync(join(cwd, 'README.txt'), 'Written.\n');
    expect((await downloadHandIn(page))['README.txt']).toBe(`${HEAD}\nWritten.\n\nTyped.\n`);

    await button(page, 'Done').click();
    await page.getByRole('button', { name: 'Files…' }).click();
    await button(page, 'Download README.txt').waitFor();
    await button(page, 'Done').click();
    await typeAtTop(page, '# New\n');
    await button(page, 'Hand in').click();
    expect((await downloadHandIn(page))['README.txt']).toBe(`${HEAD}\nWritten.\n\nTyped.\n`);
  });

  test('a stopped command is not followed until it starts again', async () => {
    const data = scratch();
    const { page, cwd, server } = await openOnDisk(
      { 'a.asm': prints(1) },
      { data, ...SERVICE_WORKER },
    );
    await eventually(() => saveStatus(page)).toBe('Following the disk');
    await openHandIn(page);
    await page.getByRole('checkbox', { name: 'a.asm' }).waitFor();
    await server.stop();
    writeFileSync(join(cwd, 'a.asm'), prints(2));
    await eventually(() => saveStatus(page)).toBe('Not following the disk');
    await page.getByRole('dialog').getByText('cannot know what is on disk').waitFor();
    expect((await downloadHandIn(page, 'Download zip anyway'))['a.asm']).toBe(prints(1));

    await serve(['a.asm', '--port', new URL(server.url).port], { cwd, data });
    await eventually(() => saveStatus(page)).toBe('Following the disk');
    await button(page, 'Download zip').waitFor();
    expect((await downloadHandIn(page))['a.asm']).toBe(prints(2));
  });

  test('the offline copy of the page does not claim to follow the disk', async () => {
    const { page, server } = await openOnDisk({ 'a.asm': prints(1) }, SERVICE_WORKER);
    const files = Object.values(JSON.parse(readFileSync('dist/web/offline.json', 'utf8'))).flat();
    const isKept = async (files) =>
      (await Promise.all(files.map((file) => caches.match(file)))).every(Boolean);
    await editor(page).click();
    await eventually(() => page.evaluate(isKept, [...files, 'host.json'])).toBe(true);
    await server.stop();
    await page.reload();
    await page.getByText('may be older than those on disk').waitFor();
    expect(await saveStatus(page)).toBe('Not following the disk');
  });

  test('a click that finds the disk out of reach warns, and downloads nothing', async () => {
    const { page } = await openOnDisk({ 'a.asm': prints(1), 'b.txt': '' });
    await openHandIn(page);
    await page.getByLabel('b.txt').waitFor();
    const downloads = [];
    page.on('download', (download) => downloads.push(download));
    await page.route('**/files', (route) => route.abort());
    await button(page, 'Download zip').click();
    await downloadHandIn(page, 'Download zip anyway');
    expect(downloads).toHaveLength(1);
  });

  test('a renamed file is not followed, until it has its name again', async () => {
    const { page, cwd } = await openOnDisk({ 'a.asm': prints(1) });
    await eventually(() => saveStatus(page)).toBe('Following the disk');
    renameSync(join(cwd, 'a.asm'), join(cwd, 'b.asm'));
    writeFileSync(join(cwd, 'b.asm'), prints(2));
    await eventually(() => saveStatus(page)).toBe('Not following the disk');
    await openHandIn(page);
    await page.getByRole('dialog').getByText('no such file').waitFor();

    renameSync(join(cwd, 'b.asm'), join(cwd, 'a.asm'));
    await button(page, 'Download zip').waitFor();
    expect((await downloadHandIn(page))['a.asm']).toBe(prints(2));
  });

  test('a copy remembers over a reload that the disk has changed, and Hand in says so', async () => {
    const { page, cwd } = await openOnDisk({ 'a.asm': prints(1) }, SERVICE_WORKER);
    await typeAtTop(page, '# Mine\n');
    await waitUntilSaved(page);
    await page.reload();
    await page.getByText('You are editing a copy').waitFor();
    writeFileSync(join(cwd, 'a.asm'), prints(2));
    await page.getByText('The files on disk have changed').waitFor();
    await page.reload();
    await page.getByText('The files on disk have changed').waitFor();
    await openHandIn(page);
    await page.getByRole('dialog').getByText('have changed').waitFor();
    expect((await downloadHandIn(page))['a.asm']).toBe(`# Mine\n${prints(1)}`);
  });

  test('the command started on another program leaves the copy that is being edited', async () => {
    const data = scratch();
    const { page, cwd, server } = await openOnDisk(
      { 'a.asm': prints(1) },
      { data, ...SERVICE_WORKER },
    );
    await typeAtTop(page, '# Mine\n');
    await waitUntilSaved(page);
    await server.stop();
    writeFileSync(join(cwd, 'b.asm'), prints(2));
    await serve(['b.asm', '--port', new URL(server.url).port], { cwd, data });
    await page.getByText('You are editing a copy').waitFor({ state: 'detached' });
    await editor(page).waitFor();
    expect(await shownText(page)).toBe(`# Mine\n${prints(1)}`);
    expect(readFileSync(join(cwd, 'a.asm'), 'utf8')).toBe(prints(1));
    await openHandIn(page);
    await page.getByRole('dialog').getByText('without the other files').waitFor();
  });

  test('a zip that was named is handed in whole, as it now is', async () => {
    const zipOf = (files) =>
      zipSync({
        work: Object.fromEntries(
          Object.entries(files).map(([path, text]) => [path, Buffer.from(text)]),
        ),
      });
    const rest = { 'notes.md': 'Mine', 'README.txt': 'Written.\n' };
    const { page, cwd } = await openOnDisk({ 'work.zip': zipOf({ 'a.asm': prints(1), ...rest }) });
    await openHandIn(page);
    writeFileSync(join(cwd, 'work.zip'), zipOf({ 'a.asm': prints(2), ...rest }));
    const whole = { ...rest, 'a.asm': prints(2), 'README.txt': `${HEAD}\nWritten.\n` };
    expect(await downloadHandIn(page)).toEqual(whole);

    await button(page, 'Done').click();
    await eventually(() => shownText(page)).toBe(prints(2));
    await button(page, 'Files…').click();
    await button(page, 'Download README.txt').waitFor();
    await button(page, 'Done').click();
    await typeAtTop(page, '# New\n');
    await button(page, 'Hand in').click();
    expect(await downloadHandIn(page)).toEqual({ ...whole, 'a.asm': `# New\n${prints(2)}` });
  });

  test("a copy is handed in with the folder's other programs, but not a file it lost", async () => {
    const { page } = await openOnDisk({
      'a.asm': `${prints(1)}.include "lib.asm"\n`,
      'lib.asm': 'nop\n',
      'part2.asm': prints(2),
    });
    await editor(page).fill(prints(1));
    await button(page, 'Files…').click();
    page.on('dialog', (dialog) => dialog.accept());
    await button(page, 'Delete lib.asm').click();
    await button(page, 'Done').click();
    await openHandIn(page);
    expect(await page.getByRole('checkbox', { name: 'lib.asm' }).isChecked()).toBe(false);
    const files = await downloadHandIn(page);
    expect(files['part2.asm']).toBe(prints(2));
    expect(files).not.toHaveProperty(['lib.asm']);
  });

  test('the settings that were chosen go into the zip', async () => {
    const { page } = await openOnDisk({
      'a.asm': 'li $a0, 1\nj on\nli $a0, 2\non: li $v0, 1\nsyscall\n',
    });
    await (await openPanel(page, 'Settings')).locator('#setting-delayedBranching').click();
    await eventually(() => page.getByRole('log').textContent()).toBe('2');
    await openHandIn(page);
    expect(dotcade(['run', await save(page, 'Download zip')]).stdout).toBe('2');
  });

  test('notes that another tab has typed since are handed in', async () => {
    const page = await newProject((await serve()).url);
    await openHandIn(page);
    await waitUntilSaved(page);
    const other = await page.context().newPage();
    await other.goto(page.url());
    await button(other, 'Hand in').click();
    await other.getByLabel('Notes').fill('Later.');
    await eventually(() => page.getByLabel('Notes').inputValue()).toBe('Later.');
    expect((await downloadHandIn(page))['README.txt']).toBe(`${HEAD}\nLater.\n`);
  });

  test('dropped files that were too large to keep are named, after a reload too', async () => {
    const page = await visit(`${(await serve()).url}#/projects`);
    const film = new Uint8Array(5 << 20);
    await drop(page, scratch({ 'a.asm': prints(1), 'one.mp4': film, 'two.mp4': film }));
    await typeAtTop(page, '# Mine\n');
    await waitUntilSaved(page);
    await page.reload();
    await openHandIn(page);
    expect(await page.getByRole('dialog').getByText('Left out').textContent()).toMatch(
      /one\.mp4.*two\.mp4|two\.mp4.*one\.mp4/,
    );
  });
});
