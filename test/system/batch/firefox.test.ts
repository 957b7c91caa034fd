import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect } from 'vitest';
import { scratch } from '../../support/cli.ts';
import { startFirefox, testInFirefox } from '../../support/firefox.ts';
import { BAD, course, GOOD } from './support.ts';

testInFirefox('in Firefox a renamed report has its decisions, or says where they are', async () => {
  const { cwd, check } = course({ 'class/ann.asm': GOOD, 'class/bob.asm': BAD });
  check('class', '--html', 'a.html');
  const profile = scratch();
  let firefox = await startFirefox(profile);
  let name = 'a.html';
  const text = (selector) => firefox.evaluate(`document.querySelector('${selector}').textContent`);
  const openAs = async (next) => {
    renameSync(join(cwd, name), join(cwd, next));
    name = next;
    await firefox.goto(pathToFileURL(join(cwd, name)).href);
    return text('.total');
  };
  await openAs('a.html');
  await firefox.evaluate("localStorage.setItem('marker', 'a')");
  await firefox.type('np');
  expect(await openAs('b.html')).toBe('10 of 10');
  expect(await firefox.evaluate("localStorage.getItem('marker')")).toBeNull();
  expect(await text('header')).toMatch(/"Save decisions" before you rename/);

  await firefox.quit();
  firefox = await startFirefox(profile);
  expect(await openAs('c.html')).toBe('7 + 3 pending of 10');
  expect(await text('header')).toMatch(/If you made some under another name/);
  expect(await openAs('b.html')).toBe('10 of 10');
  expect(await openAs('c.html')).toBe('10 of 10');
  await firefox.quit();
});
