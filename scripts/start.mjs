/** Sets a clone up as far as it needs, and then is the `dotcade` command. */
import { build, install } from './set-up.mjs';

install();
build();
await import('../dist/cli.js');
