import { defineConfig } from 'vite';

export default defineConfig({
  logLevel: 'warn',
  build: { ssr: 'bench/main.ts', outDir: 'node_modules/.cache/bench', target: 'node20' },
});
