/**
 * Finds what last changed a dot. The past is run again with a watch on that one dot, so a change that
 * was later undone is found like any other. Only time in which it cannot have changed is left out.
 */
import type { Dot } from '../core/screen.ts';
import type { Cell } from './api.ts';
import { type Excerpt, runExcerpt } from './excerpt.ts';
import type { History } from './history.ts';
import type { Task } from './run.ts';
import type { SearchWorkers } from './search-back.ts';
import type { DebugTarget, TargetCpu, TargetDisplay, Unwatch } from './target.ts';

export interface DotChange {
  readonly tick: number;
  /**
   * `drafted`: it was written then, and came into view later. `wiped`: the end of a frame cleared
   * it, and the next did not draw it.
   */
  readonly how: 'shown' | 'drafted' | 'wiped';
}

/** A change of the colour on show. */
export interface VisibleChange {
  readonly tick: number;
  readonly colour: number;
  /** The colour was drafted earlier, and has only now been put on show. */
  readonly showsDraft: boolean;
  /** The picture moved in memory, as in a page flip, and the dot now shows these bytes. */
  readonly movedTo?: Cell;
  readonly lastRefresh: number | undefined;
  /** On a scanned display, when the dot was switched on or off. */
  readonly switchedAt?: number;
}

/** Gives workers that answer with `lastVisibleIn`. */
export type DotWorkers = (dot: Dot) => SearchWorkers<VisibleChange>;

/** Finds the last change to a dot before a tick. */
export function* lastChange(
  history: History,
  dot: Dot,
  before: number,
  workersFor?: DotWorkers,
): Task<DotChange | null> {
  const [visible] = yield* history.findLast<VisibleChange>(before, {
    workers: workersFor?.(dot),
    watch: ({ display }, found) => watchVisible(display as TargetDisplay, dot, found),
    dependsOn: ({ display }) =>
      display?.mode && {
        bytes: display.bytesAt?.(dot.x, dot.y),
        mode: display.mode,
      },
  });
  return visible ? yield* causeOf(history, dot, visible) : null;
}

/** The last change of a dot's colour in an excerpt, if there is one. */
export function lastVisibleIn(excerpt: Excerpt, replica: DebugTarget, dot: Dot): VisibleChange[] {
  const last: VisibleChange[] = [];
  runExcerpt(replica.machine, excerpt, () =>
    watchVisible(replica.display as TargetDisplay, dot, (change) => {
      last[0] = change;
    }),
  );
  return last;
}

function* causeOf(history: History, dot: Dot, visible: VisibleChange): Task<DotChange> {
  const { tick, colour, showsDraft, movedTo, lastRefresh, switchedAt } = visible;
  if (switchedAt !== undefined) return { tick: switchedAt, how: 'drafted' };
  const [cause] =
    !showsDraft && !movedTo
      ? []
      : yield* history.findLast<DotChange>(tick + 1, {
          likelyFrom: lastRefresh,
          dependsOn: () => movedTo && { bytes: movedTo, mode: () => null },
          watch: ({ cpu, display }, found) =>
            movedTo
              ? (cpu as TargetCpu).watchMemory(movedTo, 'write', (_address, _size, at) =>
                  found({ tick: at, how: 'drafted' }),
                )
              : watchDraft(display as Required<TargetDisplay>, dot, colour, found),
        });
  return cause && cause.tick < tick ? cause : { tick, how: 'shown' };
}

function watchVisible(
  display: TargetDisplay,
  dot: Dot,
  found: (change: VisibleChange) => void,
): Unwatch {
  const { x, y } = dot;
  let lastRefresh: number | undefined;
  const check = (tick: number, isRefresh: boolean, movedTo?: Cell, switchedAt?: number): void => {
    if (display.colourAt(x, y) === colour) return;
    colour = display.colourAt(x, y);
    const showsDraft = isRefresh && (display.framed || display.draftAt?.(x, y) === colour);
    found({ tick, colour, showsDraft, movedTo, lastRefresh, switchedAt });
  };
  const unwatch = display.watch({
    only: dot,
    wrote: display.framed ? undefined : (tick) => check(tick, false),
    refreshed(tick, switchedAt) {
      const before = bytes;
      bytes = display.bytesAt?.(x, y);
      check(tick, true, bytes?.address === before?.address ? undefined : bytes, switchedAt);
      if (display.framed || bytes) lastRefresh = tick;
    },
  });
  let colour = display.colourAt(x, y);
  let bytes = display.bytesAt?.(x, y);
  return unwatch;
}

/** Finds each time that the dot's draft comes to have a colour. */
function watchDraft(
  display: Required<TargetDisplay>,
  dot: Dot,
  wanted: number,
  found: (change: DotChange) => void,
): Unwatch {
  const check = (tick: number, how: DotChange['how']): void => {
    const before = colour;
    colour = display.draftAt(dot.x, dot.y);
    if (colour === wanted && before !== wanted) found({ tick, how });
  };
  const unwatch = display.watch({
    only: dot,
    wrote: (tick) => check(tick, 'drafted'),
    refreshed: (tick) => check(tick, display.framed ? 'wiped' : 'drafted'),
  });
  let colour = display.draftAt(dot.x, dot.y);
  return unwatch;
}
