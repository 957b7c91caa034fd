import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { CLI, dotcade, scratch, serve } from '../../../support/cli.ts';
import { describeInBrowser, eventually, visit } from '../../../support/page.ts';
import { BACKSPACE, describeInPty, playInPty } from '../../terminal/pty.ts';
import { build, noCompiler, padProgram, programOf } from './support.ts';

/** It prints a red prompt and tries to set the window's title, and then echoes in capitals. */
const shell = () =>
  build(String.raw`void main() {
    for (char *s = "\e]0;title\a\e[31m<b>\e[0m "; *s; s++) put(*s);
    for (;;) {
      while (REG(0x201018) & 0x10) {}
      char c = REG(0x201000);
      put(c == '\b' ? c : c - 32);
    }
  }`);

describe.skipIf(noCompiler)('the serial console', () => {
  test('takes standard input, which a replay then holds', () => {
    const cwd = scratch(shell());
    const args = ['run', 'kernel8.img', '--for', '0.2s', '--record', 'a.dotplay'];
    expect(dotcade(args, { cwd, input: 'pi' }).stdout).toContain('PI');
    expect(dotcade(['run', 'a.dotplay'], { cwd, input: 'no' }).stdout).toMatch(/PI$/);
    expect(dotcade(args, { cwd, input: 'a'.repeat(70_000) }).stderr).toContain('rest is dropped');
  });

  test('gives lines one by one where they would be drained, and says if any are left', () => {
    const cwd = scratch(
      build(`void main() {
        for (int i = 0; i < 2; i++) {
          while (!(REG(0x201018) & 0x10)) REG(0x201000);
          for (char c = '>'; c > 13; c = REG(0x201000)) for (put(c); REG(0x201018) & 0x10;) {}
        }
        for (;;) {}
      }`),
    );
    const args = ['run', 'kernel8.img', '--record', 'a.dotplay'];
    const { stdout, stderr } = dotcade(args, { cwd, input: 'a\nb\nc\n' });
    expect(stdout).toBe('>a>b');
    expect(stderr).toContain('not read all of its standard input');
    expect(dotcade(['run', 'a.dotplay'], { cwd }).stdout).toBe('>a>b');
    expect(dotcade(args, { cwd, input: 'a\nb\n' }).stderr).not.toContain('standard input');
  });

  const start = (files, ...more) =>
    spawn(process.execPath, [CLI, 'run', 'kernel8.img', '--for', '0.2s', ...more], {
      cwd: scratch(files),
    });

  test('waits for a pipe that is silent at first, and says so', async () => {
    const child = start(shell());
    expect(String(await once(child.stderr, 'data'))).toMatch(
      /waiting for standard input.*--no-stdin/,
    );
    child.stdin.end('pi');
    expect(await text(child.stdout)).toMatch(/PI$/);
  });

  test('leaves an open pipe alone, with --no-stdin or if the program only prints', async () => {
    const printer = build('void main() { for (;; wait(5000)) show(1); }');
    const children = [start(shell(), '--no-stdin'), start(printer)];
    const ends = await Promise.all(children.map((child) => once(child, 'exit')));
    expect(ends.map(([status]) => status)).toEqual([0, 0]);
  });

  test('has no setting on show for a game that is played with a pad', () => {
    const settings = programOf(padProgram(9, 10, 11)).settings({});
    expect(settings.find(({ name }) => name === 'enter').hidden).toBe(true);
  });

  describeInBrowser('in the page', () => {
    test('sends each key at once, and shows colours', async () => {
      const page = await visit((await serve([join(scratch(shell()), 'kernel8.img')])).url);
      const log = page.getByRole('log');
      await eventually(() => log.textContent()).toBe('<b> ');
      await page.keyboard.type('px');
      await page.keyboard.press('Backspace');
      await page.keyboard.type('i');
      await eventually(() => log.textContent()).toBe('<b> PI');
      const colour = await log.getByText('<b>').evaluate((span) => span.style.color);
      expect(colour).toBe('rgb(229, 83, 75)');
    });
  });

  describeInPty('in the terminal', () => {
    test('gives way to a pad, whose Start and A are among the hints', async () => {
      const pty = await playInPty(['kernel8.img'], {
        files: build(padProgram(9, 10, 11).replace('{', '{ screen(32);')),
      });
      await pty.pass(20);
      await pty.sees(/D-pad +\S+ Start +\S+ A /);
      await pty.quit();
    });

    test('sends each key at once, and passes on no code', async () => {
      const pty = await playInPty(['kernel8.img'], { files: shell() });
      await pty.pass(20);
      await pty.pass(20, `px${BACKSPACE}i`);
      await pty.sees(/^<b> PI\s/m);
      await pty.quit();
      await pty.sees(/before\n<b> PI\s/);
    });
  });
});
