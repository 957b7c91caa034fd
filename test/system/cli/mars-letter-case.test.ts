import { basename, dirname, join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { ReadableFiles } from '../../../src/hosts/cli/mars/readable-files.ts';
import { scratch } from '../../support/cli.ts';

// As on Windows and macOS, a file answers to its name in any letter case.
vi.mock('node:fs', async (importOriginal) => {
  const fs = await importOriginal();
  const lowered =
    (call) =>
    (path, ...rest) =>
      call(
        /\.asm$/i.test(path) ? join(dirname(path), basename(path).toLowerCase()) : path,
        ...rest,
      );
  const names = ['existsSync', 'statSync', 'readFileSync'];
  return { ...fs, ...Object.fromEntries(names.map((name) => [name, lowered(fs[name])])) };
});

test('mars p assembles a file once, in whatever case its name is typed', () => {
  const folder = scratch({ 'main.asm': 'nop', 'other.asm': 'nop' });
  const sources = new ReadableFiles(
    [join(folder, 'Main.asm'), join(folder, 'OTHER.asm')],
    [],
  ).sources(true);
  expect(sources.map((path) => basename(path))).toEqual(['main.asm', 'other.asm']);
});
