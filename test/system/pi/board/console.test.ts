import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { scratch, serve } from '../../../support/cli.ts';
import { describeInBrowser, eventually, visit } from '../../../support/page.ts';
import { BACKSPACE, describeInPty, playInPty } from '../../terminal/pty.ts';
import { build, noCompiler } from './support.ts';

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
