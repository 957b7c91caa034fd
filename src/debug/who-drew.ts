import type { Past } from './past.ts';
import type { Display, Probe, Unwatch } from './probe.ts';
import type { Task } from './run.ts';

export interface Change {
  readonly tick: number;
  /**
   * `drafted`: it was written then, and came into view later. `wiped`: the end of a frame cleared
   * it, and the next did not draw it.
   */
  readonly how: 'shown' | 'drafted' | 'wiped';
}

interface Seen {
  readonly tick: number;
  readonly colour: number;
  /** The colour was written earlier, and has only now been put on show. */
  readonly revealed: boolean;
  readonly lastRefresh: number | undefined;
}

/** The last change to a dot before a tick, or null if there has been none. */
export function* lastChange(past: Past, dot: number, before: number): Task<Change | null> {
  let framed = false;
  const [seen] = yield* past.findLast<Seen>(before, {
    watch: ({ display }, found) => {
      framed = display?.framed ?? false;
      return watchShown(display as Display, dot, found);
    },
  });
  if (!seen) return null;
  const [drafted] = !seen.revealed
    ? []
    : yield* past.findLast<Change>(seen.tick + 1, {
        likelyFrom: framed ? seen.lastRefresh : undefined,
        watch: (probe, found) => watchDraft(probe, dot, seen.colour, found),
      });
  return drafted && drafted.tick < seen.tick ? drafted : { tick: seen.tick, how: 'shown' };
}

function watchShown(display: Display, dot: number, found: (seen: Seen) => void): Unwatch {
  let lastRefresh: number | undefined;
  const check = (tick: number, isRefresh: boolean): void => {
    if (display.dot(dot) === colour) return;
    colour = display.dot(dot);
    const revealed = isRefresh && (display.framed || display.draft?.(dot) === colour);
    found({ tick, colour, revealed, lastRefresh });
  };
  const unwatch = display.watch({
    only: dot,
    wrote: display.framed ? undefined : (tick, each) => each === dot && check(tick, false),
    refreshed: (tick) => {
      check(tick, true);
      lastRefresh = tick;
    },
  });
  let colour = display.dot(dot);
  return unwatch;
}

/** Finds each time that the dot's draft comes to have a colour. */
function watchDraft(
  probe: Probe,
  dot: number,
  wanted: number,
  found: (change: Change) => void,
): Unwatch {
  const display = probe.display as Required<Display>;
  const check = (tick: number, how: Change['how']): void => {
    const before = colour;
    colour = display.draft(dot);
    if (colour === wanted && before !== wanted) found({ tick, how });
  };
  const unwatch = display.watch({
    only: dot,
    wrote: (tick, each) => (each === dot || each < 0) && check(tick, 'drafted'),
    refreshed: (tick) => check(tick, display.framed ? 'wiped' : 'drafted'),
  });
  let colour = display.draft(dot);
  return unwatch;
}
