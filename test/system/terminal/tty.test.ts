import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dotcade } from '../../support/cli.ts';
import { CSI, describeInPty, ENTER, playInPty } from './pty.ts';

test('without a terminal, play says so in one line', () => {
  expect(dotcade(['play', 'snake'])).toMatchObject({
    status: 2,
    stdout: '',
    stderr: 'dotcade: play needs a terminal. In a script or a pipe, use dotcade run.\n',
  });
});

describeInPty('the terminal', () => {
  test.each([
    [['nothing.asm'], 'no such file', 3],
    [['snake', '--set', 'level=0'], 'level cannot be', 2],
    [['snake', '--record', 'no/run.dotplay'], 'cannot write', 2],
  ])('is not touched for %j', async (args, words, status) => {
    const pty = await playInPty(args, { ready: `status ${status}, mode restored` });
    expect(pty.text()).toContain(words);
    expect(pty.raw).not.toContain(`${CSI}?1049h`);
  });

  test.each([
    ['SIGINT', 130],
    ['SIGTERM', 143],
    ['SIGHUP', 129],
  ])('is restored on %s, and the run is recorded', async (signal, status) => {
    const pty = await playInPty(['snake', '--record', 'run.dotplay']);
    pty.signal(signal);
    await pty.isRestored(status);
    expect(existsSync(join(pty.folder, 'run.dotplay'))).toBe(true);
  });

  test('is restored on a crash, which is then explained', async () => {
    const pty = await playInPty(['snake'], { kitty: true });
    pty.signal('SIGUSR2');
    await pty.isRestored(1);
    expect(pty.text()).toContain('dotcade: a crash on request');
    expect(pty.raw).toContain(`${CSI}<u`);
  });

  test('is restored on Ctrl+Z, and drawn again at its new size on resuming', async () => {
    const pty = await playInPty(['snake']);
    await pty.pass(300, ENTER);
    pty.send('\x1a');
    await pty.isRestored(148);
    pty.resize(70, 22);
    pty.send('fg\n');
    await pty.sees(/PTS.*Paused\..*Quit/s);
    expect(pty.lines()[20]).toMatch(/^ Snake .*Best 0$/);
    await pty.quit();
  });

  test("has kitty's flags only inside the alternate screen, and no release leaks", async () => {
    const pty = await playInPty(['snake'], { kitty: true });
    // The keys come up just as the terminal reads the pop.
    pty.terminal.parser.registerCsiHandler({ prefix: '<', final: 'u' }, () => {
      pty.send(`${CSI}99;69:3u${CSI}57442;1:3u`);
      return true;
    });
    pty.send(`${CSI}99;69u`);
    await pty.isRestored(0);
    const order = ['?1049h', '>11u', '<u', '?1049l'].map((each) => pty.raw.indexOf(CSI + each));
    expect(order).toEqual(order.toSorted((a, b) => a - b));
    pty.send('next\n');
    await pty.sees('got <next>');
  });

  test('without the kitty protocol is sent none of it, and only changed cells', async () => {
    const pty = await playInPty(['snake', '--seed', '1']);
    await pty.pass(300, ENTER);
    await pty.sees('()');
    const [length, before] = [pty.raw.length, pty.text()];
    await pty.pass(200);
    await pty.eventually(() => expect(pty.text()).not.toBe(before));
    expect(pty.raw.length - length).toBeLessThan(200);
    await pty.quit();
    expect(pty.raw).not.toMatch(/\[[<>=][\d;]*u/);
  });

  test('stops a program that never rests on Ctrl+C', async () => {
    const files = { 'a.asm': `main: li $a0, 'x'\nli $v0, 11\nsyscall\nj main` };
    const pty = await playInPty(['a.asm'], { files, realTime: true });
    await pty.sees('xxxx');
    await pty.quit();
  });

  test.each([
    ['true colour', {}, /38;2;/, /;5;/],
    ['256 colours', { COLORTERM: '', TERM: 'xterm-256color' }, /38;5;/, /38;2;/],
    ['16 colours', { COLORTERM: '' }, /;3[1-7];40m/, /[34]8;[25];/],
    ['NO_COLOR', { NO_COLOR: '1' }, /█/, /;([34]\d|9\d|10\d)[;m]/],
  ])('with %s gets just that', async (_, env, wanted, unwanted) => {
    const { raw } = await playInPty(['snesk'], { env });
    expect(raw).toMatch(wanted);
    expect(raw).not.toMatch(unwanted);
  });
});
