import type { Unwatch } from './target.ts';

/**
 * Lets several listeners share a hook that takes only one. `install` is given the listeners each
 * time that they change, or null when there are none.
 */
export function shareHook<Listener>(
  install: (listeners: readonly Listener[] | null) => void,
): (listener: Listener) => Unwatch {
  let listeners: readonly Listener[] = [];
  const change = (list: readonly Listener[]): void => {
    listeners = list;
    install(list.length > 0 ? list : null);
  };
  return (listener) => {
    change([...listeners, listener]);
    return () => change(listeners.filter((each) => each !== listener));
  };
}
