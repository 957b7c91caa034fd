import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describeInBrowser, eventually } from '../../support/page.ts';
import { isProgramMissing } from '../../support/programs.ts';
import {
  button,
  expectStoppedOn,
  goTo,
  openOnDisk,
  register,
  retype,
} from '../../support/workbench.ts';

const COUNT = 'main: li $s0, 1\nli $s1, 2\nli $s2, 3\nli $s3, 4\nli $s4, 5\n';

/** Stops on line 2, and then changes line 1 to set $s0 to 9. */
async function editedAtSecondLine() {
  const { page } = await openOnDisk({ 'a.asm': COUNT });
  await page.getByText('The program has finished.').waitFor();
  await page.locator('.register').first().waitFor();
  await page.keyboard.press('Shift+F5');
  await expectStoppedOn(page, 'li $s0, 1');
  await page.keyboard.press('F7');
  await expectStoppedOn(page, 'li $s1, 2');
  await goTo(page, 1);
  await retype(page, 'main: li $s0, 9');
  await page.getByText('Code changed.').waitFor();
  return page;
}

/** Runs in the page. While `holdFrames` is set, frames from a worker wait for `releaseFrames`. */
function delayFrames() {
  const held = [];
  const { addEventListener } = MessagePort.prototype;
  MessagePort.prototype.addEventListener = function (type, listener) {
    addEventListener.call(this, type, (event) => {
      const isFrame = event.data?.value?.diagnostics && 'timeMs' in event.data.value;
      if (window.holdFrames && isFrame) held.push(() => listener(event));
      else listener(event);
    });
  };
  window.heldFrames = () => held.length;
  window.releaseFrames = async () => {
    window.holdFrames = false;
    for (const deliver of held.splice(0)) deliver();
    for (let i = 0; i < 3; i++) await new Promise(requestAnimationFrame);
  };
}

async function expectErrorToOutlastLateFrame(name, good, broken) {
  const { page, cwd } = await openOnDisk({ [name]: good }, { before: delayFrames });
  await eventually(async () => Number(await page.getByRole('slider').inputValue())).not.toBe(0);
  await page.evaluate('window.holdFrames = true');
  await page.waitForFunction('heldFrames() > 0');
  writeFileSync(join(cwd, name), broken);
  await page.getByRole('slider').waitFor({ state: 'detached' });
  await page.evaluate('releaseFrames()');
  expect(await page.locator('.stage .diagnostics').allTextContents()).toEqual([
    expect.stringContaining('frob'),
  ]);
  expect(await page.locator('.problems .error', { hasText: 'frob' }).count()).toBeGreaterThan(0);

  writeFileSync(join(cwd, name), good);
  await page.getByRole('slider').waitFor();
  await page.locator('.problems .error').first().waitFor({ state: 'detached' });
}

describeInBrowser('reloading a changed program', () => {
  test('a double click on Replay runs the new code', async () => {
    const page = await editedAtSecondLine();
    // Both clicks come before the worker can answer the first, however slow this computer is.
    await button(page, 'Replay to here').evaluate((it) => [it.click(), it.click()]);
    await page.getByText('Code changed.').waitFor({ state: 'detached' });
    await eventually(() => register(page, '$s0')).toBe('9');
    await expectStoppedOn(page, 'li $s1, 2');
  });

  test('two quick steps after an edit are both made in the new code', async () => {
    const page = await editedAtSecondLine();
    await page.evaluate(() => {
      for (let i = 0; i < 2; i++)
        document.body.dispatchEvent(new KeyboardEvent('keydown', { key: 'F7' }));
    });
    await expectStoppedOn(page, 'li $s3, 4');
    expect(await register(page, '$s0')).toBe('9');
  });

  test.skipIf(isProgramMissing('sdcc'))('a C error stays on screen when a late frame comes', () => {
    const firmware = (statement) => `void main(void) {\n  for (;;) { ${statement} }\n}\n`;
    return expectErrorToOutlastLateFrame('main.c', firmware(''), firmware('frob = 1;'));
  });

  test('so does an error in assembly', () => {
    const loop = 'idle: li $a0, 50\nli $v0, 32\nsyscall\nj idle\n';
    return expectErrorToOutlastLateFrame('a.asm', loop, `${loop}frob\n`);
  });
});
