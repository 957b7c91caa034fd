import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dotcade, serve } from '../../support/cli.ts';
import {
  describeInBrowser,
  eventually,
  readPicture,
  SERVICE_WORKER,
  visit,
} from '../../support/page.ts';
import { openReport as openAnyReport } from './report-page.ts';
import { GOOD, zip } from './support.ts';

const GAME = readFileSync('examples/centipede.asm', 'utf8');
const MARKUP = '</script><img src=x onerror=window.hacked=1>';
const RUBRIC = `import { rubric } from 'dotcade';
export default rubric({ title: 'Games', checks: [
  { name: 'Stands still', points: 7, run({ start, fail, program }) {
    if (program.title !== 'game') return;
    const run = start();
    run.press('left');
    run.wait(3010);
    fail(${JSON.stringify(`It moved. ${MARKUP}`)});
  } },
  { name: 'Is tidy', points: 3, run: ({ review }) => review('Read it.', { text: ${JSON.stringify(MARKUP)} }) },
] });`;
const CLASS = {
  'ann-project2.zip': zip({
    'game.asm': GAME,
    'README.txt': Buffer.from(`\ufeffZoë ${MARKUP}`, 'utf16le'),
  }),
  '<img src=x onerror=window.hacked=1>.asm': GOOD,
  'cat.asm': 'main:\n  addd $t0',
};

const openReport = (files, flags = [], options = {}) =>
  openAnyReport(files, { rubric: RUBRIC, flags, submission: 'ann-project2.zip', ...options });

/** The lit dots of the picture on a card, by their places. */
function litIn(image) {
  return image.evaluate(async (img) => {
    await img.decode();
    const context = new OffscreenCanvas(img.naturalWidth, img.naturalHeight).getContext('2d');
    context.drawImage(img, 0, 0);
    const pixels = new Uint32Array(context.getImageData(0, 0, 64, 64).data.buffer);
    return [...pixels.keys()].filter((i) => pixels[i] & 0xffffff);
  });
}

async function litOn(page) {
  await page.waitForSelector('canvas.glow', { state: 'attached' });
  const { colours } = await readPicture(page, 'canvas.glow');
  return [...colours.keys()].filter((i) => colours[i]);
}

