/** How the page follows the files of the program that was named on the command line. */

import { statSync } from 'node:fs';
import type { ServerResponse } from 'node:http';
import { homedir, tmpdir } from 'node:os';
import { basename, dirname, join, relative } from 'node:path';
import { toByteString } from '../../core/byte-string.ts';
import { formatDiagnostic, quote } from '../../core/diagnostic.ts';
import type { Folder } from '../../core/files.ts';
import { withoutTopFolder, zippedFiles } from '../../load/zip.ts';
import { type DiskFiles, HEARTBEAT_MS } from '../page-host.ts';
import { MAX_PROJECT_BYTES } from '../storage/projects.ts';
import { type DiskFolder, readOrRefuse } from './disk.ts';
import { HttpError, type Route, sendJson } from './server.ts';
import type { WatchedTarget } from './watched-target.ts';

/** General folders such as Downloads, which are never taken for one program's own. */
const GENERAL_FOLDER = /^(Desktop|Documents|Downloads|OneDrive.*|Dropbox)$/i;
/** The folder of a named file that has more files than this is not taken for that file's own. */
const MAX_NEIGHBOURS = 200;

export function targetRoutes(target: WatchedTarget | null): [string, Route][] {
  return [
    ['GET /changes', (_, response) => sendChanges(response, target)],
    ['GET /files', async (_, response) => sendJson(response, await readDisk(target))],
  ];
}

/** Sends an event at once, in case the page has missed a change, and then one for each. */
function sendChanges(response: ServerResponse, target: WatchedTarget | null): void {
  const send = (): boolean => response.write('data: changed\n\n');
  response.writeHead(200, { 'Content-Type': 'text/event-stream' });
  send();
  const heartbeat = setInterval(() => response.write('data: alive\n\n'), HEARTBEAT_MS);
  response.once('close', () => clearInterval(heartbeat));
  if (target) response.once('close', target.onChange(send));
}

/** Reads every file afresh, so a hand-in never depends on a change having been noticed. */
async function readDisk(watched: WatchedTarget | null): Promise<DiskFiles> {
  if (!watched?.forPage.watched)
    throw new HttpError(404, 'The command was started on another program.');
  await watched.refresh();
  const { name, source, failure } = watched.forPage;
  if (failure) throw new HttpError(409, formatDiagnostic(failure[0]));
  const needed = 'files' in source ? Object.keys(source.files) : [];
  const disk = watched.target.disk?.afresh();
  const { read, kept, omitted } = disk ? fromFolder(disk, name, needed) : fromZip(name, needed);
  const files = [...needed, ...kept].sort().map((path): [string, string] => {
    const bytes = read(path);
    if (!bytes) throw new HttpError(409, `${path} has just been moved or deleted.`);
    return [path, toByteString(bytes)];
  });
  return { name, files, omitted };
}

interface Selection {
  readonly kept: readonly string[];
  readonly omitted?: string;
}

/** How to read the target's files, and which to take besides those that the program needs. */
type Contents = Selection & Pick<Folder, 'read'>;

function fromFolder(disk: DiskFolder, name: string, needed: readonly string[]): Contents {
  const isFolderTarget = statSync(name).isDirectory();
  const others = disk.paths().filter((path) => !needed.includes(path));
  const { read } = disk;
  if (!isFolderTarget && !isProgramsOwn(disk)) return { read, ...onlyReadmes(disk, others) };
  const sizes = others.flatMap((path) => {
    const stats = statSync(join(disk.root, path));
    return stats.isFile() ? [{ path, size: stats.size }] : [];
  });
  return { read, ...thoseThatFit(sizes) };
}

function fromZip(name: string, needed: readonly string[]): Contents {
  const files = withoutTopFolder(zippedFiles(readOrRefuse(name, name), basename(name)));
  const others = [...files].filter(([path]) => !needed.includes(path));
  const sizes = others.map(([path, { size }]) => ({ path, size }));
  return { read: (path) => files.get(path)?.read(), ...thoseThatFit(sizes) };
}

function isProgramsOwn(disk: DiskFolder): boolean {
  const { root } = disk;
  const isGeneral =
    GENERAL_FOLDER.test(basename(root)) ||
    [homedir(), tmpdir(), dirname(root)].some((folder) => relative(folder, root) === '');
  return !isGeneral && disk.paths().length <= MAX_NEIGHBOURS;
}

function onlyReadmes({ root }: DiskFolder, paths: readonly string[]): Selection {
  const kept = paths.filter((path) => /^readme(\.\w+)?$/i.test(path));
  const omitted = `The other files in ${quote(basename(root))} are left out. To hand them in, give the program a folder of its own.`;
  return { kept, omitted: kept.length < paths.length ? omitted : undefined };
}

/** The smallest first, so that one video does not crowd out the rest. */
function thoseThatFit(files: readonly { path: string; size: number }[]): Selection {
  const [kept, tooLarge]: string[][] = [[], []];
  let room = MAX_PROJECT_BYTES;
  for (const { path, size } of files.toSorted((a, b) => a.size - b.size)) {
    const fits = size <= room;
    (fits ? kept : tooLarge).push(path);
    if (fits) room -= size;
  }
  const omitted = `Left out, to stay within ${MAX_PROJECT_BYTES >> 20} MB: ${tooLarge.join(', ')}.`;
  return { kept, omitted: tooLarge.length > 0 ? omitted : undefined };
}
