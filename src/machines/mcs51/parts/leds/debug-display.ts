/** LEDs as the debugger and the grader see them. */
import { intercept } from '../../../../debug/intercept.ts';
import { shareHook } from '../../../../debug/share-hook.ts';
import type { DisplayWatcher, TargetDisplay, Unwatch } from '../../../../debug/target.ts';
import type { DisplayCpu } from '../part.ts';
import { ScannedDisplay } from './displays.ts';
import type { Max7219Display } from './max7219-display.ts';

/** Observes a display without changing it. */
interface LedWatcher {
  /** Firmware has switched scanned LEDs on or off. */
  driven(): void;
  /** The picture may have changed: by the running instruction, or else by itself on this tick. */
  refreshed(tick?: number): void;
}

export type WatchedLeds = ScannedDisplay | Max7219Display;

/** Firmware that has sent a MAX7219 nothing for this long has finished drawing. */
const QUIET_MS = 5;

export function debugLeds(panel: WatchedLeds, cpu: DisplayCpu): TargetDisplay {
  const { width, height } = panel.picture.screen();
  let wrappers: Unwatch[] = [];
  const addWatcher = shareHook<LedWatcher>((watchers) => {
    for (const remove of wrappers) remove();
    wrappers = watchers ? wrapDevices(panel, watchers) : [];
  });
  return {
    width,
    height,
    quietTicks: panel instanceof ScannedDisplay ? 0 : (QUIET_MS * cpu.ticksPerSecond) / 1000,
    colourAt: (x, y) => panel.picture.colourAt(x, y),
    watch: (watcher) => addWatcher(ledWatcherFor(panel, cpu, watcher)),
  };
}

/** The devices are watched from outside, so that neither they nor their panel know of it. */
function wrapDevices(panel: WatchedLeds, watchers: readonly LedWatcher[]): Unwatch[] {
  const refreshed = (tick?: number): void => {
    for (const watcher of watchers) watcher.refreshed(tick);
  };
  if (!(panel instanceof ScannedDisplay)) {
    return panel.chains.map((chain) =>
      intercept(chain, 'load', (load) => () => {
        load();
        refreshed();
      }),
    );
  }
  return [
    intercept(panel.leds, 'drive', (drive) => (...lines) => {
      const isNewFrame = drive(...lines);
      if (isNewFrame) refreshed();
      for (const watcher of watchers) watcher.driven();
      return isNewFrame;
    }),
    intercept(panel.leds, 'poll', (poll) => (now) => {
      const isNewFrame = poll(now);
      if (isNewFrame) refreshed(now - 1);
      return isNewFrame;
    }),
  ];
}

/** A stretch of time in which a dot conducts. */
interface Pulse {
  readonly start: number;
  end: number;
}

function ledWatcherFor(
  panel: WatchedLeds,
  cpu: DisplayCpu,
  { only, drew, wrote, refreshed }: DisplayWatcher,
): LedWatcher {
  const { picture } = panel;
  const watched = (only && picture.layout[only.y]?.[only.x]) ?? [];
  let current: Pulse | undefined;
  let proper: Pulse | undefined;
  return {
    driven() {
      if (watched.length === 0) return;
      const { tick } = cpu.cause();
      if (current) current.end = tick;
      // A ghost's pulse is far shorter than the one that lights the dot.
      const isProper = current && 4 * lengthOf(current) >= lengthOf(proper);
      if (isProper) proper = current;
      current = watched.some((led) => panel instanceof ScannedDisplay && panel.leds.conducts(led))
        ? (current ?? { start: tick, end: tick })
        : undefined;
    },
    refreshed(tick = cpu.cause().tick) {
      for (const [y, row] of wrote && !only ? picture.layout.entries() : []) {
        for (const x of row.keys()) wrote?.(tick, x, y);
      }
      const isLit = only && picture.colourAt(only.x, only.y) !== 0;
      const pauses = refreshed?.(tick, isLit ? proper?.start : proper?.end) === true;
      if (drew?.(tick) === true || pauses) cpu.pause();
    },
  };
}

function lengthOf(pulse: Pulse | undefined): number {
  return pulse ? pulse.end - pulse.start : 0;
}
