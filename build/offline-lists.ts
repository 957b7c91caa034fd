import type { Plugin, Rolldown } from 'vite';

/** The modules that playing a built-in game starts from. */
const PLAYING = /\/src\/(games\/\w+\/index\.ts|hosts\/web\/(main\.tsx|worker\.ts))$/;

/**
 * Writes offline.json, the files that the service worker keeps: `games` as soon as it is installed,
 * and `all` once the page is idle.
 */
export function offlineLists(): { page: Plugin; worker: Plugin } {
  const games = new Set<string>();

  function findGames(bundle: Rolldown.OutputBundle): void {
    const add = (file: string): void => {
      const chunk = bundle[file];
      if (games.has(file) || chunk?.type !== 'chunk') return;
      games.add(file);
      for (const style of chunk.viteMetadata?.importedCss ?? []) games.add(style);
      for (const imported of chunk.imports) add(imported);
    };
    for (const [file, chunk] of Object.entries(bundle)) {
      if (chunk.type !== 'chunk') continue;
      // A game's own chunk only re-exports it from the games' shared one.
      if ([chunk.facadeModuleId ?? '', ...chunk.moduleIds].some((id) => PLAYING.test(id)))
        add(file);
    }
  }

  return {
    worker: { name: 'offline-worker', generateBundle: (_, bundle) => findGames(bundle) },
    page: {
      name: 'offline-page',
      enforce: 'post',
      generateBundle(_, bundle) {
        findGames(bundle);
        const all = Object.keys(bundle).filter((file) => file.startsWith('assets/'));
        const source = JSON.stringify({ games: [...games], all });
        this.emitFile({ type: 'asset', fileName: 'offline.json', source });
      },
    },
  };
}
