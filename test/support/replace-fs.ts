import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { onTestFinished, vi } from 'vitest';

/**
 * Replaces a function of `node:fs` until the test ends. `make` is given the real one. `vi.mock`
 * would miss the modules that an earlier test file has imported.
 */
export function replaceFs(name, make) {
  const replacement = make(fs[name]);
  const spy = vi.spyOn(fs, name).mockImplementation(replacement);
  syncBuiltinESMExports();
  onTestFinished(() => {
    spy.mockRestore();
    syncBuiltinESMExports();
  });
  return spy;
}
