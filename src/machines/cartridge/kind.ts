import { LoadError } from '../../core/diagnostic.ts';
import type { Kind } from '../../core/kind.ts';

const SCRIPT: Kind = {
  form: 'script',
  extensions: ['.ts', '.js', '.mts', '.mjs'],
  recognises: ({ text }) => /\bdefineCartridge\b/.test(text),
  buildTool: 'esbuild',
  // A link, zip, replay or submission must never bring JavaScript to run.
  async load(_folder, entry) {
    throw new LoadError([
      {
        severity: 'error',
        message:
          entry === undefined
            ? 'There is no program among these files.'
            : 'Scripts are not run from here.',
        file: entry,
        remedy:
          'A cartridge calls defineCartridge. It runs only from your own disk, as in: dotcade my-game',
      },
    ]);
  },
};

export const CARTRIDGE_KINDS = [SCRIPT];
