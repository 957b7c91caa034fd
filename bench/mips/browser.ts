import { readFileSync } from 'node:fs';
import { build } from 'esbuild';
import { CHROME, launchBrowser } from '../../test/support/browser.ts';
import { median, printTable } from '../measure.ts';
import { type PageRun, runAsPage } from './as-page.ts';
import { KERNELS } from './kernels.ts';

const RUNS = 3;
/** V8 would otherwise hand each run the code that it optimised for the one before. */
const NO_CACHE = '--js-flags=--no-wasm-native-module-cache-enabled';
const WORKER = `import { runAsPage } from './as-page.ts';
onmessage = ({ data }) => postMessage(runAsPage(...data));`;

/** Runs in the page. Its worker is kept, as the app's is. */
function runInWorker([script, ...data]: string[]): Promise<PageRun> {
  const page = window as { worker?: Worker };
  page.worker ??= new Worker(URL.createObjectURL(new Blob([script], { type: 'text/javascript' })));
  const { worker } = page;
  return new Promise((resolve, reject) => {
    worker.onmessage = (event) => resolve(event.data);
    worker.onerror = ({ message }) => reject(new Error(message));
    worker.postMessage(data);
  });
}

/** The long runs in Node and in Chromium alternately, by the wall clock, as a worker has no other. */
export async function inBrowser(): Promise<void> {
  if (!CHROME) return console.log('The browser is left out, since no Chromium was found.\n');
  const stdin = { contents: WORKER, resolveDir: 'bench/mips' };
  const { outputFiles } = await build({ stdin, bundle: true, write: false });
  const browser = await launchBrowser([NO_CACHE]);
  try {
    const page = await browser.newPage();
    const rows = [];
    for (const { name, long } of KERNELS) {
      const source = readFileSync(`bench/mips/${name}.asm`, 'utf8');
      const [inNode, inChromium]: PageRun[][] = [[], []];
      for (let i = 0; i < RUNS; i++) {
        inNode.push(runAsPage(source, long.input));
        inChromium.push(
          await page.evaluate(runInWorker, [outputFiles[0].text, source, long.input]),
        );
      }
      const wrong = [...inNode, ...inChromium].find(
        ({ output }) => output.trim() !== long.checksum,
      );
      if (wrong) throw new Error(`${name} printed "${wrong.output}".`);
      const [node, chromium] = [inNode, inChromium].map((runs) => median(runs.map(({ ms }) => ms)));
      rows.push({
        Program: name,
        'Node, million/s': long.instructions / node / 1000,
        'Chromium, million/s': long.instructions / chromium / 1000,
        "Chromium's time / Node's": chromium / node,
        'Longest slice in Chromium, ms': median(inChromium.map((run) => run.longestSliceMs)),
      });
    }
    console.log(`With rewind on, in Node and in a worker of Chromium ${browser.version()}:\n`);
    printTable(rows);
  } finally {
    await browser.close();
  }
}
