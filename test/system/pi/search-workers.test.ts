import { expect, test } from 'vitest';
import { describeInBrowser, eventually, waitForPicture } from '../../support/page.ts';
import { clickDot, expectStoppedOn, openOnDisk, statusText } from '../../support/workbench.ts';
import { build, noCompiler, UNDONE_CHANGE } from './board/support.ts';

/**
 * Runs in the session's worker. It makes every search count as long, and holds it up until a search
 * worker has answered or failed to start, so that nothing depends on this computer's speed.
 */
function spyOnSearchWorkers(address) {
  const seen = { started: 0, ended: 0, answers: 0 };
  let firstAnswer = null;
  const now = performance.now.bind(performance);
  performance.now = () => now() * 1e6;
  Object.defineProperty(navigator, 'hardwareConcurrency', { value: 3 });
  const { postMessage } = MessagePort.prototype;
  MessagePort.prototype.postMessage = function (message, ...rest) {
    const post = () => postMessage.call(this, message, ...rest);
    if (message === null && firstAnswer) firstAnswer.promise.then(post);
    else post();
  };
  self.seen = seen;
  self.Worker = class extends Worker {
    constructor(own, options) {
      super(address ?? own, options);
      seen.started++;
      firstAnswer ??= Promise.withResolvers();
      this.addEventListener('error', firstAnswer.resolve);
      this.addEventListener('message', ({ ports }) =>
        ports[0]?.addEventListener('message', ({ data }) => {
          if (Array.isArray(data.value)) seen.answers++;
          firstAnswer.resolve();
        }),
      );
    }

    terminate() {
      seen.ended++;
      super.terminate();
    }
  };
}

async function searchForCorner(workerAddress) {
  const { page } = await openOnDisk({ ...build(UNDONE_CHANGE), 'main.c': UNDONE_CHANGE });
  await waitForPicture(page);
  await eventually(async () => {
    if (await page.getByText('Paused.').isVisible()) await page.keyboard.press('F5');
    return Number(await page.getByRole('slider', { name: 'Time' }).inputValue());
  }).toBeGreaterThan(2500);
  await page.keyboard.press('ControlOrMeta+d');
  await page.locator('.register').first().waitFor();
  const worker = page.workers().find((each) => /\/worker-/.test(each.url()));
  await worker.evaluate(spyOnSearchWorkers, workerAddress);
  await clickDot(page, 0, 0, [8, 4]);
  await eventually(() => statusText(page)).toContain('last changed the dot at 0, 0.');
  await expectStoppedOn(page, 'fb[0] = 1;');
  expect(
    await page.locator('.cm-line.here').evaluate((it) => it.previousSibling.textContent),
  ).toContain('fb[0] = 2;');
  return worker.evaluate(() => self.seen);
}

describeInBrowser('a long search for a dot', () => {
  test.skipIf(noCompiler)('is shared with workers, which end with it', async () => {
    const { started, ended, answers } = await searchForCorner();
    expect(answers).toBeGreaterThan(0);
    expect(started).toBeGreaterThan(0);
    expect(ended).toBe(started);
  });

  test.skipIf(noCompiler)('finds the same line if no worker can be fetched', async () => {
    const { started, answers } = await searchForCorner('missing.js');
    expect(started).toBeGreaterThan(0);
    expect(answers).toBe(0);
  });
});
