/** Builds the package as npm installs or packs it. */
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { build, install, ROOT } from './set-up.mjs';

// In a global install from a git URL, npm installs no tools for the build. Without --install-links
// it also links the command to a clone that it then deletes (npm/cli issue 8440).
const { npm_config_global: isGlobal, npm_config_install_links: copies } = process.env;
if (isGlobal && !copies && /[\\/]tmp[\\/]git-clone/.test(ROOT)) {
  console.error('To install Dotcade globally from a git URL, add --install-links to the command.');
  process.exit(1);
}
if (!existsSync(join(ROOT, 'node_modules/vite'))) install();
build();
