import { basename, dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ReadableFiles } from '../../../src/hosts/cli/mars/readable-files.ts';
import { scratch } from '../../support/cli.ts';
import { replaceFs } from '../../support/replace-fs.ts';

test('mars p assembles a file once, in whatever case its name is typed', () => {
  const folder = scratch({ 'main.asm': 'nop', 'other.asm': 'nop' });
  // As on Windows and macOS, a file answers to its name in any letter case.
  const lowered = (path) =>
    /\.asm$/i.test(path) ? join(dirname(path), basename(path).toLowerCase()) : path;
  for (const name of ['existsSync', 'statSync', 'readFileSync']) {
    replaceFs(
      name,
      (real) =>
        (path, ...rest) =>
          real(lowered(path), ...rest),
    );
  }
  const sources = new ReadableFiles(
    [join(folder, 'Main.asm'), join(folder, 'OTHER.asm')],
    [],
  ).sources(true);
  expect(sources.map((path) => basename(path))).toEqual(['main.asm', 'other.asm']);
});
