/**
 * Save and restore for every machine.
 *
 * An object's state is its enumerable fields, all the way down. So a class keeps state in ordinary
 * fields, and its wiring and caches in `#private` ones. A field may hold:
 *
 * - a number, boolean, string or null;
 * - a frozen object or array, which counts as one value: replace it, never change it;
 * - a typed array, array or object of fixed shape, which is restored in place;
 * - a `SelfSaving` object. `PagedMemory` is one, and saves and restores only what has changed.
 */

/** A copy of a state. It shares nothing changeable with its source. */
export type Snapshot = Readonly<Record<string, unknown>>;

/** A part of a snapshot that only its machine can read. `byteLength` is roughly its size. */
export class Opaque<T> {
  readonly byteLength: number;
  readonly #content: T;

  constructor(content: T, byteLength: number) {
    this.#content = content;
    this.byteLength = byteLength;
    Object.freeze(this);
  }

  get content(): T {
    return this.#content;
  }
}

/** State that saves and restores itself. What it saves must be frozen, or null. */
export abstract class SelfSaving<Saved = unknown> {
  abstract save(): Saved;
  abstract restore(saved: Saved): void;
}

type Fields = Record<string, unknown>;

export function saveState(root: object): Snapshot {
  return copy(root, 'state') as Snapshot;
}

export function restoreState(root: object, snapshot: Snapshot): void {
  const fields = root as Fields;
  for (const [key, saved] of Object.entries(snapshot)) {
    const field = fields[key];
    if (field instanceof SelfSaving) field.restore(saved);
    else if (isValue(saved)) fields[key] = saved;
    else if (sizeOf(saved) !== sizeOf(field)) {
      throw new TypeError(`${key} cannot be restored: it has changed shape since it was saved.`);
    } else if (saved instanceof Uint8Array) bytesOf(field as ArrayBufferView).set(saved);
    else restoreState(field as object, saved as Snapshot);
  }
}

function copy(state: object, path: string): unknown {
  if (typeof state === 'function' || state instanceof Map || state instanceof Set) {
    throw new TypeError(`${path} cannot be saved. Use plain data, or make it a #private field.`);
  }
  if (state instanceof SelfSaving) return state.save();
  if (isValue(state)) return state;
  if (ArrayBuffer.isView(state)) return bytesOf(state).slice();
  const saved: Fields = {};
  for (const key of Object.keys(state)) {
    const field = (state as Fields)[key];
    saved[key] = isObject(field) ? copy(field, `${path}.${key}`) : field;
  }
  return saved;
}

function isObject(state: unknown): state is object {
  return typeof state === 'object' ? state !== null : typeof state === 'function';
}

function isValue(state: unknown): boolean {
  return !isObject(state) || (!ArrayBuffer.isView(state) && Object.isFrozen(state));
}

function sizeOf(state: unknown): number {
  if (ArrayBuffer.isView(state)) return state.byteLength;
  return isValue(state) ? -1 : Object.keys(state as Fields).length;
}

export function bytesOf(view: ArrayBufferView): Uint8Array {
  return new Uint8Array(view.buffer, view.byteOffset, view.byteLength);
}
