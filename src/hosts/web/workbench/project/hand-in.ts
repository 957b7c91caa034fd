/** The zip that a student hands in. Their details live in the project's own README.txt. */
import { zipSync } from 'fflate';
import { type Files, isReadme } from '../../../projects.ts';
import { bytesOf } from './files.ts';
import { decodeFile, utf8 } from './text.ts';

export interface Details {
  readonly name: string;
  readonly username: string;
  readonly notes: string;
}

const HEAD = /^Name:[ \t]*(.*)\nUsername:[ \t]*(.*)\n*/i;

/** A README.txt that was written some other way is all notes. */
export function detailsIn(files: Files): Details {
  const text = decodeFile(files.find(([path]) => isReadme(path))?.[1] ?? '')?.text ?? '';
  const [head, name, username] = HEAD.exec(text) ?? ['', '', ''];
  return { name, username, notes: text.slice(head.length).trimEnd() };
}

export function readmeOf(files: Files, { name, username, notes }: Details): Files[number] {
  const [path, bytes] = files.find(([each]) => isReadme(each)) ?? ['README.txt', ''];
  const text = `${`Name: ${name.trim()}\nUsername: ${username.trim()}\n\n${notes}`.trimEnd()}\n`;
  return [path, (decodeFile(bytes)?.encode ?? utf8)(text)];
}

export function zipName(username: string, chosen = ''): string {
  const name = chosen.trim() || `${username.trim() || 'USERNAME'}-project2`;
  return /\.zip$/i.test(name) ? name : `${name}.zip`;
}

export function zipOf(files: Files): Uint8Array {
  return zipSync(Object.fromEntries(bytesOf(files)));
}
