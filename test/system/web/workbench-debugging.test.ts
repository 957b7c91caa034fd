import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hexOf, ks0108Picture, parallel, selects } from '../../mcs51/firmware.ts';
import { dotcade, scratch, serve } from '../../support/cli.ts';
import {
  advanceClock,
  describeInBrowser,
  eventually,
  readPicture,
  visit,
  waitForPicture,
} from '../../support/page.ts';
import { isProgramMissing } from '../../support/programs.ts';
import { cannon, openGame, startSnake } from '../../support/web-games.ts';
import {
  button,
  callStack,
  clickDot,
  expectStoppedOn,
  goTo,
  openOnDisk,
  openPanel,
  register,
  retype,
  statusText,
  typeAtTop,
} from '../../support/workbench.ts';

const CENTIPEDE = readFileSync('examples/centipede.asm', 'utf8');
const SUMS = `.data
total: .word 0
.text
main: li $s0, 1
again: move $a0, $s0
jal add_up
addiu $s0, $s0, 1
ble $s0, 4, again
lw $a0, total
li $v0, 1
syscall
li $v0, 10
syscall
add_up: lw $t0, total
addu $t0, $t0, $a0
sw $t0, total
jr $ra
`;
const printed = (page) => page.getByRole('log').textContent();
const time = async (page) => Number(await page.getByRole('slider').inputValue());

/** The program has run to its end, and is then taken back to its start. */
async function atStartOfSums() {
  const { page } = await openOnDisk({ 'sums.asm': SUMS });
  await eventually(() => printed(page)).toBe('10');
  await page.locator('.register').first().waitFor();
  await page.keyboard.press('Shift+F5');
  await expectStoppedOn(page, 'main: li $s0, 1');
  return page;
}

async function step(page, key, code) {
  await page.keyboard.press(key);
  await expectStoppedOn(page, code);
}

