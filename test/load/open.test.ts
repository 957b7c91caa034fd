import fc from 'fast-check';
import { zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { LoadError, UsageError } from '../../src/core/diagnostic.ts';
import { folderOf } from '../../src/core/files.ts';
import { valuesOf } from '../../src/core/settings.ts';
import { load, loadFolder } from '../../src/load/index.ts';
import { LIMITS } from '../../src/load/limits.ts';
import { openFiles, openFolder } from '../../src/load/open.ts';
import { openZip } from '../../src/load/zip.ts';
import { filesOf } from '../support/mips.ts';
import { play } from '../support/play.ts';

const says = (number) => `main: li $a0, ${number}\nli $v0, 1\nsyscall\n`;
const zip = (texts) => zipSync(Object.fromEntries(filesOf(texts)), { level: 1 });
const openZipped = (bytes) => openFiles(new Map([['hand in.ZIP', bytes]]));
const output = ({ program, choices }) => play(program, { set: choices }).wait(1).machine.output;

/** Replaces ASCII in a zip with as many other bytes. */
function patched(bytes, from, to) {
  const text = Buffer.from(bytes).toString('latin1');
  return Buffer.from(text.replaceAll(from, to), 'latin1');
}

describe('a zip', () => {
  test('loses its top folders, litter and paths that climb out', async () => {
    const bytes = zip({
      'me/p2/': '',
      'me/p2/my gäme.asm': `.include "lib/a.asm"\n${says('N')}`,
      'me\\p2\\lib\\a.asm': '.eqv N 4',
      'me/p2/.git/main.asm': says(0),
      '__MACOSX/me/p2/._my gäme.asm': '\0',
      '.DS_Store': '',
      '../main.asm': says(0),
    });
    expect(openZip(bytes, 'a.zip').paths()).toEqual(['my gäme.asm', 'lib/a.asm']);
    expect(output(await openZipped(bytes))).toBe('4');
  });

  test('keeps apart names in a legacy encoding', () => {
    const bytes = zip({ 'QQ1.asm': says(1), 'QQ2.asm': says(2) });
    const folder = openZip(
      patched(patched(bytes, 'QQ1', '\xb5\xf9\xfe'), 'QQ2', '\xb6\xf8\xfd'),
      'a',
    );
    const texts = folder.paths().map((path) => Buffer.from(folder.read(path)).toString());
    expect(texts).toEqual([says(1), says(2)]);
  });

  test('is refused for a huge file only if that is read', { tags: ['slow'] }, async () => {
    const huge = new Uint8Array(LIMITS.fileBytes + 1);
    expect(output(await openZipped(zip({ 'a.asm': says(1), 'film.mp4': huge })))).toBe('1');
    const bomb = await openZipped(zip({ 'a.asm': huge }));
    expect(() => output(bomb)).toThrow(/a\.asm.*larger than 16 MB/);
  });

  test('is refused when its files are too much in all, or too many', { tags: ['slow'] }, () => {
    const full = new Uint8Array(LIMITS.fileBytes);
    const folder = openZip(zip({ a: full, b: full, c: full, d: full, e: 'x' }), 'a.zip');
    expect(() => folder.paths().map(folder.read)).toThrow(/64 MB in all/);
    const many = Array.from({ length: LIMITS.entries + 1 }, (_, i) => [i, '']);
    expect(() => openZip(zip(Object.fromEntries(many)), 'a.zip')).toThrow(/more than 10,000/);
  });

  test('that is cut short or damaged gives a LoadError and nothing else', () => {
    const bytes = zip({ 'a.asm': says(1).repeat(9), 'b/c.txt': 'text' });
    expect(() => openZip(bytes.slice(0, -30), 'a.zip')).toThrow(/a\.zip.*cut short/);
    const damage = fc.property(fc.nat(bytes.length - 1), fc.nat(255), (at, value) => {
      try {
        const folder = openZip(bytes.with(at, value), 'a.zip');
        folder.paths().forEach(folder.read);
      } catch (error) {
        expect(error).toBeInstanceOf(LoadError);
      }
    });
    fc.assert(damage, { seed: 1, numRuns: 500 });
  });
});

describe('dropped files', () => {
  test('may be one file or a folder, and their source loads as the same program', async () => {
    for (const texts of [{ 'A.S': says(3) }, { 'top/a.asm': says(3), 'top/photo.jpg': '' }]) {
      const source = (await openFiles(filesOf(texts))).source();
      expect(source.files.size).toBe(1);
      expect(output({ program: await load(structuredClone(source)) })).toBe('3');
    }
  });

  test('are MIPS though a memory dump among them is named like firmware', async () => {
    const opened = await openFiles(filesOf({ 'a.asm': says(3), 'text.hex': '24040003\n' }));
    expect(output(opened)).toBe('3');
  });

  test('with no program say what one is called', async () => {
    await expect(openFiles(filesOf({ 'a.pdf': '' }))).rejects.toThrow(/not a program.*\.asm/s);
    await expect(openZipped(zip({}))).rejects.toThrow(/no program among/);
  });
});

describe('dotcade.json', () => {
  const folder = (json, path = 'dotcade.json') =>
    folderOf(filesOf({ 'p/main.asm': says(1), 'p/b.asm': says(2), [path]: json }));
  const values = async (...given) => {
    const { program, choices } = await openFolder(...given);
    return valuesOf(program.settings(choices));
  };

  test("gives settings, under the user's own", async () => {
    const json = '\ufeff{ "Clock": "fast", "display": "text" }\r\n';
    expect(await values(folder(json), undefined, { clock: '5000' })).toMatchObject({
      clock: 5000,
      display: 'text',
    });
  });

  test('may lie beside the entry, and name another', async () => {
    const beside = folder('{ "entry": "b.asm", "clock": 5000 }', 'p/dotcade.json');
    expect(output(await openFolder(beside, undefined))).toBe('2');
    expect((await values(beside, 'p/b.asm')).clock).toBe(5000);
    expect((await values(beside, 'p/main.asm')).clock).not.toBe(5000);
  });

  test.each([
    ['{ "clock": 1, }', /not valid JSON/],
    ['[]', /not an object/],
    ['{ "clock": [1] }', /value of "clock"/],
    ['{ "speed": 1 }', /no setting "speed"/],
    ['{ "display": "lcd" }', /display cannot be "lcd"/],
  ])('names itself and the cause for %s', async (json, message) => {
    await expect(openFolder(folder(json), undefined)).rejects.toMatchObject({
      diagnostics: [{ file: 'dotcade.json', message: expect.stringMatching(message) }],
    });
  });

  test("is not blamed for the user's slip", async () => {
    await expect(openFolder(folder('{}'), undefined, { speed: 1 })).rejects.toThrow(UsageError);
  });

  test('is not read by loadFolder', async () => {
    expect(output({ program: await loadFolder(folder('{ "entry": "p/b.asm" }')) })).toBe('1');
  });
});
