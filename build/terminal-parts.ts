import type { Plugin } from 'vite';

const CELLS_FILE = /\/src\/games\/\w+\/cells\.ts$/;

/** Leaves the built-in games' pictures for a small terminal out of the page, which never draws them. */
export function withoutTerminalParts(): Plugin {
  return {
    name: 'without-terminal-parts',
    enforce: 'pre',
    load(id) {
      if (!CELLS_FILE.test(id)) return;
      return `export function drawCells() { throw new Error('build/terminal-parts.ts left this out.'); }`;
    },
  };
}
