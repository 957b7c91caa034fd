import { quote } from './diagnostic.ts';

/** Bounds the search, so that a huge program with many errors is still quick. */
const MAX_CANDIDATES = 5000;

/** "Did you mean…?", if a known word differs only by letter case or a typo or two. */
export function didYouMean(word: string, known: Iterable<string>): string | undefined {
  const typed = word.toLowerCase();
  let allowed = typed.length > 60 ? 0 : typed.length > 5 ? 2 : typed.length > 1 ? 1 : 0;
  let best: string | undefined;
  let tried = 0;
  for (const candidate of known) {
    if (++tried > MAX_CANDIDATES) break;
    // Each match tightens the bound, so the nearest wins, and the earliest of those.
    while (allowed >= 0 && candidate !== word && near(typed, candidate.toLowerCase(), allowed)) {
      best = candidate;
      allowed--;
    }
  }
  return best && `Did you mean ${quote(best)}?`;
}

/** Whether so many insertions, deletions, changes or swaps turn one word into the other. */
function near(a: string, b: string, edits: number): boolean {
  if (edits === 0 || a === b) return a === b;
  if (Math.abs(a.length - b.length) > edits) return false;
  let same = 0;
  while (a[same] === b[same]) same++;
  const after = (skipA: number, skipB: number): boolean =>
    near(a.slice(same + skipA), b.slice(same + skipB), edits - 1);
  const swapped = a[same] === b[same + 1] && a[same + 1] === b[same];
  return after(1, 1) || after(1, 0) || after(0, 1) || (swapped && after(2, 2));
}
