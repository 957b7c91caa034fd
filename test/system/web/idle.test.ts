import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { advanceClock, describeInBrowser, eventually } from '../../support/page.ts';
import { cannon, notice, openGame, startSnake } from '../../support/web-games.ts';
import { editor, openOnDisk } from '../../support/workbench.ts';

const printing = (number) => `li $a0, ${number}\nli $v0, 1\nsyscall\nli $v0, 10\nsyscall\n`;

/** Waits until the page asks for no more animation frames. */
function expectAsleep(page) {
  const framesAskedFor = async () => {
    await advanceClock(page, 50);
    return page.evaluate('framesAskedFor()');
  };
  return eventually(framesAskedFor).toBe(0);
}

describeInBrowser('a page with nothing to play', () => {
  test('sleeps once a program has ended or failed to build, and wakes when it is saved', async () => {
    const { page, cwd } = await openOnDisk({ 'a.asm': printing(41) }, { clock: true });
    const showsAndSleeps = async (text) => {
      const shown = () => advanceClock(page, 50).then(() => page.locator('body').textContent());
      await eventually(shown).toMatch(text);
      await expectAsleep(page);
    };
    await showsAndSleeps(/has finished/);
    writeFileSync(join(cwd, 'a.asm'), 'frobnicate');
    await showsAndSleeps(/frobnicate/);
    writeFileSync(join(cwd, 'a.asm'), printing('0x1267'));
    await showsAndSleeps(/4711/);

    await editor(page).click();
    await page.locator('.cm-focused').waitFor();
    const repeats = await page.evaluate(() =>
      document.getAnimations().map(({ effect }) => effect.getTiming().iterations),
    );
    expect(repeats).not.toContain(Number.POSITIVE_INFINITY);
  });

  test('sleeps when a game is over, and wakes to rewind it', async () => {
    const page = await startSnake();
    await advanceClock(page, 8000, 200);
    await expectAsleep(page);
    const moment = async () => Number(await page.locator('.time-bar input').inputValue());
    const end = await moment();
    await advanceClock(page, 5000, 5000);
    await page.keyboard.down('Backspace');
    await advanceClock(page, 200);
    expect(await moment()).toBeLessThan(end);
  });

  test('turns sound off in a pause, and plays on when a pad is plugged in and pressed', async () => {
    const before = () => {
      window.AudioContext = class extends AudioContext {
        constructor() {
          super();
          window.audio = this;
        }
      };
    };
    const page = await openGame('centipede', { before });
    await page.keyboard.press('Space');
    await page.keyboard.press('p');
    await expectAsleep(page);
    await eventually(() => page.evaluate('audio.state')).toBe('suspended');
    await advanceClock(page, 60_000, 60_000);

    await page.evaluate(() => {
      const buttons = Array.from({ length: 16 }, () => ({ pressed: false }));
      window.pad = { index: 0, id: 'pad', mapping: 'standard', axes: [0, 0], buttons };
      navigator.getGamepads = () => [window.pad];
      dispatchEvent(new Event('gamepadconnected'));
    });
    await advanceClock(page, 20);
    for (const button of [9, 14]) {
      await page.evaluate(`pad.buttons[${button}].pressed = true`);
      await advanceClock(page, 100);
    }
    expect((await cannon(page)).x).toBeLessThan(32);
    await eventually(() => page.evaluate('audio.state')).toBe('running');

    await page.evaluate('navigator.getGamepads = () => []');
    await expectAsleep(page);
    expect(await notice(page)).toContain('Paused');
  });
});
