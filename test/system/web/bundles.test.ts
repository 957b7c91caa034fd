import { readdirSync, readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import viteConfig from '../../../vite.config.ts';

const ASSETS = new URL('../../../dist/web/assets/', import.meta.url);

test.each([
  ['the 8051 loader', 'No display was found on the ports', 1],
  ["the editor's help for MIPS", 'A temporary. A call may change it.', 1],
  ['the MIPS loader, which the editor analyses with too', 'There is no MIPS source here.', 2],
])('the app ships no spare copy of %s', (_, phrase, copies) => {
  const holders = readdirSync(ASSETS).filter((name) =>
    readFileSync(new URL(name, ASSETS), 'utf8').includes(phrase),
  );
  expect(holders).toHaveLength(copies);
});

test('the first load is under 100 kB gzipped', () => {
  const read = (file) => readFileSync(new URL(`../${file}`, ASSETS));
  const { games } = JSON.parse(read('offline.json'));
  const files = ['index.html', 'host.json', 'offline.json', 'service-worker.js', ...games];
  expect(files.reduce((sum, file) => sum + gzipSync(read(file)).length, 0)).toBeLessThan(100_000);
});

test('a clone in ~/src/games keeps the emulators out of the first load', () => {
  const [games] = viteConfig({}).worker.rolldownOptions.output.codeSplitting.groups;
  expect('/home/ann/src/games/dotcade/src/games/snake/index.ts').toMatch(games.test);
  expect('/home/ann/src/games/dotcade/src/machines/pi/machine.ts').not.toMatch(games.test);
});
