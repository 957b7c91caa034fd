import { firstDifference, type Words, wordsOf } from '../core/difference.ts';
import type { Screen } from '../core/screen.ts';
import type { DebugTarget } from './target.ts';

interface DisplayTarget extends Pick<DebugTarget, 'display'> {
  readonly machine: { screen(): Pick<Screen, 'pixels'> | null };
}

/** Memory that differs whenever the picture does. */
export function pictureMemory({ machine, display }: DisplayTarget): Uint8Array | Uint32Array {
  return display?.videoMemory?.() ?? machine.screen()?.pixels ?? new Uint8Array();
}

/** Tells whether a target's picture has changed since it was last asked. */
export class PictureChanges {
  readonly #target: DisplayTarget;
  /** Kept for as long as the picture stays in one place, since grading asks after every frame. */
  #view: { readonly memory: Words; readonly words: Words } | undefined;
  #seen: Words | undefined;
  #version: number | undefined;
  #changedAt = 0;

  constructor(target: DisplayTarget) {
    this.#target = target;
  }

  /** Looks at the picture, and gives the time since the look that last found it changed. */
  stillFor(now: number): number {
    if (this.check()) this.#changedAt = now;
    return now - this.#changedAt;
  }

  /** True the first time. */
  check(): boolean {
    const before = this.#version;
    this.#version = this.#target.display?.videoVersion?.();
    if (this.#version === undefined) return this.#differs() || before !== undefined;
    return this.#version !== before;
  }

  #differs(): boolean {
    const memory = pictureMemory(this.#target);
    if (this.#view?.memory !== memory) this.#view = { memory, words: wordsOf(memory) };
    const now = this.#view.words;
    const seen = this.#seen;
    if (seen?.length !== now.length || seen.BYTES_PER_ELEMENT !== now.BYTES_PER_ELEMENT) {
      this.#seen = now.slice();
    } else if (firstDifference(now, seen) === now.length) return false;
    else seen.set(now);
    return true;
  }
}
