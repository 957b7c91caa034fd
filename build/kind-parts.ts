import { basename } from 'node:path';
import type { Plugin } from 'vite';

const KIND_FILE = /\/src\/machines\/[^/]+\/kind\.ts$/;
const ABSENT = '\0absent-kind-part';

type Bundle = 'page' | 'report' | 'analyser' | 'player';

/** Which bundle calls each module that a `kind.ts` imports lazily. The player calls all others. */
const CALLERS: Readonly<Record<string, Bundle>> = {
  'help.ts': 'page',
  'analysis.ts': 'analyser',
  'survey.ts': 'analyser',
};

/**
 * The page, its workers and a report are bundled apart, and all of them import the registry of
 * kinds. This leaves out of each the parts that it never calls, so that none is shipped twice.
 */
export function kindParts(place: 'page' | 'report' | 'worker'): Plugin {
  let bundle: Bundle = place === 'report' ? place : 'page';
  return {
    name: 'kind-parts',
    enforce: 'pre',
    buildStart({ input }) {
      if (place !== 'worker') return;
      bundle = Object.values(input).some((file) => /analyser\.ts$/.test(file))
        ? 'analyser'
        : 'player';
    },
    resolveId(source, importer, { kind }) {
      if (kind !== 'dynamic-import' || !KIND_FILE.test(importer ?? '')) return;
      if ((CALLERS[basename(source)] ?? 'player') !== bundle) return ABSENT;
    },
    load(id) {
      if (id === ABSENT) return `throw new Error('build/kind-parts.ts left this module out.');`;
    },
  };
}
