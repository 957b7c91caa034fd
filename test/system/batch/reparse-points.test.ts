import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { namedEntry } from '../../../src/hosts/cli/check/entry.ts';
import { DiskFolder } from '../../../src/hosts/cli/disk.ts';
import { scratch } from '../../support/cli.ts';
import { replaceFs } from '../../support/replace-fs.ts';

const asLink = ({ name }) => ({
  name,
  isFile: () => false,
  isDirectory: () => false,
  isSymbolicLink: () => true,
});

test("OneDrive's files and folders are not taken for links, and real links still are", () => {
  const root = scratch({ 'ann.asm': '', 'bob/src/a.asm': '' });
  symlinkSync(join(root, 'bob'), join(root, 'link'), 'junction');
  // In a OneDrive folder on Windows, a listing calls every entry a link.
  const listing = replaceFs('readdirSync', (real) => (path, options) => {
    const entries = real(path, options);
    return options?.withFileTypes ? entries.map(asLink) : entries;
  });
  expect(
    namedEntry(root)
      .list()
      .map(({ type }) => type),
  ).toEqual(['file', 'folder', 'other']);
  expect(new DiskFolder(join(root, 'bob'), true).paths()).toEqual(['src/a.asm']);
  expect(listing).toHaveBeenCalled();
});
