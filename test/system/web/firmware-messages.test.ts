import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commands, HD44780_START, hexOf, parallel, text } from '../../mcs51/firmware.ts';
import { scratch, serve } from '../../support/cli.ts';
import { describeInBrowser, eventually, visit } from '../../support/page.ts';
import { isProgramMissing } from '../../support/programs.ts';
import { button } from '../../support/workbench.ts';

async function open(files, args = []) {
  const cwd = scratch(files);
  const { url } = await serve([Object.keys(files)[0], ...args], { cwd });
  return { page: await visit(url), cwd };
}

const START = `CLR P2.7; ${HD44780_START}; ${commands(0xc0)}; ${text('A')}`;
const withKeys = (...pins) => hexOf(START, parallel(), pins.map((pin) => `MOV C,${pin}`).join(';'));

describeInBrowser('a warning about firmware', () => {
  test.skipIf(isProgramMissing('sdcc'))('is a link to its line of C', async () => {
    const { page } = await open({
      'main.c': `#include "lcd.h"\nvoid main(void) {\n  start();\n  put(1, 'A');\n  for (;;) {}\n}\n`,
      'lcd.h': `#include <8052.h>
void put(char rs, char byte) { P2_6 = rs; P2_5 = 0; P0 = byte; P2_7 = 1; P2_7 = 0; }
void start(void) {
  P2_7 = 0; put(0, 0x38); put(0, 0x0c); put(0, 0x01); put(0, 0x06);
  put(0, 0x08);
  put(0, 0xc0); put(1, ' ');
}
`,
    });
    await button(page, 'lcd.h:5').click();
    await eventually(() => page.locator('.cm-activeLine').textContent()).toContain('0x08');
  });

  test('is a link to its instruction where there is no source', async () => {
    const { page } = await open({
      'a.hex': hexOf(`${START}; LJMP 0x700; 0x700: MOV SCON,#0x40; MOV SBUF,A`, parallel()),
    });
    await button(page, 'Show the code').click();
    await page.locator('.listing tr', { hasText: 'MOV SBUF,A' }).waitFor();
  });
});

describeInBrowser('the pin binder', () => {
  const slot = (page, name) => page.getByRole('button', { name: new RegExp(`^Key for ${name}`) });
  const said = (page, words) => page.getByRole('alert').filter({ hasText: words });
  async function bind(page, pin, key) {
    await slot(page, pin).click();
    await page.keyboard.press(key);
  }

  test('says what it ignores, and drops a binding that the firmware has outgrown', async () => {
    const { page, cwd } = await open({ 'a.hex': withKeys('P1.0', 'P1.1', 'P1.2', 'P1.3', 'P1.4') });
    await slot(page, 'P1.0: ↑').waitFor();
    await bind(page, 'P1.4', 'F7');
    await said(page, 'F7 is ignored').waitFor();
    await bind(page, 'P1.4', 'ArrowUp');
    await said(page, '↑ has left P1.0').waitFor();
    await slot(page, 'P1.4: ↑').waitFor();

    writeFileSync(join(cwd, 'a.hex'), withKeys('P3.0', 'P3.1', 'P3.4', 'P3.5'));
    const outgrown = said(
      page,
      'You had bound ↑ to P1.4, but the firmware no longer reads that pin',
    );
    await outgrown.waitFor();
    await slot(page, 'P3.0: ↑').waitFor();
    await page.reload();
    await outgrown.waitFor();
    await button(page, 'Forget it').click();
    await outgrown.waitFor({ state: 'detached' });
    expect(await slot(page, 'P1.4').count()).toBe(0);
  });

  test('says when the command line overrules a binding', async () => {
    const { page } = await open({ 'a.hex': withKeys('P1.0', 'P1.1') }, ['--set', 'up=P1.0']);
    await bind(page, 'P1.1', 'ArrowUp');
    await slot(page, 'P1.1: ↑').waitFor();
    await page.reload();
    await said(page, 'but the command line or dotcade.json overrules it').waitFor();
  });
});
