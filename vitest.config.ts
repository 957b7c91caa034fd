import { configDefaults, defineConfig } from 'vitest/config';
import { constantImports } from './test/support/constant-imports.ts';

const plugins = [constantImports];
const shared = {
  // Importing the emulators and Playwright again for each file would take longer than most tests.
  isolate: false,
  // These only catch hangs: no test measures speed.
  testTimeout: 120_000,
  hookTimeout: 120_000,
};

export default defineConfig({
  test: {
    // The default leaves a core free, which on two cores is half of them.
    maxWorkers: '100%',
    tags: [
      { name: 'slow', description: 'Takes about a second or more, so `test:unit` leaves it out.' },
    ],
    projects: [
      {
        plugins,
        test: {
          ...shared,
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: [...configDefaults.exclude, 'test/system/**'],
        },
      },
      {
        plugins,
        test: {
          ...shared,
          name: 'system',
          include: ['test/system/**/*.test.ts'],
          globalSetup: 'test/support/build.ts',
          // Node runs the build as it is, with no transform.
          server: { deps: { external: [/\/dist\/[^/]+\.js$/] } },
        },
      },
    ],
  },
});
