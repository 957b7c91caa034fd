import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { scratch, serve } from './cli.ts';
import { eventually, visit } from './page.ts';
import { save } from './web-files.ts';

/** Serves the first of these files from disk, and opens the workbench on it. */
export async function openOnDisk(files, { args = [], data, ...options } = {}) {
  const cwd = scratch(files);
  const server = await serve([Object.keys(files)[0], ...args], { cwd, data });
  const page = await visit(`${server.url}#?workbench`, options);
  return { page, cwd, server };
}

/** Opens a new project in the workbench. */
export async function newProject(url, options) {
  const page = await visit(`${url}#/project/new?workbench`, options);
  await editor(page).waitFor();
  return page;
}

export const editor = (page) => page.locator('.cm-content');
export const button = (page, name) => page.getByRole('button', { name, exact: true });
export const statusText = (page) => page.locator('.status-bar [role=status]').textContent();
export const saveStatus = (page) => page.locator('.keeping').textContent();
export const waitUntilSaved = (page) => eventually(() => saveStatus(page)).toBe('Saved');

/** The lines that the editor has drawn, which for a short file is all of them. */
export async function shownText(page) {
  return (await page.locator('.cm-line').allTextContents()).join('\n');
}

export async function openPanel(page, name) {
  await page.getByRole('tab', { name }).click();
  return page.getByRole('tabpanel', { name });
}

/** Puts the cursor at a label, a file or a line number. */
export async function goTo(page, place) {
  await editor(page).waitFor();
  await page.keyboard.press('ControlOrMeta+p');
  await page.getByLabel('Label, file or line').fill(String(place));
  await page.locator('.destinations button').first().waitFor();
  await page.keyboard.press('Enter');
  await page.locator('.cm-focused').waitFor();
}

export async function typeAtTop(page, text) {
  await editor(page).focus();
  await page.keyboard.press('ControlOrMeta+Home');
  await page.keyboard.insertText(text);
}

/** Replaces the code of the line that the cursor is on. */
export async function retype(page, code) {
  await page.keyboard.press('End');
  await page.keyboard.press('Shift+Home');
  await page.keyboard.insertText(code);
}

/** Waits until the debugger has stopped on a line with this code, however that is spaced. */
export function expectStoppedOn(page, code, kind = 'here') {
  const lines = async () =>
    (await page.locator(`.cm-line.${kind}`).allTextContents()).join().replace(/\s+/g, ' ');
  return eventually(lines).toContain(code);
}

export const callStack = (page) => page.locator('.calls code').allTextContents();

export async function register(page, name) {
  const row = page.locator('.register', { has: page.getByText(name, { exact: true }) });
  return row.locator('.value').textContent();
}

export async function clickDot(page, x, y, [columns, rows]) {
  const picker = page.locator('.dot-picker');
  const { width, height } = await picker.boundingBox();
  const position = { x: ((x + 0.5) * width) / columns, y: ((y + 0.5) * height) / rows };
  await picker.click({ position });
}

/** Opens the Hand in dialog, and fills in what it requires. */
export async function openHandIn(page) {
  await button(page, 'Hand in').click();
  await page.getByLabel('Name', { exact: true }).fill('Bo');
  await page.getByLabel('Username').fill('bo1');
}

/** Downloads the zip from the open Hand in dialog, and gives the text of each file. */
export async function downloadHandIn(page, label = 'Download zip') {
  const entries = Object.entries(unzipSync(readFileSync(await save(page, label))));
  return Object.fromEntries(entries.map(([path, bytes]) => [path, String(Buffer.from(bytes))]));
}
