import { pictureBytes } from './frame-signal.ts';
import type { DebugTarget } from './target.ts';

/** Tells whether a target's picture has changed since it was last asked. */
export class PictureChanges {
  readonly #target: Pick<DebugTarget, 'machine' | 'display'>;
  #seen: Uint8Array | undefined;

  constructor(target: Pick<DebugTarget, 'machine' | 'display'>) {
    this.#target = target;
  }

  /** True the first time. */
  check(): boolean {
    const bytes = pictureBytes(this.#target);
    if (this.#seen?.length !== bytes.length) this.#seen = bytes.slice();
    else if (isSame(bytes, this.#seen)) return false;
    else this.#seen.set(bytes);
    return true;
  }
}

/** Compares four bytes at a time where it can. */
function isSame(a: Uint8Array, b: Uint8Array): boolean {
  const length = a.byteOffset % 4 === 0 ? a.length >> 2 : 0;
  if (length > 0) {
    const wordsA = new Int32Array(a.buffer, a.byteOffset, length);
    const wordsB = new Int32Array(b.buffer, b.byteOffset, length);
    for (let i = 0; i < length; i++) if (wordsA[i] !== wordsB[i]) return false;
  }
  for (let i = 4 * length; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}
