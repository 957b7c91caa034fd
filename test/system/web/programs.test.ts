import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { scratch, serve } from '../../support/cli.ts';
import {
  advanceClock,
  describeInBrowser,
  eventually,
  readPicture,
  visit,
  waitForPicture,
} from '../../support/page.ts';
import { drop } from '../../support/web-files.ts';
import { cannon, notice, openGame } from '../../support/web-games.ts';

const CENTIPEDE = readFileSync('examples/centipede.asm', 'utf8');
const DOUBLER = `.data
ask: .asciiz "<b>Number?</b> "
.text
la $a0, ask
li $v0, 4
syscall
li $v0, 5
syscall
add $a0, $v0, $v0
li $v0, 1
syscall
`;

const printed = (page) => page.getByRole('log').textContent();

describeInBrowser("users' programs in the page", () => {
  test.each(['game/main.asm', 'game', 'game.zip'])('a dropped %s plays', async (name) => {
    const zip = zipSync({ 'p2/main.asm': Buffer.from(CENTIPEDE), '__MACOSX/._a': Buffer.of(0) });
    const folder = scratch({ 'game/main.asm': CENTIPEDE, 'game/.secret': '', 'game.zip': zip });
    const page = await visit((await serve()).url);
    await drop(page, join(folder, name));
    await waitForPicture(page);
    await page.keyboard.press('ArrowRight');
    await eventually(async () => (await cannon(page)).x).toBe(33);
    expect(await page.getByLabel('Display', { exact: true }).inputValue()).toBe('led-2bit');
  });

  test('a file that is no program is refused in words', async () => {
    const page = await visit((await serve()).url);
    await page.getByLabel('Open files').setInputFiles(join(scratch({ 'a.pdf': '%PDF' }), 'a.pdf'));
    await page.getByText('This is not a program.').waitFor();
  });

  test('the console shows output as text, and takes a line', async () => {
    const page = await visit((await serve(['a.asm'], { cwd: scratch({ 'a.asm': DOUBLER }) })).url);
    await eventually(() => notice(page)).toContain('waiting for you to type');
    await page.keyboard.type('21\n');
    await eventually(() => printed(page)).toBe('<b>Number?</b> 21\n42');
    expect(await notice(page)).toBe('The program has finished.');
  });

  test('an endless loop leaves the page alive, and Pause stops it', async () => {
    const cwd = scratch({ 'a.asm': 'a: addiu $t0, $t0, 1\nj a' });
    const page = await visit((await serve(['a.asm'], { cwd })).url);
    await eventually(() => page.getByRole('slider').inputValue()).not.toBe('0');
    await page.getByRole('button', { name: 'Pause' }).click();
    expect(await notice(page)).toBe('Paused.');
  });

  test('a save reloads the program, with the same input up to the same moment', async () => {
    const cwd = scratch({ 'a.asm': CENTIPEDE });
    const page = await visit((await serve(['a.asm'], { cwd })).url, { clock: true });
    await page.waitForSelector('.stage .housing');
    await page.keyboard.down('ArrowLeft');
    await advanceClock(page, 500);
    const before = await readPicture(page);

    writeFileSync(join(cwd, 'a.asm'), `${CENTIPEDE}\nfrobnicate $t0\n`);
    await page.getByText(`a.asm:${CENTIPEDE.split('\n').length + 1}`).waitFor();
    writeFileSync(join(cwd, 'a.asm'), `# Mended.\n${CENTIPEDE}`);
    await waitForPicture(page);
    // On a slow computer the replay takes several frames, in which next to no time may pass.
    await eventually(() => advanceClock(page, 0.001).then(() => readPicture(page))).toEqual(before);
  });

  test('a pin is bound by pressing a key, and that is remembered', async () => {
    const page = await openGame('snake-8051', { clock: false });
    const up = await page
      .getByRole('button', { name: /^Key for .*: ↑$/ })
      .getAttribute('aria-label');
    const slot = (key) => page.getByRole('button', { name: up.replace('↑', key), exact: true });
    await slot('↑').click();
    await page.keyboard.press('z');
    await slot('Z').waitFor();
    await page.goto(page.url().replace(/\?.*/, ''));
    await page.reload();
    await slot('Z').waitFor();
  });

  test('Esc pauses a program that has a keyboard', async () => {
    const poll = 'a: lw $t0, 0xffff0000\nbeqz $t0, a\nlw $t0, 0xffff0004\nj a';
    const args = ['a.asm', '--set', 'display=bitmap'];
    const page = await waitForPicture(
      await visit((await serve(args, { cwd: scratch({ 'a.asm': poll }) })).url),
    );
    await page.keyboard.press('Escape');
    await page.getByText('Paused.').waitFor();
  });

  test('the mouse reaches a program that takes it', async () => {
    const follow = `.globl main
main: li t0, 0x100101
sw t0, 0xffff0000
_frame: sw zero, 0xffff0004
lw t0, 0xffff0004
lw a0, 0xffff0054
beqz a0, _frame
lw a0, 0xffff004c
li v0, 1
syscall`;
    const page = await visit((await serve(['a.asm'], { cwd: scratch({ 'a.asm': follow }) })).url);
    const canvas = page.locator('.stage .dots');
    await canvas.waitFor();
    const { width } = await canvas.boundingBox();
    await canvas.click({ position: { x: (width * 40.5) / 128, y: 20 } });
    await eventually(() => printed(page)).toBe('40');
  });
});
