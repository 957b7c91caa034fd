import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { visit } from '../../support/page.ts';
import { course, within } from './support.ts';

/** Grades a class into report.html, and opens it on the first submission or the one named. */
export async function openReport(files, { rubric, flags = [], submission = '', ...options } = {}) {
  const { cwd, check } = course(within('class', files), rubric);
  const { status, stderr } = check('class', '--html', 'report.html', ...flags);
  if (status !== 0) throw new Error(stderr);
  const url = pathToFileURL(join(cwd, 'report.html')).href;
  const page = await visit(`${url}#submission=${submission}`, options);
  const card = (name) => page.getByRole('region', { name });
  const saved = async (name, within = page) => {
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      within.getByRole('button', { name, exact: true }).click(),
    ]);
    return readFileSync(await download.path());
  };
  const total = () => page.textContent('.total');
  const regrade = async (...more) => {
    const result = check('class', '--html', 'report.html', ...more);
    await page.reload();
    return result;
  };
  return { cwd, check, stderr, page, card, saved, total, regrade };
}
