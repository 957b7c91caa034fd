import { shareHook } from './share-hook.ts';
import type { Unwatch } from './target.ts';

type Method = (...parameters: unknown[]) => unknown;
type Wrap = (method: Method) => Method;

/** For each intercepted method, the function that adds a wrapper to it. */
const ADDERS = new WeakMap<object, Map<PropertyKey, (wrap: Wrap) => Unwatch>>();

/**
 * Puts a wrapper around a method of one object, so that a device needs no hook to be watched. The
 * wrapper is not enumerable, and so is no part of saved state. A method's wrappers may be removed
 * in any order, and `wrap` is called again whenever another comes or goes.
 */
export function intercept<Owner extends object, Name extends keyof Owner>(
  owner: Owner,
  name: Name,
  wrap: (method: Owner[Name]) => Owner[Name],
): Unwatch {
  const adders = ADDERS.get(owner) ?? new Map();
  if (!adders.has(name)) ADDERS.set(owner, adders.set(name, adderFor(owner, name)));
  return adders.get(name)(wrap);
}

function adderFor(owner: object, name: PropertyKey): (wrap: Wrap) => Unwatch {
  const original: Method = Reflect.get(owner, name).bind(owner);
  return shareHook<Wrap>((wraps) => {
    const value = wraps?.reduce((inner: Method, wrap) => wrap(inner), original);
    if (value) Object.defineProperty(owner, name, { value, configurable: true });
    else Reflect.deleteProperty(owner, name);
  });
}
