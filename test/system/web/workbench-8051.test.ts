import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch, serve } from '../../support/cli.ts';
import { describeInBrowser, eventually, visit, waitForPicture } from '../../support/page.ts';
import { isProgramMissing } from '../../support/programs.ts';
import { drop, staticCopy } from '../../support/web-files.ts';
import {
  button,
  callStack,
  clickDot,
  editor,
  expectStoppedOn,
  goTo,
  openOnDisk,
  register,
  retype,
} from '../../support/workbench.ts';

const BAR = `RS      BIT     P2.6
RW      BIT     P2.5
E       BIT     P2.7
COUNT   EQU     30H
SEND    MACRO   byte
        MOV     A,#byte
        CALL    STROBE
        ENDM
START:  CLR     RW
        CLR     RS
        IRP     command, <30H, 0CH, 01H, 06H, 34H, 36H, 80H, 80H>
        SEND    command
        ENDM
        SETB    RS
        MOV     count,#16
BAR:    SEND    0FFH            ; eight dots
        DJNZ    COUNT,BAR
        SJMP    $
STROBE: MOV     P0,A
        SETB    E
        CLR     E
        RET
`;
const problems = (page) => page.getByRole('tabpanel', { name: 'Problems' }).textContent();

describeInBrowser('8051 source in the workbench', () => {
  test('assembly that is dropped on the static page is debugged, edited and run again', async () => {
    const page = await visit(await staticCopy());
    await drop(page, join(scratch({ 'bar.asm': BAR }), 'bar.asm'));
    await waitForPicture(page);
    await button(page, 'Workbench').click();
    await page.locator('.code-directive', { hasText: 'EQU' }).waitFor();
    await button(page, 'Pause').click();
    await expectStoppedOn(page, 'SJMP $');
    await clickDot(page, 20, 0, [128, 64]);
    await expectStoppedOn(page, 'CLR E');
    expect(await callStack(page)).toEqual(['STROBE', 'START']);

    await goTo(page, 15);
    await retype(page, 'MOV R7,#FFH');
    await eventually(() => problems(page)).toMatch(/bar\.asm:15 .*write 0FFH/);
    await retype(page, 'MOV R7,#0FH\nMOV cou');
    await page.keyboard.type('n');
    await page.getByRole('option', { name: 'COUNT' }).click();
    await page.keyboard.type(',R7');
    await eventually(() => problems(page)).toBe('No problems.');
    await page.locator('.code-keyword', { hasText: 'DJNZ' }).hover();
    await page.getByText('Subtract 1, and jump').waitFor();

    await goTo(page, 'BAR');
    await page.keyboard.press('F9');
    await button(page, 'Run afresh').click();
    await expectStoppedOn(page, 'BAR: SEND');
    expect(await register(page, 'R7')).toBe('15');
  });

  test('assembly with an error opens on its source, and a new file is named like it', async () => {
    const { page } = await openOnDisk({ 'a.a51': 'CLR P1.0\nSJMP lop\n' });
    await eventually(() => problems(page)).toMatch(/a\.a51:2 .*"lop" is not defined/);
    expect(await editor(page).textContent()).toContain('SJMP lop');
    await button(page, 'Files…').click();
    await page.getByLabel("New file's name").fill('b');
    await page.keyboard.press('Enter');
    await eventually(() => page.locator('.open-files [aria-current=true]').textContent()).toBe(
      'b.a51',
    );
  });

  test.skipIf(isProgramMissing('sdcc'))(
    'C with an error opens on its source, and runs once it is mended',
    async () => {
      const source = (pin) =>
        `#include <reg52.h>\nsbit LED = P1^0;\nvoid main() {\n  while (1) ${pin} = ~LED;\n}`;
      const cwd = scratch({ 'main.c': source('LDE') });
      const page = await visit((await serve(['main.c'], { cwd })).url);
      await eventually(() => problems(page)).toMatch(/main\.c:4 .*'LDE'/);
      expect(await editor(page).textContent()).toContain('LDE = ~LED');
      writeFileSync(join(cwd, 'main.c'), source('LED'));
      await eventually(() => editor(page).textContent()).toContain('LED = ~LED');
      await goTo(page, 4);
      await page.keyboard.press('F9');
      await expectStoppedOn(page, 'LED = ~LED');
    },
  );
});
