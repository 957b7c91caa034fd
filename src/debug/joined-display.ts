import type { Dot, Panel, Screen } from '../core/screen.ts';
import type { DisplayWatcher, TargetDisplay } from './target.ts';

/** The display of a screen that joins several, given the display of each of its panels. */
export function joinDisplays(screen: Screen, displays: readonly TargetDisplay[]): TargetDisplay {
  const { width, height, panels } = screen;
  if (!panels) return displays[0];
  const colour = (x: number, y: number, isDraft: boolean): number => {
    for (const [index, panel] of panels.entries()) {
      const dot = withinPanel(panel, { x, y });
      if (!dot) continue;
      const own = displays[index];
      const draft = isDraft ? own.draftAt?.(dot.x, dot.y) : undefined;
      return panel.firstColour + (draft ?? own.colourAt(dot.x, dot.y));
    }
    return 0;
  };
  return {
    width,
    height,
    quietTicks: Math.max(...displays.map(({ quietTicks }) => quietTicks)),
    takesCommands: displays.some(({ takesCommands }) => takesCommands),
    colourAt: (x, y) => colour(x, y, false),
    draftAt: (x, y) => colour(x, y, true),
    watch(watcher) {
      const stops = displays.map((own, index) =>
        own.watch(named(panelWatcher(watcher, panels[index]), `display ${index + 1}`)),
      );
      return () => {
        for (const stop of stops) stop();
      };
    },
  };
}

function withinPanel({ x, y, width, height, scale }: Panel, dot: Dot): Dot | undefined {
  const [across, down] = [Math.floor((dot.x - x) / scale), Math.floor((dot.y - y) / scale)];
  const isInside = across >= 0 && across < width && down >= 0 && down < height;
  return isInside ? { x: across, y: down } : undefined;
}

/** Says in the LCD log which display each byte is for. */
function named(watcher: DisplayWatcher, name: string): DisplayWatcher {
  const { transferred } = watcher;
  if (!transferred) return watcher;
  return {
    ...watcher,
    transferred: (event) => transferred({ ...event, chip: `${name} ${event.chip}`.trim() }),
  };
}

function panelWatcher(watcher: DisplayWatcher, panel: Panel): DisplayWatcher {
  const { only, wrote } = watcher;
  if (only) {
    const own = withinPanel(panel, only);
    return {
      ...watcher,
      only: own,
      wrote: own && wrote && ((tick) => wrote(tick, only.x, only.y)),
    };
  }
  if (!wrote) return watcher;
  const { scale } = panel;
  return {
    ...watcher,
    wrote(tick, x, y) {
      for (let at = 0; at < scale * scale; at++) {
        wrote(
          tick,
          panel.x + x * scale + (at % scale),
          panel.y + y * scale + Math.floor(at / scale),
        );
      }
    },
  };
}
