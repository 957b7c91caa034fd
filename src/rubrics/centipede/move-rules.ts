import { SIZE, xOf } from './cells.ts';

/** The rules of movement: going straight, and turning for each of two causes. */
export type Rule = 'crawl' | 'edge' | 'mushroom';

/** The rule that decides the next move of a centipede's head. */
export function nextRule(head: number, heading: number, mushrooms: readonly number[]): Rule {
  const x = xOf(head) + heading;
  if (x < 0 || x >= SIZE) return 'edge';
  return mushrooms.includes(head + heading) ? 'mushroom' : 'crawl';
}
