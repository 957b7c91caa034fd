/** Save and restore for an object's own properties, with their order and attributes. */

/** The key under which an object keeps its `ScopeAccessor`. */
export const SCOPE_ACCESSOR = Symbol('scope accessor');

type Properties = Record<PropertyKey, unknown>;

/** Which of an object's keys are state. */
export type KeysOf = (object: object) => PropertyKey[];

export interface PropertiesCopy {
  /** Each key with what it leads to. Getters are not run: what they read is found through them. */
  readonly values: readonly (readonly [PropertyKey, unknown])[];
  /** Throws where the object has been frozen or sealed since. */
  readonly restore: () => void;
}

const ATTRIBUTES = ['value', 'get', 'set', 'writable', 'enumerable', 'configurable'] as const;

export function copyProperties(object: object, keysOf: KeysOf): PropertiesCopy {
  const keys = keysOf(object);
  const saved = keys.map((key) => Object.getOwnPropertyDescriptor(object, key) as Properties);
  return {
    values: keys.flatMap((key, i) =>
      'value' in saved[i]
        ? [[key, saved[i].value] as const]
        : [[key, saved[i].get] as const, [key, saved[i].set] as const],
    ),
    restore: restorer(object, keysOf, keys, saved),
  };
}

function restorer(
  object: object,
  keysOf: KeysOf,
  keys: readonly PropertyKey[],
  saved: readonly Properties[],
): () => void {
  const [prototype, extensible] = [Object.getPrototypeOf(object), Object.isExtensible(object)];
  return () => {
    if (extensible !== Object.isExtensible(object)) throw new TypeError('It has been frozen.');
    if (prototype !== Object.getPrototypeOf(object)) Object.setPrototypeOf(object, prototype);
    const now = keysOf(object);
    // The order of keys is state too, so from the first that differs all are put in afresh.
    const same = now.findIndex((key, i) => key !== keys[i]);
    if (same >= 0) for (const key of now.slice(same)) delete (object as Properties)[key];
    for (const [i, key] of keys.entries()) {
      const present = Object.getOwnPropertyDescriptor(object, key) as Properties | undefined;
      if (present && ATTRIBUTES.every((name) => Object.is(present[name], saved[i][name]))) continue;
      Object.defineProperty(object, key, saved[i]);
    }
  };
}

export function objectKeys(object: object): PropertyKey[] {
  const keys = Reflect.ownKeys(object).filter((key) => key !== SCOPE_ACCESSOR);
  if (typeof object !== 'function') return keys;
  // A generator function's prototype would pass for a generator.
  const fixed = Symbol.toStringTag in object ? /^(length|name|prototype)$/ : /^(length|name)$/;
  return keys.filter(
    (key) => !fixed.test(String(key)) || Object.prototype.propertyIsEnumerable.call(object, key),
  );
}

/** An array lists its indexes, then `length`, then the rest, such as `grid[-1]` or `path.cost`. */
export function arrayKeys(array: object): PropertyKey[] {
  const keys = Reflect.ownKeys(array);
  return keys.slice(keys.lastIndexOf('length') + 1);
}

export function isPrototype(object: object): boolean {
  return Object.getOwnPropertyDescriptor(object, 'constructor')?.value?.prototype === object;
}

const GENERATOR_FUNCTION = Object.getPrototypeOf(function* () {});

/** The prototypes of the language's classes and the kit's. A game's own all have a scope accessor. */
export function isHostPrototype(object: object): boolean {
  if (object === Object.prototype || object === Array.prototype) return true;
  if (object === GENERATOR_FUNCTION) return true;
  if (!isPrototype(object) || Object.hasOwn(object, SCOPE_ACCESSOR)) return false;
  return /^class\b|\[native code\]\s*\}$/.test(
    Function.prototype.toString.call(object.constructor),
  );
}
