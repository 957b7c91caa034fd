import { chmodSync, linkSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { encode } from 'fast-png';
import { expect, test } from 'vitest';
import { writeWhole } from '../../../src/hosts/cli/whole-file.ts';
import { dotcade, scratch } from '../../support/cli.ts';
import { replaceFs } from '../../support/replace-fs.ts';

const FILES = {
  'sprite.bin': Uint8Array.from({ length: 4096 }, (_, i) => i * 7),
  'a.asm': '.include "lib.asm"\n.data\n.asciiz "hi there"\n.space 64\n.text\nli $v0, 10\nsyscall',
  'reads.asm': '.data\nname: .asciiz "words.txt"\n.text\nla $a0, name\nli $v0, 13\nsyscall',
  'words.txt': '0000002a\n',
  'lib.asm': '# nothing yet\n',
  'rubric.ts': `import { keepsConvention, rubric } from 'dotcade';
    export default rubric({ title: 'T', checks: [{ name: 'Kept', points: 1, run: keepsConvention() }] });`,
  'grades.csv': 'Name,ID,Midterm\ns01,1,93\n',
  'extended.csv': '\ufeffStudent,Submission,Points so far,Notes,Feedback,Midterm\r\n',
  'decisions.json': readFileSync('test/stored/decisions-1.json'),
  'pom.xml': '<project/>',
  'index.html': '<title>Dotcade</title><h1>my site</h1>',
  'sprite.png': encode({ width: 1, height: 1, data: new Uint8Array(4) }),
  'cat.gif': 'GIF89a and so on',
  'notes.dotplay': 'notes',
  'best.dotplay': readFileSync('test/stored/replay-1-snake.dotplay'),
  'firmware.hex': ':03000000020006F5\n:00000001FF\n',
  'work.zip': 'PK\x03\x04\0\0\0\0',
};

const contents = (cwd) => Object.keys(FILES).map((name) => readFileSync(join(cwd, name), 'latin1'));

test.each([
  'check rubric.ts a.asm --csv grades.csv',
  'check rubric.ts a.asm --csv extended.csv',
  'check rubric.ts a.asm --gradescope decisions.json',
  'check rubric.ts a.asm --junit pom.xml',
  'export snake index.html',
  'run snake --for 1s --png sprite.png',
  'run snake --for 1s --gif cat.gif',
  'run snake --for 1s --record notes.dotplay',
  'run best.dotplay --for 1s --record best.dotplay',
  'run best.dotplay --for 1s --record linked.dotplay',
  'run snake --replay best.dotplay --for 1s --record ./best.dotplay',
  'mars a dump .text HexText a.asm a.asm',
  'mars a dump .text HexText lib.asm a.asm',
  'mars dump .text HexText words.txt reads.asm',
  'mars a dump .text HEX firmware.hex a.asm',
  'mars a dump .text Binary work.zip a.asm',
  'mars a dump .text Binary sprite.bin a.asm',
  'mars a dump .data Binary sprite.bin a.asm',
  'mars a dump 0x10010000-0x10010010 Binary sprite.bin a.asm',
])('%s is refused', (command) => {
  const cwd = scratch(FILES);
  linkSync(join(cwd, 'best.dotplay'), join(cwd, 'linked.dotplay'));
  const before = contents(cwd);
  const { status, stderr } = dotcade(command.split(' '), { cwd });
  expect([status, stderr]).toEqual([2, expect.stringContaining('would overwrite')]);
  expect(contents(cwd)).toEqual(before);
});

const DUMPS = ['AsciiText', 'Binary', 'BinaryText', 'HexText', 'HEX', 'SegmentWindow'].flatMap(
  (format) => ['.text', '.data'].map((part) => `dump ${part} ${format} ${format}${part}`),
);

test.each([
  'check rubric.ts a.asm --csv o.csv --junit o.xml --html o.html --gradescope o.json',
  'check rubric.ts a.asm --gradescope new/folder/o.zip',
  'export snake o.html',
  'run snake --for 1s --png o.png --gif o.gif --record best.dotplay',
  `mars a ${DUMPS.join(' ')} a.asm`,
])('an earlier output is replaced: %s', (command) => {
  const cwd = scratch(FILES);
  for (const _ of [1, 2]) {
    const { status, stderr } = dotcade(command.split(' '), { cwd });
    expect(status, stderr).toBe(0);
  }
});

test('a write that fails leaves the old file, and nothing else', () => {
  const cwd = scratch({ 'o.csv': 'old' });
  function* pieces() {
    yield 'new';
    throw new Error('full');
  }
  expect(() => writeWhole(join(cwd, 'o.csv'), pieces())).toThrow('full');
  expect([readdirSync(cwd), readFileSync(join(cwd, 'o.csv'), 'utf8')]).toEqual([['o.csv'], 'old']);
});

test.skipIf(process.platform === 'win32')('a link and a private mode outlive a write', () => {
  const cwd = scratch();
  symlinkSync('real.csv', join(cwd, 'link.csv'));
  writeWhole(join(cwd, 'link.csv'), ['old']);
  chmodSync(join(cwd, 'real.csv'), 0o600);
  writeWhole(join(cwd, 'link.csv'), ['new']);
  expect(readFileSync(join(cwd, 'real.csv'), 'utf8')).toBe('new');
  expect(statSync(join(cwd, 'real.csv')).mode & 0o777).toBe(0o600);
});

test('a rename that a virus scanner refuses for a moment is tried again', () => {
  const file = join(scratch({ 'saved.json': 'old' }), 'saved.json');
  const refuse = () => {
    throw Object.assign(new Error('in use'), { code: 'EPERM' });
  };
  const rename = replaceFs('renameSync', (real) => real);
  rename.mockImplementationOnce(refuse).mockImplementationOnce(refuse);
  writeWhole(file, ['new']);
  expect([rename.mock.calls.length, readFileSync(file, 'utf8')]).toEqual([3, 'new']);
});
