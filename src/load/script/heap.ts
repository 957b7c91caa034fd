/**
 * Save and restore for state of any shape, as users write it. A copy lists every object that the
 * roots lead to, with what it held. Restoring puts that back into the very same objects, so
 * classes, cycles and two names for one thing all come out right.
 */
import { bytesOf } from '../../core/state.ts';
import {
  arrayKeys,
  copyProperties,
  isHostPrototype,
  isPrototype,
  type KeysOf,
  objectKeys,
  SCOPE_ACCESSOR,
} from './properties.ts';

/**
 * Reaches state that is no property: the variables of a closure or module, and `#private` fields.
 * Called with no name it lists them, and with one it sets that one. cli/instrument.ts writes these.
 */
export type ScopeAccessor = (owner: object, name?: string, value?: unknown) => Fields;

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
const PROPERTY_BYTES = 56;
/** Listing the keys of a typed array longer than this would take longer than copying it. */
const MAX_LISTED = 1024;
/** The built-in objects with no hidden internal state. Others, such as generators, cannot be copied. */
const TRANSPARENT = /^(undefined|JSON|Reflect|Module|Symbol|BigInt|TextEncoder|Intl\..*)$/;

/** The host's own objects, which a game's objects may inherit from. They are not its state. */
export const HOST_OBJECTS = new WeakSet<object>([globalThis, Math, Intl, console]);
/** The target and handler of each Proxy that a game has made. */
export const PROXIES = new WeakMap<object, object[]>();

/** `words` are the identifiers in the game's code, which include every property name that it sets. */
export function copyHeap(roots: object, words: readonly string[]): HeapCopy {
  const copier = new Copier(words);
  copier.walk(roots);
  const { views, undo, values } = copier;
  return {
    bytes: views.map((view) => view.slice()),
    weight:
      (undo.length + views.length) * OBJECT_BYTES +
      values * VALUE_BYTES +
      copier.properties * PROPERTY_BYTES,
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
  properties = 0;
  #bytes = 0;
  /** Every object found, with the name of the field that led to it. */
  readonly #found = new Map<object, string>();

  readonly #viewKeys: KeysOf;

  constructor(words: readonly string[]) {
    this.#viewKeys = (view) => {
      const { length = 0 } = view as Uint8Array;
      if (length > MAX_LISTED) return words.filter((word) => Object.hasOwn(view, word));
      return Reflect.ownKeys(view).slice(length);
    };
  }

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
    if (HOST_OBJECTS.has(object) || isHostPrototype(object)) return;
    const proxied = PROXIES.get(object);
    if (proxied) {
      this.#note(proxied, name);
      return;
    }
    this.#noteOne(Object.getPrototypeOf(object), name);
    if (isPrototype(object)) {
      this.#copyProperties(object, objectKeys, name);
      return;
    }
    if (ArrayBuffer.isView(object)) {
      this.#copyBytes(bytesOf(object), object.buffer, name);
      this.#copyProperties(object, this.#viewKeys, name);
    } else if (Array.isArray(object)) {
      this.#copyItems(object, name);
      this.#copyProperties(object, arrayKeys, name);
    } else {
      this.#copyInside(object, name);
      this.#copyProperties(object, objectKeys, name);
    }
    for (let holder = object; holder; holder = Object.getPrototypeOf(holder)) {
      if (Object.hasOwn(holder, SCOPE_ACCESSOR))
        this.#copyScope(object, (holder as Fields)[SCOPE_ACCESSOR] as ScopeAccessor, name);
    }
  }

  /** Copies the internal state of a built-in class, such as the entries of a Map. */
  #copyInside(object: object, name: string): void {
    if (typeof object === 'function') {
      if (String(object.name).startsWith('bound '))
        throw new Uncopyable(`${name} is a bound function`);
    } else if (object instanceof ArrayBuffer) this.#copyBytes(new Uint8Array(object), object, name);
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
    } else if (!HOST_OBJECTS.has(Object.getPrototypeOf(object))) {
      const kind = String((object as Fields)[Symbol.toStringTag]);
      if (!TRANSPARENT.test(kind)) throw new Uncopyable(`${name} holds a ${kind}`);
    }
  }

  #copyBytes(view: Uint8Array, buffer: ArrayBufferLike, name: string): void {
    if (Reflect.get(buffer, 'resizable')) throw new Uncopyable(`${name} holds a resizable buffer`);
    this.#bytes += view.length;
    this.views.push(view);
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

  #copyProperties(object: object, keysOf: KeysOf, name: string): void {
    const { values, restore } = copyProperties(object, keysOf);
    for (const [key, value] of values) {
      this.#noteOne(value, /^-?\d/.test(String(key)) ? name : String(key));
    }
    this.properties += values.length;
    this.undo.push(restore);
  }

  #copyScope(owner: object, accessor: ScopeAccessor, name: string): void {
    let saved: [string, unknown][];
    try {
      saved = Object.entries(accessor(owner));
    } catch {
      throw new Uncopyable(`${name} uses a variable that has no value yet`);
    }
    for (const [key, value] of saved) this.#noteOne(value, key);
    this.undo.push(() => {
      const now = accessor(owner);
      // A constant never differs, so it is never set.
      for (const [key, value] of saved)
        if (!Object.is(now[key], value)) accessor(owner, key, value);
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
