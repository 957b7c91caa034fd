import type { Program } from '../core/program.ts';
import type { Source } from './source.ts';

export interface BuiltIn {
  readonly default: Program;
  /** An example's files. A replay holds these, so that the example is free to change. */
  readonly source?: Source;
}

/** The programs that come with Dotcade. Each is fetched only when it is played. */
export const BUILT_INS = new Map<string, () => Promise<BuiltIn>>([
  ['snake', () => import('../games/snake/index.ts')],
  ['snesk', () => import('../games/snesk/index.ts')],
  ['centipede', () => import('../games/centipede/index.ts')],
  ['blocks', () => import('../games/blocks/index.ts')],
  ['centipede-mips', () => import('./examples/centipede-mips.ts')],
  ['snake-8051', () => import('./examples/snake-8051.ts')],
  ['snesk-pi', () => import('./examples/snesk-pi.ts')],
]);
