import { defineConfig } from 'vite';
import { kindParts } from './build/kind-parts.ts';
import { Licences } from './build/licences.ts';
import { offlineLists } from './build/offline-lists.ts';
import { singleFile } from './build/single-file.ts';
import { withoutTerminalParts } from './build/terminal-parts.ts';

const offline = offlineLists();
const licences = new Licences();
/** On a slow computer, a table of timings would be the first thing that a player sees. */
const checks = { bundlerTimings: false };
/** It is matched against whole paths, and a clone may itself lie in some `src/games`. */
const WORKER_AND_GAMES = /src[\\/](hosts[\\/]web[\\/]worker|games[\\/]\w+[\\/][\w-]+)\.ts$/;

const page = defineConfig({
  root: 'src/hosts/web',
  // Relative addresses let a copy of the app live in any folder of any site.
  base: './',
  plugins: [kindParts('page'), offline.page, licences.collect(), licences.emit()],
  worker: {
    format: 'es',
    plugins: () => [
      kindParts('worker'),
      withoutTerminalParts(),
      offline.worker,
      licences.collect(),
    ],
    // The first load has the worker and all the games, and one file compresses better than many.
    rolldownOptions: {
      // An example imports SNESK directly, which is harmless while all the games share a file.
      checks: { ...checks, ineffectiveDynamicImport: false },
      output: { codeSplitting: { groups: [{ name: 'games', test: WORKER_AND_GAMES }] } },
    },
  },
  build: {
    outDir: '../../../dist/web',
    emptyOutDir: true,
    modulePreload: { polyfill: false },
    rolldownOptions: {
      checks,
      input: ['src/hosts/web/index.html', 'src/hosts/web/service-worker.ts'],
      // A service worker looks after its own folder, under a name that never changes.
      output: {
        entryFileNames: ({ name }) => (name === 'index' ? 'assets/[name]-[hash].js' : '[name].js'),
      },
    },
  },
});

const whole = { checks, output: { codeSplitting: false } };
const exported = defineConfig({
  root: 'src/hosts/web',
  base: './',
  publicDir: false,
  plugins: [kindParts('page'), licences.collect(), singleFile('player.html', licences)],
  worker: {
    format: 'es',
    plugins: () => [kindParts('worker'), licences.collect()],
    rolldownOptions: whole,
  },
  build: {
    outDir: '../../../dist/web',
    emptyOutDir: false,
    modulePreload: false,
    cssCodeSplit: false,
    chunkSizeWarningLimit: 2000,
    rolldownOptions: whole,
  },
});

const report = defineConfig({
  ...exported,
  root: 'src/hosts/report',
  plugins: [kindParts('report'), licences.collect(), singleFile('report.html', licences)],
  build: { ...exported.build, outDir: '../../../dist', assetsInlineLimit: 0 },
});

const command = defineConfig({
  publicDir: false,
  plugins: [licences.collect(), licences.emit()],
  // One bundle starts in half the time. These two find a program beside their own files.
  ssr: { noExternal: true, external: ['esbuild', 'open'] },
  // The library reads only UTF-8 and UTF-16, and its other tables are a quarter of a start-up.
  // Zip names in other code pages are read by Node's own TextDecoder.
  resolve: { alias: { '@exodus/bytes/encoding-browser.js': '@exodus/bytes/encoding-lite.js' } },
  build: {
    target: 'node20',
    rolldownOptions: {
      checks,
      input: {
        cli: 'src/hosts/cli/main.ts',
        'check-worker': 'src/hosts/cli/check/worker.ts',
        index: 'src/hosts/library/index.ts',
        kit: 'src/kit/index.ts',
      },
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
});

export default defineConfig(({ isSsrBuild, mode }) => {
  if (isSsrBuild) return command;
  return { exported, report }[mode] ?? page;
});
