import { firstDifference } from '../core/difference.ts';
import type { DebugTarget } from './target.ts';

type DisplayTarget = Pick<DebugTarget, 'machine' | 'display'>;

/** Memory that differs whenever the picture does. */
export function pictureMemory({ machine, display }: DisplayTarget): Uint8Array | Uint32Array {
  return display?.videoMemory?.() ?? machine.screen()?.pixels ?? new Uint8Array();
}

/** Tells whether a target's picture has changed since it was last asked. */
export class PictureChanges {
  readonly #target: DisplayTarget;
  #seen: Uint8Array | Uint32Array | Int32Array | undefined;

  constructor(target: DisplayTarget) {
    this.#target = target;
  }

  /** True the first time. */
  check(): boolean {
    const memory = pictureMemory(this.#target);
    const { buffer, byteOffset, byteLength } = memory;
    // Four bytes at a time where that is possible, since grading asks after every frame.
    const isAligned = (byteOffset | byteLength) % 4 === 0;
    const now = isAligned ? new Int32Array(buffer, byteOffset, byteLength / 4) : memory;
    const seen = this.#seen;
    if (seen?.byteLength !== byteLength || seen.length !== now.length) this.#seen = now.slice();
    else if (firstDifference(now, seen) === now.length) return false;
    else seen.set(now);
    return true;
  }
}
