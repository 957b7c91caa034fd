import { afterAll, beforeAll, describe, expect, onTestFinished } from 'vitest';
import { CHROME, launchBrowser } from './browser.ts';

export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };

/**
 * Lets the page install its service worker, as it does for users. That takes a third of a typical
 * test's time, so it is for tests of what the service worker touches: files, restarts and offline use.
 */
export const SERVICE_WORKER = { serviceWorkers: 'allow' };

let browser = null;

/** A suite that drives a browser. Without one it says that it was skipped, except under CI. */
export function describeInBrowser(name, tests) {
  const skip = !CHROME && !process.env.CI;
  if (skip) process.stderr.write(`Skipped "${name}": no Chromium or Chrome was found.\n`);
  describe.skipIf(skip)(name, () => {
    beforeAll(async () => {
      browser = await launchBrowser();
    });
    afterAll(() => browser?.close());
    tests();
  });
}

/**
 * Opens an address in a new profile. The test fails if the page throws. With `clock`, time stands
 * still until the test calls `play`, so that nothing depends on how fast this computer is.
 */
export async function visit(url, { before, clock = false, ...options } = {}) {
  const context = await browser.newContext({
    viewport: { width: 1280, height: 800 },
    serviceWorkers: 'block',
    ...options,
  });
  const page = await context.newPage();
  page.setDefaultTimeout(30_000);
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  onTestFinished(async () => {
    await context.close();
    expect(errors).toEqual([]);
  });
  if (clock) await page.addInitScript(takeOverTime);
  if (before) await page.addInitScript(before);
  await page.goto(url);
  return page;
}

/** Runs in the page: frames come only from `window.play`, which waits for the worker's answers. */
function takeOverTime() {
  let now = 0;
  let lastId = 0;
  const callbacks = new Map();
  performance.now = () => now;
  window.requestAnimationFrame = (callback) => {
    callbacks.set(++lastId, callback);
    return lastId;
  };
  // The page is never idle, so it does not spend the test's time on fetching the rest of the app.
  window.requestIdleCallback = () => 0;
  window.cancelAnimationFrame = (id) => callbacks.delete(id);
  window.framesAskedFor = () => callbacks.size;

  const unanswered = new Set();
  const { postMessage } = MessagePort.prototype;
  MessagePort.prototype.postMessage = function (message, ...rest) {
    if (message?.type === 'APPLY') {
      unanswered.add(message.id);
      const answered = ({ data }) => data.id === message.id && unanswered.delete(data.id);
      this.addEventListener('message', answered);
    }
    postMessage.call(this, message, ...rest);
  };
  const settle = async () => {
    do await new Promise((resolve) => setTimeout(resolve));
    while (unanswered.size > 0);
  };
  window.play = async (ms, frameMs) => {
    await settle();
    const end = now + ms;
    while (now < end) {
      now = Math.min(end, now + frameMs);
      for (const [id, callback] of [...callbacks]) if (callbacks.delete(id)) callback(now);
      await settle();
    }
  };
}

/** Lets `ms` pass in a page opened with `clock`. */
export function advanceClock(page, ms, frameMs = 50) {
  return page.evaluate(([ms, frameMs]) => window.play(ms, frameMs), [ms, frameMs]);
}

/** Waits until a game has drawn its first picture. */
export async function waitForPicture(page) {
  await page.waitForSelector('.stage .housing:not(.empty)', { state: 'attached' });
  await page.waitForFunction(
    () => document.querySelector('.stage .dots').hasAttribute('width'),
    null,
    {
      polling: 20,
    },
  );
  return page;
}

/** Selects a display's canvas that has no mask. A small monitor paints no glow. */
export const PAINTED = ':is(.pixels .dots, .housing:not(.pixels) .glow)';

/** The picture that the page is showing, as 0xRRGGBB for each dot. */
export function readPicture(page, selector = '.stage canvas.glow') {
  return page.evaluate((selector) => {
    const canvas = document.querySelector(selector);
    const { width, height } = canvas;
    const { data } = canvas.getContext('2d').getImageData(0, 0, width, height);
    const colours = Array.from(
      { length: width * height },
      (_, i) => (data[4 * i] << 16) | (data[4 * i + 1] << 8) | data[4 * i + 2],
    );
    return { width, height, colours };
  }, selector);
}

export function eventually(read) {
  return expect.poll(read, { timeout: 30_000 });
}
