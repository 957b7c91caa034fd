/** The display of a debug target whose picture lies in the CPU's memory, as a framebuffer does. */
import type { PixelLayout } from '../devices/displays/pixel-layout.ts';
import type { Cell } from './api.ts';
import type { DisplayWatcher, TargetDisplay, Unwatch } from './target.ts';

export interface VideoMemory {
  /** The address space that `layout` lies in. */
  readonly space: string;
  /** Where the picture is now. */
  layout(): PixelLayout;
  /** The colour of a dot, counted row by row in the present layout. */
  colourOf(dot: number): number;
  /** See `TargetDisplay`. */
  mode?(): unknown;
  /** A view of the memory and not a copy, so it shows later writes. */
  view(address: number, length: number): Uint8Array;
  /** As the engine's `ram.versionOf`. */
  versionOf?(view: Uint8Array): number | undefined;
  /** Reports each store that touches a range, after it. A handler that returns true pauses. */
  watchStores(
    address: number,
    length: number,
    onStore: (address: number, size: number, tick: number) => unknown,
  ): Unwatch;
  /**
   * For a picture that can move, change size or change its palette: reports each such change, after
   * it. Its handler calls `watchStores`, so the machine must allow that during a run.
   */
  watchLayout?(onChange: (tick: number) => unknown): Unwatch;
}

/**
 * A display's width and height, which its program can change. It is a class because getters on an
 * object literal are slow in V8, and delay the collection of the machine that they refer to.
 */
class CurrentSize {
  readonly #memory: VideoMemory;

  constructor(memory: VideoMemory) {
    this.#memory = memory;
  }

  get width(): number {
    return this.#memory.layout().width;
  }

  get height(): number {
    return this.#memory.layout().height;
  }
}

export function memoryDisplay(memory: VideoMemory, quietTicks: number): TargetDisplay {
  const bytesAt = (x: number, y: number): Cell | undefined => {
    const { start, width, height, bitsPerDot, pitch } = memory.layout();
    if (x >= width || y >= height) return undefined;
    const address = start + y * pitch + Math.floor((x * bitsPerDot) / 8);
    return { space: memory.space, address, size: Math.ceil(bitsPerDot / 8) };
  };

  const watchStores = ({ only, drew, wrote }: DisplayWatcher): Unwatch | undefined => {
    const layout = memory.layout();
    const whole = { address: layout.start, size: layout.height * layout.pitch };
    const range = only ? bytesAt(only.x, only.y) : whole;
    if (!range || !(drew || wrote)) return undefined;
    return memory.watchStores(range.address, range.size, (address, size, tick) => {
      if (only) wrote?.(tick, only.x, only.y);
      else if (wrote) forEachDotIn(layout, address, size, (x, y) => wrote(tick, x, y));
      return drew?.(tick);
    });
  };

  /** Grading looks after every frame, and a new view costs more than the look. */
  let shown: { start: number; length: number; view: Uint8Array } | undefined;
  const videoMemory = (): Uint8Array => {
    const { start, height, pitch } = memory.layout();
    const length = height * pitch;
    if (shown?.start !== start || shown.length !== length) {
      shown = { start, length, view: memory.view(start, length) };
    }
    return shown.view;
  };

  const rest: Omit<TargetDisplay, keyof CurrentSize> = {
    quietTicks,
    colourAt(x, y) {
      const { width, height } = memory.layout();
      return x < width && y < height ? memory.colourOf(y * width + x) : 0;
    },
    bytesAt,
    mode: memory.mode,
    videoMemory,
    videoVersion: () => memory.versionOf?.(videoMemory()),
    watch(watcher) {
      let unwatchStores = watchStores(watcher);
      const unwatchLayout = memory.watchLayout?.((tick) => {
        unwatchStores?.();
        unwatchStores = watchStores(watcher);
        // A program that flips pages may write to nothing that is on show.
        return [watcher.drew?.(tick), watcher.refreshed?.(tick)].includes(true);
      });
      return () => {
        unwatchStores?.();
        unwatchLayout?.();
      };
    },
  };
  return Object.assign(new CurrentSize(memory), rest);
}

/** Visits the dots that some bytes cover, wholly or in part. */
function forEachDotIn(
  { start, width, height, bitsPerDot, pitch }: PixelLayout,
  address: number,
  size: number,
  visit: (x: number, y: number) => void,
): void {
  const [from, to] = [address - start, address - start + size];
  for (let y = Math.max(0, Math.floor(from / pitch)); y < height && y * pitch < to; y++) {
    const left = Math.max(0, Math.floor((8 * (from - y * pitch)) / bitsPerDot));
    const right = Math.min(width, Math.ceil((8 * (to - y * pitch)) / bitsPerDot));
    for (let x = left; x < right; x++) visit(x, y);
  }
}
