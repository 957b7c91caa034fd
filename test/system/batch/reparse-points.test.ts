import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { namedEntry } from '../../../src/hosts/cli/check/entry.ts';
import { DiskFolder } from '../../../src/hosts/cli/disk.ts';
import { scratch } from '../../support/cli.ts';

// In a OneDrive folder on Windows, a listing calls every entry a link.
vi.mock('node:fs', async (original) => {
  const fs = await original();
  const asLink = ({ name }) => ({
    name,
    isFile: () => false,
    isDirectory: () => false,
    isSymbolicLink: () => true,
  });
  const readdirSync = (path, options) => {
    const entries = fs.readdirSync(path, options);
    return options?.withFileTypes ? entries.map(asLink) : entries;
  };
  return { ...fs, readdirSync };
});

test("OneDrive's files and folders are not taken for links, and real links still are", () => {
  const root = scratch({ 'ann.asm': '', 'bob/src/a.asm': '' });
  symlinkSync(join(root, 'bob'), join(root, 'link'), 'junction');
  expect(
    namedEntry(root)
      .list()
      .map(({ type }) => type),
  ).toEqual(['file', 'folder', 'other']);
  expect(new DiskFolder(join(root, 'bob'), true).paths()).toEqual(['src/a.asm']);
});