describeInBrowser("the workbench's debugger", () => {
  test('a bug in Centipede: play, rewind, click the dot, mend the line, replay', async () => {
    const trail = /(?<=subu +\$a0, \$s0, \$s1\s+li +\$a1, BASE_ROW\s+li +\$a2, )EMPTY/;
    const cwd = scratch({ 'game.asm': CENTIPEDE.replace(trail, 'MUSHROOM') });
    const page = await visit((await serve(['game.asm'], { cwd })).url, { clock: true });
    const base = async () => (await readPicture(page)).colours.slice(63 * 64 + 30, 63 * 64 + 36);
    await page.waitForSelector('.stage .housing');
    for (const key of ['ArrowRight', 'ArrowRight']) {
      await advanceClock(page, 1000);
      await page.keyboard.press(key);
    }
    await advanceClock(page, 1000);
    await page.getByRole('slider').fill('1500');
    await advanceClock(page, 100);
    const [off, green, yellow] = await base();
    expect(await base()).toEqual([off, green, yellow, yellow, yellow, off]);
    expect(green).not.toBe(off);

    await button(page, 'Workbench').click();
    await page.locator('.register').first().waitFor();
    await clickDot(page, 31, 63, [64, 64]);
    await eventually(() => callStack(page)).toEqual([
      '_setLED',
      'slide_player',
      'move_player',
      'update_player',
      'main',
    ]);
    await advanceClock(page, 50);
    await expectStoppedOn(page, 'sb $t2, 0($t0)');
    expect(await register(page, '$a2')).toBe('3');
    expect(await time(page)).toBeLessThan(1100);

    await page.locator('.calls button', { hasText: 'slide_player' }).click();
    await page.keyboard.press('ControlOrMeta+e');
    await advanceClock(page, 50);
    await page.keyboard.press('ArrowUp');
    expect(await page.locator('.cm-activeLine').textContent()).toContain('MUSHROOM');
    await retype(page, 'li $a2, EMPTY');
    await button(page, 'Replay to 0:01.5').click();
    // On a slow computer the replay takes several frames.
    await eventually(() => advanceClock(page, 50).then(() => time(page))).toBe(1500);
    await eventually(() => advanceClock(page, 50).then(base)).toEqual([
      off,
      off,
      yellow,
      yellow,
      yellow,
      off,
    ]);

    // The second press is still to come.
    await page.getByRole('slider').fill('3000');
    await advanceClock(page, 100);
    expect((await cannon(page)).x).toBe(34);
  });

  test('it steps into, over and out, forwards and backwards, by keyboard', async () => {
    const page = await atStartOfSums();
    await step(page, 'F7', 'move $a0, $s0');
    expect(await page.locator('.register:has(.changed)').allTextContents()).toContainEqual(
      expect.stringMatching(/^\$s0/),
    );
    await step(page, 'F7', 'jal add_up');
    await step(page, 'F8', 'addiu $s0');
    await step(page, 'Shift+F7', 'jr $ra');
    expect(await callStack(page)).toEqual(['add_up', 'main']);
    await step(page, 'Shift+F6', 'jal add_up');
    await step(page, 'F7', 'add_up: lw');
    await step(page, 'F6', 'addiu $s0');
    await step(page, 'Shift+F8', 'jal add_up');
    await goTo(page, 9);
    await step(page, 'F10', 'lw $a0, total');

    const code = await openPanel(page, 'Machine code');
    const next = () => code.locator('[aria-current=true]').textContent();
    await eventually(next).toMatch(/3c011001.*lui.*lw \$a0, total/i);
    await page.getByLabel('Step by instruction').check();
    await page.keyboard.press('F7');
    await eventually(next).toMatch(/8c240000/i);
  });

  test('breakpoints stop it both ways, move with their lines and last through a restart', async () => {
    const page = await atStartOfSums();
    const stopsWith = async (key, count) => {
      await page.keyboard.press(key);
      await eventually(() => register(page, '$a0')).toBe(count);
      await expectStoppedOn(page, 'addu $t0');
    };
    await page.locator('.cm-lineNumbers').getByText('15', { exact: true }).click();
    await stopsWith('F5', '1');
    await stopsWith('F5', '2');
    await stopsWith('F5', '3');
    await stopsWith('Shift+F5', '2');
    await typeAtTop(page, '# Two more\n# lines.\n');
    expect(await page.locator('.cm-lineNumbers .breakpoint').textContent()).toBe('17');
    await stopsWith('ControlOrMeta+Shift+Enter', '1');

    await button(page, 'Player').click();
    await button(page, 'Retry').click();
    await eventually(() => printed(page)).toBe('10');
  });

  test('a watchpoint finds a store, and registers and memory can be changed', async () => {
    const page = await atStartOfSums();
    await openPanel(page, 'Breakpoints');
    await page.getByLabel('Memory to watch').fill('totl');
    await page.keyboard.press('Enter');
    await page.locator('.stop .error').waitFor();
    await button(page, 'Remove when totl changes').click();
    await openPanel(page, 'Variables');
    await button(page, 'Stop when total changes').click();
    await step(page, 'F5', 'sw $t0, total');
    await button(page, 'Stop when total changes').click();

    await openPanel(page, 'Registers');
    await button(page, '$s0 = 1, changed').click();
    await page.keyboard.type('four\n');
    await eventually(() => page.getByLabel('$s0').evaluate((it) => it.validity.valid)).toBe(false);
    await page.getByLabel('$s0').fill('4');
    await page.keyboard.press('Enter');
    await eventually(() => register(page, '$s0')).toBe('4');
    await step(page, 'F6', 'addiu $s0');

    const memory = await openPanel(page, 'Memory');
    await memory.getByLabel('Format').selectOption('signed');
    await memory.getByRole('button', { name: 'total = 1' }).click();
    await page.keyboard.type('-7\n');
    await memory.getByLabel('Format').selectOption('hex');
    await memory.getByRole('button', { name: /^total = (0x)?fffffff9/i }).waitFor();
    await page.keyboard.press('F5');
    await eventually(() => printed(page)).toBe('-7');
  });

  test('a step in changed code replays it to the same moment first', async () => {
    const page = await atStartOfSums();
    await step(page, 'F7', 'move $a0, $s0');
    await goTo(page, 4);
    await retype(page, 'main: li $s0, 3');
    await step(page, 'F7', 'jal add_up');
    expect(await register(page, '$a0')).toBe('3');
  });

  test('the convention switch puts findings at their lines', async () => {
    const { page } = await openOnDisk({ 'a.asm': SUMS.replace('jr $ra', 'li $s1, 5\njr $ra') });
    await page.getByLabel('Check the calling convention').click();
    await page.locator('.problems .warning', { hasText: '$s1' }).waitFor();
    await page.locator('.cm-lintRange-warning').waitFor();
    await page.getByLabel('Check the calling convention').click();
    await page.getByText('No problems.').waitFor();
  });

  test('a fault opens the workbench on its line, in an included file', async () => {
    const cwd = scratch({
      'a.asm': 'main: li $a0, 2\njal peek\n.include "b.asm"\n',
      'b.asm': '# A library\npeek: nop\nlw $v0, 0($a0)\njr $ra\n',
    });
    const page = await visit((await serve(['a.asm'], { cwd })).url);
    await expectStoppedOn(page, 'lw $v0, 0($a0)', 'fault');
    expect(await callStack(page)).toEqual(['peek', 'main']);
    await page.locator('.problems .error', { hasText: 'b.asm:3' }).waitFor();
    await step(page, 'Shift+F6', 'jal peek');
  });

  test('an endless printing loop stops at once', async () => {
    const flood = 'li $v0, 1\nloop: addiu $a0, $a0, 1\nsyscall\nj loop\n';
    const options = { clock: true, args: ['--set', 'clock=100000'] };
    const { page } = await openOnDisk({ 'a.asm': flood }, options);
    await page.getByRole('log').waitFor();
    await advanceClock(page, 500);
    await page.keyboard.press('F5');
    await page.locator('.cm-line.here').waitFor();
    const before = await printed(page);
    await advanceClock(page, 500);
    expect(before.length).toBeGreaterThan(100);
    expect(await printed(page)).toBe(before);
  });

  test('a long search for a dot shows its progress, and can be given up', async () => {
    // Each store to the dot is checked by the search, which makes it far slower than play.
    const source = `li $t0, 200000000\nli $t1, 0x10008000
      again: sw $zero, ($t1)\naddiu $t0, $t0, -1\nbnez $t0, again
      li $a0, 42\nli $v0, 1\nsyscall
      rest: li $v0, 32\nsyscall\nj rest`;
    const args = ['display=bitmap', 'bitmap=8x8', 'base=0x10008000', 'clock=1000000000'];
    const { page } = await openOnDisk(
      { 'a.asm': source },
      { args: args.flatMap((each) => ['--set', each]) },
    );
    await eventually(() => printed(page)).toContain('42');
    await page.keyboard.press('ControlOrMeta+d');
    await page.locator('.dot-picker:focus').waitFor();
    for (let round = 0; round < 2; round++) {
      await clickDot(page, 0, 0, [8, 8]);
      await eventually(() => statusText(page)).toMatch(/Searching… \d+%/);
      await button(page, 'Give up').click();
      await eventually(() => statusText(page)).not.toContain('Searching');
      expect(await register(page, '$t0')).toBe('0');
    }
  });

  test('the profile is in the gutter, and frames and dots are chosen by keyboard', async () => {
    const page = await openGame('centipede-mips?seed=1&workbench');
    await page.locator('.cm-line').first().waitFor();
    await advanceClock(page, 1000);
    await page.keyboard.press('ControlOrMeta+d');
    await page.locator('.dot-picker:focus').waitFor();
    for (const key of [
      'Shift+ArrowDown',
      'Shift+ArrowDown',
      'Shift+ArrowDown',
      'Shift+ArrowDown',
    ]) {
      await page.keyboard.press(key);
    }
    await page.keyboard.press('Enter');
    await eventually(() => callStack(page)).toEqual(['_setLED', 'draw_player', 'main']);
    await page.keyboard.press('F4');
    await eventually(() => callStack(page)).not.toContain('draw_player');

    await page.getByRole('button', { name: /^Return to/ }).click();
    const profile = await openPanel(page, 'Profile');
    await button(page, 'Profile the run').click();
    await profile.getByRole('button', { name: '_clearLEDs' }).click();
    await advanceClock(page, 50);
    expect(await page.locator('.heat').allTextContents()).toContainEqual(
      expect.stringMatching(/^[1-9][\d.]*%$/),
    );
    await page.locator('.heat.whole').first().waitFor();
  });

  const LAPS = `again: li $t0, 3\nspin: addi $t0, $t0, -1\nbnez $t0, spin\naddi $s0, $s0, 1
    blt $s0, 4, again\nli $s1, 7\nli $s2, 8\nidle: li $a0, 50\nli $v0, 32\nsyscall\nj idle\n`;

  async function stoppedAfterLaps() {
    const opened = await openOnDisk({ 'a.asm': LAPS });
    await goTo(opened.page, 6);
    await opened.page.keyboard.press('F9');
    // Running backwards finds the line only once the program has passed it.
    await eventually(() => time(opened.page)).toBeGreaterThan(0);
    await step(opened.page, 'Shift+F5', 'li $s1, 7');
    return opened;
  }

  test('a step after an edit goes on from the same line, though that now comes later', async () => {
    const { page } = await stoppedAfterLaps();
    await goTo(page, 1);
    await retype(page, 'again: li $t0, 30');
    await step(page, 'F7', 'li $s2, 8');
    expect(await register(page, '$s0')).toBe('4');
  });

  test('a slip saved on disk, and then mended, leaves the run paused where it was', async () => {
    const { page, cwd } = await stoppedAfterLaps();
    writeFileSync(join(cwd, 'a.asm'), `${LAPS}frob`);
    await page.locator('.problems .error').first().waitFor();
    await page.getByRole('slider').waitFor({ state: 'detached' });
    writeFileSync(join(cwd, 'a.asm'), `${LAPS}nop`);
    await page.getByRole('slider').waitFor();
    await expectStoppedOn(page, 'li $s1, 7');
    await step(page, 'F7', 'li $s2, 8');
  });

  test("a grader's link opens the workbench at its moment", async () => {
    const cwd = scratch({ 'a.asm': CENTIPEDE });
    const keys = '500ms:left 1500ms:left';
    dotcade(['run', 'a.asm', '--for', '2s', '--keys', keys, '--record', 'a.dotplay'], { cwd });
    const replay = readFileSync(join(cwd, 'a.dotplay')).toString('base64url');
    const page = await visit(`${(await serve()).url}#replay=${replay}&at=1000&workbench`);
    await eventually(() => time(page)).toBe(1000);
    await page.locator('.cm-line.here').waitFor();
    expect((await cannon(page)).x).toBe(31);
  });

  test('why an LCD is blank: the warning, its moment, and a log with no "display on"', async () => {
    const hex = hexOf(ks0108Picture(selects(), [0x3e, 0xc0]), parallel());
    const { page } = await openOnDisk({ 'lcd.hex': hex });
    const warning = page.locator('.problems .warning', { hasText: 'never switches' });
    await warning.getByRole('button', { name: 'Go to that moment' }).click();
    await eventually(() => statusText(page)).toContain('never switches');
    await page.locator('.listing [aria-current=true]').waitFor();
    expect(await warning.count()).toBe(1);
    const log = await openPanel(page, 'LCD');
    await log.getByLabel('Commands only').check();
    await log
      .getByRole('button', { name: /display off/i })
      .first()
      .click();
    await eventually(() => time(page)).toBeLessThan(100);
    expect(await log.textContent()).not.toMatch(/display on/i);

    await openPanel(page, 'Problems');
    await warning.getByRole('button', { name: 'Go to that moment' }).click();
    await eventually(() => statusText(page)).toContain('never switches');
    await openPanel(page, 'LCD');
    await log.getByLabel('Find in the whole run').fill('DISPLAY');
    const rows = () => log.locator('td.wide').allTextContents();
    await eventually(async () => [...new Set(await rows())]).toEqual(['Display off']);
  });

  test.skipIf(isProgramMissing('sdcc'))(
    'firmware in C is stepped by its lines, and not edited',
    async () => {
      const folder = 'examples/snake-8051';
      const names = ['main.c', ...readdirSync(folder).filter((name) => name.endsWith('.h'))];
      const files = names.map((name) => [name, readFileSync(join(folder, name))]);
      const { page } = await openOnDisk(Object.fromEntries(files));
      await waitForPicture(page);
      const colours = async () => (await readPicture(page)).colours;
      await eventually(async () => new Set(await colours()).size).toBe(2);
      await button(page, 'Pause').click();
      await page.locator('.register').first().waitFor();
      const dark = (await colours()).indexOf(Math.min(...(await colours())));
      await clickDot(page, dark % 128, dark >> 7, [128, 64]);
      await page.locator('.open-files [aria-current=true]', { hasText: 'lcd.h' }).waitFor();
      await page.locator('.cm-line.here').waitFor();
      expect((await callStack(page)).at(-1)).toBe('main');
      await typeAtTop(page, 'typed');
      expect(await page.locator('.cm-content').textContent()).not.toContain('typed');
    },
  );

  test('a cartridge has its LCD log, its dots and its frames', async () => {
    const page = await startSnake();
    await advanceClock(page, 500);
    await button(page, 'Workbench').click();
    await button(page, 'Pause').click();
    await page
      .getByRole('button', { name: /page \d/i })
      .first()
      .waitFor();
    await (await openPanel(page, 'Dots')).getByText(/[1-9]\d* changed/).waitFor();
    const before = await readPicture(page);
    await button(page, 'Previous frame').click();
    await button(page, 'Previous frame').click();
    await eventually(() => readPicture(page)).not.toEqual(before);
    await clickDot(page, 127, 63, [128, 64]);
    await eventually(() => statusText(page)).toContain('127, 63');
  });
});
