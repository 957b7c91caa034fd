import type { Plugin, Rolldown } from 'vite';

/** What the shelf loads at once, besides the entries. */
const FIRST = /\/src\/games\/\w+\/index\.ts$/;
/** What is large and rarely wanted. It is kept for offline use only once it has been used. */
const ON_DEMAND = /\/(workbench\/|debug\/|debugger\.ts|gb2312)/i;

/** Writes offline.json: the files that the service worker keeps at first, and those for later. */
export function offlineLists(): { page: Plugin; worker: Plugin } {
  const first = new Set<string>();
  const later = new Set<string>();

  function sort(bundle: Rolldown.OutputBundle): void {
    const add = (list: Set<string>, file: string): void => {
      const chunk = bundle[file];
      if (list.has(file) || chunk?.type !== 'chunk') return;
      list.add(file);
      for (const style of chunk.viteMetadata?.importedCss ?? []) list.add(style);
      for (const imported of chunk.imports) add(list, imported);
      for (const lazy of chunk.dynamicImports) {
        const target = bundle[lazy];
        const modules = target?.type === 'chunk' ? target.moduleIds : [];
        if (modules.some((id) => FIRST.test(id))) add(first, lazy);
        else if (!modules.some((id) => ON_DEMAND.test(id))) add(later, lazy);
      }
    };
    for (const [file, chunk] of Object.entries(bundle)) {
      if (chunk.type === 'chunk' && chunk.isEntry && file.startsWith('assets/')) add(first, file);
    }
  }

  return {
    worker: { name: 'offline-worker', generateBundle: (_, bundle) => sort(bundle) },
    page: {
      name: 'offline-page',
      enforce: 'post',
      generateBundle(_, bundle) {
        sort(bundle);
        const source = JSON.stringify({ first: [...first], later: [...later] });
        this.emitFile({ type: 'asset', fileName: 'offline.json', source });
      },
    },
  };
}
