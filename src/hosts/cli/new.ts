import { lstatSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { oneOf, quote, UsageError } from '../../core/diagnostic.ts';
import { forShell } from '../../core/shell.ts';
import { BUILT_INS } from '../../load/built-ins.ts';
import { say } from './exit.ts';
import { STARTERS } from './starters.ts';

/** The build puts every part of the command one folder below the package's top. */
const PACKAGE = fileURLToPath(new URL('..', import.meta.url));

/** Files that a starter shares with an example. */
const BORROWED: Readonly<Record<string, { example: string; paths: readonly string[] }>> = {
  8051: { example: 'snake-8051', paths: ['board.h', 'keys.h', 'lcd.h'] },
  pi: {
    example: 'snesk-pi',
    paths: [
      ...['config.txt', 'link.ld', 'drivers/boot.S', 'drivers/memory.c'],
      ...['board', 'framebuffer', 'gpio', 'mailbox', 'pad', 'timer'].flatMap((driver) => [
        `drivers/${driver}.c`,
        `drivers/${driver}.h`,
      ]),
    ],
  },
};

/** Writes a starter's files, or none if any of them is there already. `commands` are Dotcade's own. */
export function writeStarter(wanted: string, folder: string, commands: readonly string[]): void {
  const kind = wanted.toLowerCase();
  const starter = STARTERS.get(kind);
  if (!starter) {
    const kinds = oneOf([...STARTERS.keys()]);
    throw new UsageError(`There is no starter ${quote(wanted)}. Use ${kinds}.`);
  }
  if (statSync(folder, { throwIfNoEntry: false })?.isDirectory() === false) {
    throw new UsageError(`${folder} is a file. Name a folder.`);
  }
  const files = readStarter(join(PACKAGE, 'starters', kind));
  const borrowed = BORROWED[kind];
  for (const path of borrowed?.paths ?? []) {
    files.set(path, readFileSync(join(PACKAGE, 'examples', borrowed.example, path), 'utf8'));
  }
  const taken = [...files.keys()].find((path) =>
    lstatSync(join(folder, path), { throwIfNoEntry: false }),
  );
  if (taken !== undefined) {
    throw new UsageError(
      `${join(folder, taken)} exists, so nothing was written. Name a new folder.`,
    );
  }

  // Every shell takes forward slashes, and on Windows a last backslash would escape the quote.
  const typed = folder.replaceAll(sep, '/').replace(/(?<=.)\/+$/, '');
  // A bare name such as snake or mars would mean the built-in game or the command.
  const isTaken = BUILT_INS.has(typed.toLowerCase()) || commands.includes(typed);
  const fill = (text: string): string =>
    text
      .replace(/\{\{folder\}\}([\w./]*)/g, (_, inside) =>
        forShell(`${isTaken ? './' : ''}${typed}${inside}`),
      )
      .replaceAll('"{{dotcade}}"', () => JSON.stringify(`file:${resolve(PACKAGE)}`));
  for (const [path, text] of files) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), fill(text), { flag: 'wx' });
  }
  const names = new Set([...files.keys()].map((path) => path.replace(/[\\/].*/, '/')));
  say(`Wrote ${[...names].join(', ')} in ${folder}. ${starter.intro}:\n`);
  for (const command of starter.commands) say(`  ${fill(command)}`);
}

function readStarter(root: string): Map<string, string> {
  const paths = readdirSync(root, { recursive: true, encoding: 'utf8' }).sort();
  return new Map(
    paths
      .filter((path) => statSync(join(root, path)).isFile())
      // npm leaves .gitignore and .npmrc out of a package.
      .map((path) => [path.replace(/^_/, '.'), readFileSync(join(root, path), 'utf8')]),
  );
}
