import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch, serve } from '../../support/cli.ts';
import { describeInBrowser, eventually, SERVICE_WORKER, visit } from '../../support/page.ts';
import { editor, newProject, typeAtTop, waitUntilSaved } from '../../support/workbench.ts';

const prints = (number) => `li $a0, ${number}\nli $v0, 1\nsyscall`;
const env = { DOTCADE_KEY: '' };
const shows = (page, text) => eventually(() => page.textContent('body')).toContain(text);

describeInBrowser("the server's key", () => {
  test('it leaves the address, and serves a reload, a second tab and offline use', async () => {
    const server = await serve(['a.asm'], { cwd: scratch({ 'a.asm': prints(4711) }), env });
    const page = await visit(server.url, SERVICE_WORKER);
    await shows(page, '4711');
    expect(page.url()).not.toContain('key');
    expect(await page.context().cookies()).toEqual([]);
    await eventually(() => page.evaluate(async () => !!(await caches.match('host.json')))).toBe(
      true,
    );
    await page.reload();
    await shows(page, '4711');
    const tab = await page.context().newPage();
    await tab.goto(page.url());
    await shows(tab, '4711');
    await server.stop();
    await tab.reload();
    await shows(tab, '4711');
  });

  test('after a restart a bookmark says what to do, and the new address mends every tab', async () => {
    const cwd = scratch({ 'a.asm': prints(4711) });
    const first = await serve(['a.asm'], { cwd, env });
    const page = await visit(first.url, SERVICE_WORKER);
    await shows(page, '4711');
    await first.stop();
    writeFileSync(join(cwd, 'a.asm'), prints(815));
    const second = await serve(['a.asm', '--port', new URL(first.url).port], { cwd, env });
    const bookmark = await page.context().newPage();
    await bookmark.goto(page.url());
    await shows(bookmark, 'Open the whole address');
    expect(await bookmark.textContent('body')).not.toContain('815');

    await (await page.context().newPage()).goto(second.url);
    for (const tab of [page, bookmark]) {
      await shows(tab, '815');
      await eventually(() => tab.locator('.key-notice').count()).toBe(0);
    }
  });

  test('a project that was opened with an old key reaches the data folder with the new one', async () => {
    const data = scratch();
    const first = await serve([], { data });
    const page = await newProject(first.url);
    await typeAtTop(page, '# One\n');
    await waitUntilSaved(page);
    await first.stop();
    const env = { DOTCADE_KEY: crypto.randomUUID() };
    const second = await serve(['--port', new URL(first.url).port], { data, env });
    await page.reload();
    await page.locator('.key-notice').waitFor();
    await editor(page).waitFor();
    const opened = await page.context().newPage();
    await opened.goto(second.url);
    await page.locator('.key-notice').waitFor({ state: 'detached' });
    await opened.close();
    await typeAtTop(page, '# Two\n');
    const file = join(data, 'projects', readdirSync(join(data, 'projects'))[0]);
    await eventually(() => readFileSync(file, 'utf8')).toContain('# Two');
  });
});