describeInBrowser('the report', () => {
  test('a failure has its reason, a picture and a replay, and all text stays text', async () => {
    const { url } = await serve();
    const { cwd, page, card, saved } = await openReport(CLASS, ['--app', url]);
    const requests = [];
    page.on('request', (request) => requests.push(request.url()));
    const failure = card('Stands still');
    expect(await failure.locator('.reason').textContent()).toBe(`It moved. ${MARKUP}`);
    expect(await page.textContent('.readme')).toBe(`Zoë ${MARKUP}`);
    const lit = await litIn(failure.locator('img'));
    expect(lit).toHaveLength(24);

    writeFileSync(join(cwd, 'a.dotplay'), await saved('Save replay', failure));
    expect(dotcade(['run', 'a.dotplay'], { cwd }).status).toBe(0);

    await failure.getByRole('button', { name: 'Watch' }).click();
    const watched = async () => {
      const frame = await (await page.waitForSelector('iframe')).contentFrame();
      await eventually(() => litOn(frame)).toEqual(lit);
      return frame;
    };
    const first = await watched();
    expect(await page.textContent('dialog .reason')).toBe(`It moved. ${MARKUP}`);
    await page.getByRole('button', { name: 'Again' }).click();
    await eventually(() => first.isDetached()).toBe(true);
    await (await watched()).press('.stage', 'Escape').catch(() => {});
    await page.waitForSelector('dialog', { state: 'detached' });
    expect(requests.filter((each) => !/^(blob|data):/.test(each))).toEqual([]);

    const [app] = await Promise.all([
      page.context().waitForEvent('page'),
      failure.getByRole('link', { name: 'Open in the workbench' }).click(),
    ]);
    await app.waitForSelector('.cm-editor');
    await eventually(() => litOn(app)).toEqual(lit);
    expect(await app.title()).toBe(`${await page.textContent('h2')}: Stands still · Dotcade`);

    await page.getByRole('button', { name: /^cat\b/ }).click();
    expect(await page.textContent('.card pre')).toMatch(/cat\.asm:2:3: error[\s\S]*2 │ addd \$t0/);
    await page.getByRole('button', { name: /^<img/ }).click();
    expect(await page.textContent('h2')).toBe('<img src=x onerror=window.hacked=1>');
    expect(await page.evaluate(() => window.hacked)).toBeUndefined();
  });

  test('"Open in the workbench" works again and again, and with the server stopped', async () => {
    const server = await serve();
    const { page, card } = await openReport(CLASS, ['--app', server.url], SERVICE_WORKER);
    const open = async () => {
      const [app] = await Promise.all([
        page.context().waitForEvent('page'),
        card('Stands still').getByRole('link', { name: 'Open in the workbench' }).click(),
      ]);
      await app.waitForSelector('.cm-editor');
      await app.waitForFunction(() => navigator.serviceWorker.controller);
      return app;
    };
    await (await open()).close();
    const app = await open();

    await app.keyboard.press('Shift');
    const { all } = JSON.parse(readFileSync('dist/web/offline.json', 'utf8'));
    const isKept = async (files) =>
      (await Promise.all(files.map((file) => caches.match(file)))).every(Boolean);
    await eventually(() => app.evaluate(isKept, all)).toBe(true);
    await app.close();
    await server.stop();
    await open();
  });

  test('decisions outlast a reload and grading again, and export as the command does', async () => {
    const { cwd, check, page, card, saved, total } = await openReport(CLASS);
    expect(await total()).toBe('0 + 3 pending of 10');
    await card('Stands still').getByLabel('Points').fill('2.5');
    await card('Stands still').getByLabel('Comment').fill('Nearly.');
    await page.click('h2');
    await page.keyboard.type('np');
    expect(await total()).toBe('5.5 of 10');

    check('class', '--html', 'report.html');
    await page.reload();
    expect(await total()).toBe('5.5 of 10');

    writeFileSync(join(cwd, 'decisions.json'), await saved('Save decisions'));
    const flags = ['--csv', 'a.csv', '--junit', 'a.xml', '--gradescope', 'a.zip', '--json'];
    const { stdout } = check('class', '--decisions', 'decisions.json', ...flags);
    expect(stdout).toMatch(/"score": 5\.5[\s\S]*Decided by the grader: Nearly\./);
    expect(String(await saved('JSON'))).toBe(stdout);
    for (const [name, file] of Object.entries({
      CSV: 'a.csv',
      JUnit: 'a.xml',
      Gradescope: 'a.zip',
    })) {
      expect(await saved(name)).toEqual(readFileSync(join(cwd, file)));
    }

    await card('Is tidy').getByRole('button', { name: 'Undo' }).click();
    // The older decision in the file does not come back.
    await page.setInputFiles('[type=file]', join(cwd, 'decisions.json'));
    await page.getByText('Loaded 2 decisions').waitFor();
    expect(await total()).toBe('2.5 + 3 pending of 10');

    const colleague = await visit(page.url());
    await colleague.setInputFiles('[type=file]', join(cwd, 'decisions.json'));
    await eventually(() => colleague.textContent('.total')).toBe('5.5 of 10');

    writeFileSync(join(cwd, 'class/ann-project2.zip'), zip({ 'game.asm': `${GAME}\n# again` }));
    const again = check('class', '--html', 'report.html', '--decisions', 'decisions.json');
    expect(again.stderr).toMatch(/Not applied.*2 decisions/);
    await page.reload();
    expect(await total()).toBe('0 + 3 pending of 10');
  });

  test('a browser that keeps nothing says so', async () => {
    const before = () => {
      Storage.prototype.setItem = () => {
        throw new Error('Full');
      };
    };
    const { page, total } = await openReport({ 'ann-project2.zip': zip({ 'a.asm': GOOD }) }, [], {
      before,
    });
    await page.keyboard.type('np');
    expect(await total()).toBe('10 of 10');
    expect(await page.textContent('.decided')).toMatch(/not keeping decisions/);
  });

  test('a large class is searched, scrolled and settled a column at a time', async () => {
    const names = Array.from({ length: 300 }, (_, i) => [`s${i}.asm`, i % 30 ? 'oops' : GOOD]);
    const { page } = await openReport(Object.fromEntries(names));
    await page.locator('.grid').evaluate((grid) => grid.scrollTo(0, 1e6));
    await page.getByRole('button', { name: /^s299\b/ }).click();
    await page.getByLabel('Find a student').fill('S15');
    await eventually(() => page.locator('.line').count()).toBe(11);
    await page.getByLabel('Find a student').fill('');
    await page.locator('.check-name span', { hasText: 'Is tidy' }).click();
    page.once('dialog', (dialog) => dialog.accept());
    await page.getByRole('button', { name: 'Pass the 10 pending' }).click();
    expect(await page.locator('.figure').last().textContent()).toBe('0 to review');
  });
});
