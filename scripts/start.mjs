/** Sets a clone up as far as it needs, and then is the `dotcade` command. */
import { buildIfStale, install } from './set-up.mjs';

install();
buildIfStale();
await import('../dist/cli.js');
