/** LEDs as the debugger and the grader see them. */
import { shareHook } from '../../../../debug/share-hook.ts';
import type { DisplayWatcher, TargetDisplay } from '../../../../debug/target.ts';
import type { LedPicture } from '../../../../devices/leds/led-picture.ts';
import type { DisplayCpu } from '../part.ts';

/** Observes a display without changing it. */
export interface LedWatcher {
  /** Firmware has switched scanned LEDs on or off. */
  driven(): void;
  /** The picture may have changed: by the running instruction, or else by itself on this tick. */
  refreshed(tick?: number): void;
}

export interface WatchedLeds {
  readonly picture: LedPicture;
  setWatcher(watcher: LedWatcher | null): void;
  /** For scanned LEDs: whether current flows through one at this instant. */
  conducts?(led: number): boolean;
}

/** Firmware that has sent a MAX7219 nothing for this long has finished drawing. */
const QUIET_MS = 5;

export function debugLeds(leds: WatchedLeds, cpu: DisplayCpu): TargetDisplay {
  const { width, height } = leds.picture.screen();
  const addWatcher = shareHook<LedWatcher>((watchers) =>
    leds.setWatcher(
      watchers && {
        driven() {
          for (const watcher of watchers) watcher.driven();
        },
        refreshed(tick) {
          for (const watcher of watchers) watcher.refreshed(tick);
        },
      },
    ),
  );
  return {
    width,
    height,
    quietTicks: leds.conducts ? 0 : (QUIET_MS * cpu.ticksPerSecond) / 1000,
    colourAt: (x, y) => leds.picture.colourAt(x, y),
    watch: (watcher) => addWatcher(ledWatcherFor(leds, cpu, watcher)),
  };
}

/** A stretch of time in which a dot conducts. */
interface Pulse {
  readonly start: number;
  end: number;
}

function ledWatcherFor(
  leds: WatchedLeds,
  cpu: DisplayCpu,
  { only, drew, wrote, refreshed }: DisplayWatcher,
): LedWatcher {
  const { picture } = leds;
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
      current = watched.some((led) => leds.conducts?.(led))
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
