import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    globalSetup: 'test/support/build.ts',
    // These only catch hangs: no test measures speed.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
