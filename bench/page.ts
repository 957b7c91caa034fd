import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gzipSync } from 'node:zlib';
import type { Browser } from 'playwright-core';
import { withApp } from './app.ts';
import { median, printTable } from './measure.ts';

const PRESSES = 40;

/** Counts what crosses the network, service worker included, as a server that gzips would send it. */
async function firstLoadBytes(browser: Browser, app: string): Promise<number> {
  const sizes = new Map<string | undefined, number>();
  const proxy = createServer(async (request, response) => {
    const answer = await fetch(new URL(request.url ?? '', app));
    const body = Buffer.from(await answer.arrayBuffer());
    sizes.set(request.url, gzipSync(body).length);
    response.writeHead(answer.status, { 'Content-Type': answer.headers.get('content-type') ?? '' });
    response.end(body);
  }).listen(0, '127.0.0.1');
  await once(proxy, 'listening');
  const page = await browser.newPage();
  // The rest of the app is fetched when the page is idle, which here it never is.
  await page.addInitScript('requestIdleCallback = () => 0');
  await page.goto(`http://127.0.0.1:${(proxy.address() as AddressInfo).port}/`);
  await page.waitForFunction(() => navigator.serviceWorker.controller);
  await page.waitForTimeout(2000);
  await page.close();
  proxy.close().closeAllConnections();
  return [...sizes.values()].reduce((sum, size) => sum + size);
}

/**
 * Runs in the page. It times each picture from the animation frame in which the machine was run to
 * its painting, and a press from its key event to the painting of the row where the cannon is.
 */
function instrument(): void {
  const times = { paints: [] as number[], presses: [] as number[] };
  let [askedAt, pressedAt] = [0, 0];
  const { postMessage } = MessagePort.prototype;
  MessagePort.prototype.postMessage = function (
    this: MessagePort,
    ...args: [{ argumentList?: { value?: { type?: string } }[] }]
  ) {
    if (args[0]?.argumentList?.[0]?.value?.type === 'advance') askedAt = performance.now();
    postMessage.apply(this, args);
  };
  const { putImageData } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.putImageData = function (...args: unknown[]): void {
    Reflect.apply(putImageData, this, args);
    if (askedAt) times.paints.push(performance.now() - askedAt);
    if (pressedAt && Number(args[4]) + Number(args[6]) === 64) {
      times.presses.push(performance.now() - pressedAt);
      pressedAt = 0;
    }
  };
  addEventListener('keydown', ({ timeStamp }) => {
    pressedAt = timeStamp;
  });
  Object.assign(window, { times });
}

async function latency(
  browser: Browser,
  app: string,
  game: string,
): Promise<Record<string, string | number>> {
  const page = await browser.newPage();
  await page.addInitScript(instrument);
  await page.goto(`${app}#/${game}`);
  await page.waitForSelector('.stage .housing');
  await page.waitForTimeout(500);
  await page.keyboard.press('Space');
  await page.evaluate('times.paints.length = 0');
  const steers = game !== 'centipede';
  const keys = steers ? ['Up', 'Left', 'Down', 'Right'] : ['Left', 'Right'];
  for (let i = 0; i < PRESSES; i++) {
    await page.keyboard.press(`Arrow${keys[i % keys.length]}`);
    await page.waitForTimeout(steers ? 400 : 203);
  }
  const { paints, presses } = await page.evaluate<{ paints: number[]; presses: number[] }>('times');
  await page.close();
  return {
    Game: game,
    Pictures: paints.length,
    'Run to paint, median ms': median(paints),
    'Run to paint, worst ms': Math.max(...paints),
    'Key to paint, median ms': steers ? 'at the next step' : median(presses),
  };
}

export default function page(): Promise<void> {
  return withApp(async (browser, app) => {
    printTable([{ 'First load, kB gzipped': (await firstLoadBytes(browser, app)) / 1000 }]);
    const rows = [];
    for (const game of ['snake', 'snesk', 'centipede'])
      rows.push(await latency(browser, app, game));
    printTable(rows);
  });
}
