import { resolve } from 'node:path';
import { expect, test } from 'vitest';
import { dotcade, scratch } from '../../support/cli.ts';
import { BAD, course, GOOD, zip } from '../batch/support.ts';
import { describeInPty, playInPty } from '../terminal/pty.ts';

const env = { NODE_OPTIONS: `--import ${resolve('test/system/platforms/windows-console.mjs')}` };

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
