import { defineConfig } from 'vite';

export default defineConfig({
  logLevel: 'warn',
  build: {
    ssr: true,
    outDir: 'node_modules/.cache/bench',
    target: 'node20',
    rolldownOptions: {
      input: ['bench/main.ts', 'bench/pi/search-thread.ts'],
      output: { chunkFileNames: '[name]-[hash].js' },
    },
  },
});
