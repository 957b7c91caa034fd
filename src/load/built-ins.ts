import type { Program } from '../core/program.ts';

/** The programs that come with Dotcade. Each is fetched only when it is played. */
export const BUILT_INS: ReadonlyMap<string, () => Promise<{ default: Program }>> = new Map([
  ['snake', () => import('../games/snake/index.ts')],
  ['snesk', () => import('../games/snesk/index.ts')],
  ['centipede', () => import('../games/centipede/index.ts')],
]);
