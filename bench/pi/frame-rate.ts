/** Plays an image in the app itself, in a window of 1920x1080. */
import { withApp } from '../app.ts';

const WARM_UP_MS = 2000;
const PLAY_MS = 4000;

/** Runs in the page. It counts the worker's frames, and those that change the picture. */
function countPictures(): void {
  const counts = { frames: 0, pictures: 0 };
  const { postMessage } = MessagePort.prototype;
  // The page asks for a frame only once it has had the one before.
  MessagePort.prototype.postMessage = function (...args: unknown[]): void {
    Reflect.apply(postMessage, this, args);
    if (JSON.stringify(args[0]).includes('"advance"')) counts.frames++;
  };
  let isCounted = false;
  const { putImageData } = CanvasRenderingContext2D.prototype;
  CanvasRenderingContext2D.prototype.putImageData = function (...args: unknown[]): void {
    Reflect.apply(putImageData, this, args);
    if (isCounted) return;
    counts.pictures++;
    isCounted = true;
    queueMicrotask(() => {
      isCounted = false;
    });
  };
  Object.assign(window, { counts });
}

export async function frameRate(
  name: string,
  path: string,
  speed: number,
): Promise<Record<string, string | number>[]> {
  const rows: Record<string, string | number>[] = [];
  const target = [path, '--set', `speed=${speed}`];
  await withApp(async (browser, app) => {
    const session = await browser.newBrowserCDPSession();
    const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
    const look = async (): Promise<number[]> => {
      const { processInfo } = await session.send('SystemInfo.getProcessInfo');
      const cpuMs = 1000 * processInfo.reduce((sum, { cpuTime }) => sum + cpuTime, 0);
      const inPage = `[performance.now(), counts.frames, counts.pictures, +document.querySelector('.time-bar input').max]`;
      return [cpuMs, ...(await page.evaluate<number[]>(inPage))];
    };
    await page.addInitScript(countPictures);
    await page.goto(app);
    await page.waitForFunction('counts.pictures > 3');
    await page.waitForTimeout(WARM_UP_MS);
    const before = await look();
    await page.waitForTimeout(PLAY_MS);
    const [cpuMs, ms, frames, pictures, playedMs] = (await look()).map(
      (value, i) => value - before[i],
    );
    rows.push({
      '1920x1080 in Chromium': name,
      'Frames a second': (1000 * frames) / ms,
      'New pictures a second': (1000 * pictures) / ms,
      'Share of real time': playedMs / ms,
      'CPU ms a frame, all of Chromium': cpuMs / frames,
    });
  }, target);
  return rows;
}
