/** The way into `dotcade check`. A worker takes as long to load as the command, so they load side by side. */
import type { CheckOptions } from './index.ts';
import { Pool } from './pool.ts';

export async function launch(name: string, patterns: string[], given: CheckOptions): Promise<void> {
  const pool = new Pool(given.timeout * 1000);
  try {
    await (await import('./index.ts')).check(name, patterns, given, pool);
  } finally {
    pool.close();
  }
}
