import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';
import { onTestFinished } from 'vitest';
import { scratch } from './cli.ts';

/** Drops real files and folders, as from a file manager. */
export function drop(page, ...files) {
  return dropAt(page, { x: 300, y: 60 }, ...files);
}

export async function dropAt(page, point, ...files) {
  await page.waitForSelector('main');
  const devtools = await page.context().newCDPSession(page);
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop']) {
    await devtools.send('Input.dispatchDragEvent', { type, ...point, data });
  }
}

/** A plain file server, with the app in a folder as GitHub Pages has it. */
export async function staticCopy() {
  const server = createServer(sirv('dist')).listen(0, '127.0.0.1');
  onTestFinished(() => server.close().closeAllConnections());
  await once(server, 'listening');
  return `http://127.0.0.1:${server.address().port}/web/`;
}

export async function save(page, button) {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: button }).press('Enter'),
  ]);
  const file = join(scratch(), download.suggestedFilename());
  await download.saveAs(file);
  return file;
}
