import type { Plugin, Rolldown } from 'vite';

/** What the shelf loads at once, besides the entries. */
const FIRST = /\/src\/games\/\w+\/index\.ts$/;
/** What is large and rarely wanted. It is kept for offline use only once it has been used. */
const ON_DEMAND = /\/fonts\/gb2312/;
/** What players never pay for. All of it is kept once the workbench has been opened. */
const WORKBENCH = /\/src\/(hosts\/web\/workbench\/|hosts\/debugger\.ts|\w+\/debug\/probe\.ts)/;

/** Writes offline.json: the files that the service worker keeps, and when. */
export function offlineLists(): { page: Plugin; worker: Plugin } {
  const first = new Set<string>();
  const later = new Set<string>();
  const workbench = new Set<string>();

  function sort(bundle: Rolldown.OutputBundle): void {
    const holds = (file: string, pattern: RegExp): boolean => {
      const chunk = bundle[file];
      return chunk?.type === 'chunk' && chunk.moduleIds.some((id) => pattern.test(id));
    };
    const add = (list: Set<string>, file: string): void => {
      const chunk = bundle[file];
      if (list.has(file) || chunk?.type !== 'chunk') return;
      list.add(file);
      for (const style of chunk.viteMetadata?.importedCss ?? []) list.add(style);
      for (const imported of chunk.imports) add(list, imported);
      for (const lazy of chunk.dynamicImports) {
        if (holds(lazy, ON_DEMAND)) continue;
        if (list === workbench || holds(lazy, WORKBENCH)) add(workbench, lazy);
        else add(holds(lazy, FIRST) ? first : later, lazy);
      }
    };
    for (const [file, chunk] of Object.entries(bundle)) {
      if (chunk.type === 'chunk' && chunk.isEntry && file.startsWith('assets/')) {
        add(holds(file, WORKBENCH) ? workbench : first, file);
      }
    }
  }

  return {
    worker: { name: 'offline-worker', generateBundle: (_, bundle) => sort(bundle) },
    page: {
      name: 'offline-page',
      enforce: 'post',
      generateBundle(_, bundle) {
        sort(bundle);
        const source = JSON.stringify({
          first: [...first],
          later: [...later],
          workbench: [...workbench],
        });
        this.emitFile({ type: 'asset', fileName: 'offline.json', source });
      },
    },
  };
}
