/** The built-in rubrics. They use the same API, in src/check, as a teacher's own. */

import type { Rubric } from '../check/rubric.ts';

/** The rubrics that `dotcade check` knows by name. Each is imported when it is used. */
export const RUBRICS: ReadonlyMap<string, () => Promise<{ default: Rubric }>> = new Map<
  string,
  () => Promise<{ default: Rubric }>
>([
  ['centipede', () => import('./centipede/index.ts')],
  ['runs', () => import('./runs.ts')],
]);
