/**
 * Save and restore for state of any shape, as users write it. A copy lists every object that the
 * roots lead to, with what it held. Restoring puts that back into the very same objects, so
 * classes, cycles and two names for one thing all come out right.
 */
import { bytesOf } from '../../core/state.ts';

/**
 * A way into what no property leads to: the variables of a closure or module, and `#private`
 * fields. With no name it lists them, and with one it sets that one. The bundler writes these.
 */
export type Hatch = (owner: object, name?: string, value?: unknown) => Fields;

export const HATCH = Symbol('hatch');

type Fields = Record<PropertyKey, unknown>;

export interface HeapCopy {
  /** The contents of the typed arrays, which keyframes can share a page at a time. */
  readonly bytes: readonly Uint8Array[];
  /** About how much memory the rest takes. */
  readonly weight: number;
  readonly restore: (bytes: readonly Uint8Array[]) => void;
}

/** State that cannot be copied. The message names the field. */
export class Uncopyable extends Error {}

const MAX_VALUES = 2_000_000;
const MAX_BYTES = 32 * 1024 * 1024;
const OBJECT_BYTES = 400;
const VALUE_BYTES = 16;
/** What these hold is the engine's secret. */
const SEALED = /Generator|Iterator|Weak|Promise/;

export function copyHeap(roots: object): HeapCopy {
  const copier = new Copier();
  copier.walk(roots);
  const { views, undo, values } = copier;
  return {
    bytes: views.map((view) => view.slice()),
    weight: (undo.length + views.length) * OBJECT_BYTES + values * VALUE_BYTES,
    restore(bytes): void {
      for (const putBack of undo) putBack();
      for (const [i, view] of views.entries()) view.set(bytes[i]);
    },
  };
}

class Copier {
  readonly views: Uint8Array[] = [];
  readonly undo: (() => void)[] = [];
  values = 0;
  #bytes = 0;
  /** Every object found, with the name of the field that led to it. */
  readonly #found = new Map<object, string>();

  walk(roots: object): void {
    this.#found.set(roots, 'the game');
    // A Map's loop goes on to what is added during it.
    for (const [object, name] of this.#found) {
      this.#copy(object, name);
      if (this.values > MAX_VALUES || this.#bytes > MAX_BYTES) {
        throw new Uncopyable(`${name} is too large`);
      }
    }
  }

  #copy(object: object, name: string): void {
    if (ArrayBuffer.isView(object) || object instanceof ArrayBuffer) {
      const view = ArrayBuffer.isView(object) ? bytesOf(object) : new Uint8Array(object);
      this.#bytes += view.length;
      this.views.push(view);
    } else if (Array.isArray(object) && Object.getPrototypeOf(object) === Array.prototype) {
      this.#copyItems(object, name);
      return;
    } else {
      this.#copyInside(object, name);
      this.#copyFields(object as Fields, name);
    }
    for (let holder = object; holder; holder = Object.getPrototypeOf(holder)) {
      if (Object.hasOwn(holder, HATCH))
        this.#copyHatch(object, (holder as Fields)[HATCH] as Hatch, name);
    }
  }

  /** What the language's own classes keep apart from their fields. */
  #copyInside(object: object, name: string): void {
    if (typeof object === 'function') {
      if (String(object.name).startsWith('bound '))
        throw new Uncopyable(`${name} is a bound function`);
    } else if (Array.isArray(object)) this.#copyItems(object, name);
    else if (object instanceof Map) {
      const entries = [...object];
      for (const entry of entries) this.#note(entry, name);
      this.undo.push(() => {
        object.clear();
        for (const [key, value] of entries) object.set(key, value);
      });
    } else if (object instanceof Set) {
      const items = this.#note([...object], name);
      this.undo.push(() => {
        object.clear();
        for (const item of items) object.add(item);
      });
    } else if (object instanceof Date) {
      const time = object.getTime();
      this.undo.push(() => object.setTime(time));
    } else if (object instanceof RegExp) {
      const { lastIndex } = object;
      this.undo.push(() => Reflect.set(object, 'lastIndex', lastIndex));
    } else {
      const kind = String((object as Fields)[Symbol.toStringTag]);
      if (SEALED.test(kind)) throw new Uncopyable(`${name} holds a ${kind}`);
    }
  }

  #copyItems(array: unknown[], name: string): void {
    if (array.length > MAX_VALUES) throw new Uncopyable(`${name} is too large`);
    const items = this.#note(Array.prototype.slice.call(array), name);
    this.undo.push(() => {
      if (array.length !== items.length) array.length = items.length;
      for (let i = 0; i < items.length; i++) {
        if (!(i in items)) delete array[i];
        else if (!(i in array && Object.is(array[i], items[i]))) array[i] = items[i];
      }
    });
  }

  #copyFields(object: Fields, name: string): void {
    const keys = keysOf(object);
    const values = keys.map((key) => object[key]);
    for (const [i, key] of keys.entries()) {
      this.#noteOne(values[i], /^\d/.test(String(key)) ? name : String(key));
    }
    this.undo.push(() => {
      const now = keysOf(object);
      // The order of keys is state too, so from the first that differs all are put in afresh.
      const same = now.findIndex((key, i) => key !== keys[i]);
      if (same >= 0) for (const key of now.slice(same)) delete object[key];
      for (const [i, key] of keys.entries()) {
        if (!Object.hasOwn(object, key) || !Object.is(object[key], values[i]))
          object[key] = values[i];
      }
    });
  }

  #copyHatch(owner: object, hatch: Hatch, name: string): void {
    let saved: [string, unknown][];
    try {
      saved = Object.entries(hatch(owner));
    } catch {
      throw new Uncopyable(`${name} uses a variable that has no value yet`);
    }
    for (const [key, value] of saved) this.#noteOne(value, key);
    this.undo.push(() => {
      const now = hatch(owner);
      // A constant never differs, so it is never set.
      for (const [key, value] of saved) if (!Object.is(now[key], value)) hatch(owner, key, value);
    });
  }

  #note(values: unknown[], name: string): unknown[] {
    for (const value of values) this.#noteOne(value, name);
    return values;
  }

  #noteOne(value: unknown, name: string): void {
    this.values++;
    const isObject = typeof value === 'function' || (typeof value === 'object' && value !== null);
    if (isObject && !this.#found.has(value)) this.#found.set(value, name);
  }
}

/** The fields that hold a value. Getters are not run: what they read is found through a hatch. */
function keysOf(object: object): PropertyKey[] {
  const keys = typeof object === 'function' ? Object.keys(object) : Reflect.ownKeys(object);
  return keys.filter(
    (key) => key !== HATCH && 'value' in (Object.getOwnPropertyDescriptor(object, key) ?? {}),
  );
}
