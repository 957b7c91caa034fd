import type { Plugin } from 'vite';

const RELATIVE_IMPORT = /^import (\{[^}]*\}|\* as \w+) from ("\.[^"]*");/gm;

/**
 * Vitest reads an imported name through a getter at every use, which makes the emulators' loops much
 * slower than in the build. This copies each into a constant, which is safe as long as the linter
 * forbids import cycles and no export is a variable.
 */
export const constantImports: Plugin = {
  name: 'constant-imports',
  enforce: 'post',
  transform: {
    filter: { id: /\.ts$/ },
    handler(code) {
      if (/^export let /m.test(code)) this.error('Tests would not see an `export let` change.');
      const bound = code.replace(RELATIVE_IMPORT, (_, names: string, path: string, at: number) => {
        const imported = `__imported${at}`;
        const constants = names.startsWith('*')
          ? `${names.slice('* as '.length)} = { ...${imported} }`
          : `${names.replaceAll(' as ', ': ')} = ${imported}`;
        return `import * as ${imported} from ${path}; const ${constants};`;
      });
      // Every line keeps its number, so the source map still holds.
      return { code: bound, map: null };
    },
  },
};
