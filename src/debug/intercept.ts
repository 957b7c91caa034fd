import type { Unwatch } from './target.ts';

/**
 * Puts a wrapper in the place of one object's method, so that a device needs no hook to be watched.
 * The wrapper is not enumerable, and so is no part of saved state. Undoing this gives the object
 * its class's method again.
 */
export function intercept<Owner extends object, Name extends keyof Owner>(
  owner: Owner,
  name: Name,
  wrap: (method: Owner[Name]) => Owner[Name],
): Unwatch {
  const method = (owner[name] as () => unknown).bind(owner) as Owner[Name];
  Object.defineProperty(owner, name, { value: wrap(method), configurable: true });
  return () => Reflect.deleteProperty(owner, name);
}
