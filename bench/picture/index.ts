import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { buildSync } from 'esbuild';
import type { Browser } from 'playwright-core';
import type { Screen } from '../../src/core/screen.ts';
import { ScreenDiffer } from '../../src/core/screen-update.ts';
import { BitmapDisplay } from '../../src/devices/displays/bitmap-display.ts';
import { BytePanel } from '../../src/devices/displays/byte-panel.ts';
import { Ks0108 } from '../../src/devices/displays/ks0108.ts';
import { LedPanel } from '../../src/devices/displays/led-panel.ts';
import { Ssd1306 } from '../../src/devices/displays/ssd1306.ts';
import { TileDisplay } from '../../src/devices/displays/tile-display.ts';
import { CHROME, launchBrowser } from '../../test/support/browser.ts';
import { cpuMs, printTable } from '../measure.ts';

const STILL_FRAMES = 600;
const FRAMES = 180;

function stillPictures(): void {
  const memory = new Uint8Array(4 * 1024 * 1024);
  const displays: Record<string, { screen(): Screen }> = {
    KS0108: new Ks0108(),
    SSD1306: new Ssd1306(),
    'LED panel': new LedPanel(memory),
    'Byte panel': new BytePanel(memory),
    'Tile display': new TileDisplay(memory),
    'Bitmap Display, 1024x1024': new BitmapDisplay(memory, 1024, 1024, () => []),
  };
  const rows = Object.entries(displays).map(([name, display]) => {
    const differ = new ScreenDiffer();
    let sent = 0;
    const ms = cpuMs(() => {
      for (let frame = 0; frame < STILL_FRAMES; frame++)
        if (differ.update(display.screen())) sent++;
    });
    return { 'A still picture on': name, 'Times sent': sent, 'CPU ms a frame': ms / STILL_FRAMES };
  });
  printTable(rows);
}

async function fullHd(browser: Browser, address: string): Promise<void> {
  const session = await browser.newBrowserCDPSession();
  const browserCpuMs = async (): Promise<number> => {
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    return 1000 * processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
  };
  const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
  await page.goto(address);
  const rows = [];
  for (const scene of await page.evaluate<string[]>('scenes()')) {
    const play = (frames: number): Promise<{ ms: number; bytes: number }> =>
      page.evaluate(`play(${JSON.stringify(scene)}, ${frames})`);
    await play(20);
    const before = await browserCpuMs();
    const { ms, bytes } = await play(FRAMES);
    rows.push({
      '1920x1080 in true colour': scene,
      'Frames a second': (1000 * FRAMES) / ms,
      'kB sent a frame': bytes / FRAMES / 1000,
      'CPU ms a frame, all of Chromium': ((await browserCpuMs()) - before) / FRAMES,
    });
  }
  printTable(rows);
}

/** The picture's way from a display's memory to the canvas, with no CPU emulated. */
export default async function picture(): Promise<void> {
  stillPictures();
  if (!CHROME) return console.log('Skipped: no Chromium or Chrome was found.\n');
  const entryPoints = ['bench/picture/page.ts', 'bench/picture/worker.ts'];
  const [page, worker] = buildSync({
    entryPoints,
    bundle: true,
    write: false,
    outdir: '.',
  }).outputFiles;
  const server = createServer(({ url }, response) => {
    const isWorker = url === '/worker.js';
    response.writeHead(200, { 'Content-Type': isWorker ? 'text/javascript' : 'text/html' });
    response.end(isWorker ? worker.text : `<body style="margin:0"><script>${page.text}</script>`);
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const browser = await launchBrowser();
  try {
    await fullHd(browser, `http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
  } finally {
    await browser.close();
    server.close().closeAllConnections();
  }
}
