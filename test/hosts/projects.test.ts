import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { offerProject, parseProject } from '../../src/hosts/storage/projects.ts';
import { detailsIn, readmeOf } from '../../src/hosts/web/workbench/project/hand-in.ts';
import { decodeFile } from '../../src/hosts/web/workbench/project/text.ts';

const SAMPLE = JSON.parse(readFileSync('test/stored/project-1.json', 'utf8'));
const after = (edits) => ({ ...SAMPLE, edits });

function storeOf(text) {
  const store = { text, aside: [] };
  return Object.assign(store, {
    read: () => store.text,
    write: (changed) => Object.assign(store, { text: changed }),
    setAside: (damaged) => store.aside.push(damaged),
  });
}

test('only a copy with every stored change replaces what is stored', () => {
  const stored = after({ a: 2, b: 1 });
  const store = storeOf(JSON.stringify(stored));
  for (const edits of [{ a: 1, b: 1 }, { a: 9 }, { a: 1, b: 1, c: 5 }]) {
    expect(offerProject(store, after(edits))).toEqual(stored);
  }
  expect(offerProject(store, after({ a: 2, b: 1, c: 1 }))).toBeNull();
  expect(JSON.parse(store.text).edits).toEqual({ a: 2, b: 1, c: 1 });
});

test('a damaged copy is set aside, and a newer one is never written over', () => {
  const damaged = storeOf('{"ver');
  offerProject(damaged, SAMPLE);
  expect([damaged.aside, JSON.parse(damaged.text)]).toEqual([['{"ver'], SAMPLE]);
  const newer = storeOf('{"version":2}');
  expect(() => offerProject(newer, SAMPLE)).toThrow('newer Dotcade');
  expect(newer.text).toBe('{"version":2}');
});

test('an id or a path that climbs out is refused', () => {
  for (const change of [{ id: '../saved' }, { files: [['../a.asm', '']] }]) {
    expect(parseProject(JSON.stringify({ ...SAMPLE, ...change }))).toBe('damaged');
  }
});

test('an edit leaves every other byte of a file as it was, whatever its encoding', () => {
  const byte = fc.integer({ min: 14, max: 253 }).map((code) => String.fromCharCode(code));
  const inUtf8 = fc
    .string({ unit: 'grapheme' })
    .map((text) => Buffer.from(text).toString('latin1'));
  const lines = fc.oneof(fc.array(fc.string({ unit: byte })), fc.array(inUtf8));
  const styles = [fc.constantFrom('\n', '\r\n', '\r'), fc.constantFrom('', '\xef\xbb\xbf')];
  fc.assert(
    fc.property(lines, ...styles, (lines, end, mark) => {
      const bytes = mark + ['#', ...lines, ''].join(end);
      const { text, encode } = decodeFile(bytes);
      expect(encode(`${text}nop\n`)).toBe(`${bytes}nop${end}`);
    }),
    { seed: 1 },
  );
});

test('UTF-16 is read, and what is not text is not', () => {
  expect(decodeFile(Buffer.from('\ufeffé\r\n', 'utf16le').toString('latin1')).text).toBe('é\n');
  expect(decodeFile('\x89PNG\0')).toBeNull();
});

test("a README of the student's own writing goes on below their details", () => {
  const files = [['readme.txt', 'Keys: WASD\r\n']];
  const details = { ...detailsIn(files), name: 'A B', username: 'ab1' };
  const readme = readmeOf(files, details);
  expect(readme).toEqual(['readme.txt', 'Name: A B\r\nUsername: ab1\r\n\r\nKeys: WASD\r\n']);
  expect(detailsIn([readme])).toEqual(details);
});
