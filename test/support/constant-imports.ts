import type { Plugin } from 'vite';

const RELATIVE_IMPORT = /^import (\{[^}]*\}|\* as \w+) from ("\.[^"]*");/gm;

/**
 * Vitest reads an imported name through a getter at every use, which makes the emulators' loops two
 * or three times slower than in the build. This copies each into a constant. That is safe because
 * the linter forbids import cycles, and no module assigns to what it exports.
 */
export const constantImports: Plugin = {
  name: 'constant-imports',
  enforce: 'post',
  transform: {
    filter: { id: /\.ts$/ },
    handler(code) {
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
