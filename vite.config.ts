import { defineConfig } from 'vite';
import { offlineLists } from './build/offline-lists.ts';

const offline = offlineLists();

const page = defineConfig({
  root: 'src/hosts/web',
  // Relative addresses let a copy of the app live in any folder of any site.
  base: './',
  plugins: [offline.page],
  worker: { format: 'es', plugins: () => [offline.worker] },
  build: {
    outDir: '../../../dist/web',
    emptyOutDir: true,
    modulePreload: { polyfill: false },
    rolldownOptions: {
      input: ['src/hosts/web/index.html', 'src/hosts/web/service-worker.ts'],
      // A service worker looks after its own folder, under a name that never changes.
      output: {
        entryFileNames: ({ name }) => (name === 'index' ? 'assets/[name]-[hash].js' : '[name].js'),
      },
    },
  },
});

const command = defineConfig({
  publicDir: false,
  // One bundle starts in half the time. `open` finds a script beside its own files.
  ssr: { noExternal: true, external: ['open'] },
  build: {
    target: 'node20',
    rolldownOptions: {
      input: { cli: 'src/hosts/cli/main.ts' },
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
});

export default defineConfig(({ isSsrBuild }) => (isSsrBuild ? command : page));
