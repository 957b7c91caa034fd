import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';

/** A built Dotcade. */
export interface Build {
  readonly name: string;
  readonly cli: string;
  readonly library: string;
}

function buildIn(name: string, checkout: string): Build {
  const [cli, library] = ['cli.js', 'index.js'].map((file) =>
    resolve(join(checkout, 'dist', file)),
  );
  if (!existsSync(cli)) throw new Error(`There is no ${cli}. Run "npm run build" in ${checkout}.`);
  return { name, cli, library };
}

/** This build, and the one in the folder that DOTCADE_PEER names, such as the last release. */
export const BUILDS: readonly Build[] = [
  buildIn('Dotcade', '.'),
  ...(process.env.DOTCADE_PEER ? [buildIn('Peer build', process.env.DOTCADE_PEER)] : []),
];
