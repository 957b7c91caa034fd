import { existsSync, symlinkSync } from 'node:fs';
import { join, sep } from 'node:path';
import { expect, test } from 'vitest';
import { expandWildcards } from '../../../src/hosts/cli/wildcards.ts';
import { dotcade, scratch } from '../../support/cli.ts';
import { BAD, course, GOOD, zip } from '../batch/support.ts';
import { describeInPty, playInPty } from '../terminal/pty.ts';

const env = { NODE_OPTIONS: `--import ${new URL('windows-console.mjs', import.meta.url)}` };

describeInPty("in a Windows console's code page", () => {
  test('a game is drawn in blocks', async () => {
    const pty = await playInPty(['centipede'], { columns: 120, rows: 45, env });
    await pty.sees(/[▀▄█]/);
    expect(pty.text()).not.toContain('???');
    await pty.quit();
  });

  test('dotcade mars prints accents', async () => {
    const files = { 'a.asm': 'li $a0, 0xe9\nli $v0, 11\nsyscall' };
    const ready = 'status 0';
    const pty = await playInPty(['nc', 'a.asm'], { command: 'mars', files, env, ready });
    expect(pty.text()).toContain('é');
  });
});

test('wildcards that the shell has left alone are expanded', () => {
  const { verdicts, check } = course({
    'class (1)/ann.zip': zip({ 'a.asm': GOOD }),
    'class (1)/bob [late].ZIP': zip({ 'a.asm': BAD }),
    'class (1)/notes.txt': '',
  });
  const expected = ['ann.zip', 'bob [late].ZIP'];
  expect(Object.keys(verdicts('class (1)/*.zip'))).toEqual(expected);
  expect(Object.keys(verdicts('class (?)/?*.z?p'))).toEqual(expected);
  expect(check('class (1)/*.rar').stderr).toContain('There is no file or folder "class (1)/*.rar"');
});

test.each(['game', 'mips', '8051', 'pi', 'lab', 'rubric'])(
  'the commands that follow "new %s" paste into any shell',
  (kind) => {
    const { stderr } = dotcade(['new', kind, 'my work'], { cwd: scratch() });
    const commands = stderr.match(/(?<=^ {2}).*/gm);
    expect(commands.join('\n')).toContain('"my work');
    for (const command of commands) expect(command).toMatch(/^\w+( ([\w./-]+|"[\w ./]+"))+$/);
  },
);

test.each([
  ['mars', './mars'],
  ['Snake', './Snake'],
  [`my work${sep}`, '"my work"'],
])('a starter in the folder %s is played as %s', (folder, typed) => {
  const { stderr } = dotcade(['new', 'mips', folder], { cwd: scratch() });
  expect(stderr).toContain(`  dotcade ${typed}\n`);
});

test('a wildcard is expanded from the folder that it names, on whatever drive', () => {
  const root = scratch({ '(1) [a]/ann/a.asm': '', '(1) [a]/bob/b.asm': '' });
  const inClass = (...names) => join(root, '(1) [a]', ...names);
  expect(expandWildcards(inClass('*'))).toEqual([inClass('ann'), inClass('bob')]);
  expect(expandWildcards(inClass('b*', '?.asm'))).toEqual([inClass('bob', 'b.asm')]);
});

// The link stands in for such a disk, where the real path of `class` is likewise `Class`.
test.runIf(process.platform === 'linux')(
  'on a disk that ignores case, a report in the class is not graded the next time',
  () => {
    const { cwd, check, verdicts } = course({ 'Class/ann.asm': GOOD, 'Class/bob.asm': BAD });
    symlinkSync('Class', join(cwd, 'class'));
    const report = ['--gradescope', 'Class/results.zip'];
    check('class', ...report);
    expect(existsSync(join(cwd, 'Class/results.zip'))).toBe(true);
    expect(Object.keys(verdicts('class', ...report))).toHaveLength(2);
  },
);
