import { configDefaults, defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    // The default leaves a core free, which on two cores is half of them.
    maxWorkers: '100%',
    // These only catch hangs: no test measures speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    tags: [
      { name: 'slow', description: 'Takes about a second or more, so `test:unit` leaves it out.' },
    ],
    projects: [
      {
        extends: true,
        test: {
          name: 'unit',
          include: ['test/**/*.test.ts'],
          exclude: [...configDefaults.exclude, 'test/system/**'],
          // Importing the emulators again for each file would take longer than the tests.
          isolate: false,
        },
      },
      {
        extends: true,
        test: {
          name: 'system',
          include: ['test/system/**/*.test.ts'],
          globalSetup: 'test/support/build.ts',
        },
      },
    ],
  },
});
