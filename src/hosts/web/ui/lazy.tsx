import { signal } from '@preact/signals';
import type { ComponentType, JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';

/** A component whose code is fetched when it is first shown. */
export function lazy<Props extends object>(
  load: () => Promise<ComponentType<Props>>,
): (props: Props) => JSX.Element | null {
  const loaded = signal<ComponentType<Props> | 'failed' | null>(null);
  return (props) => {
    useLayoutEffect(() => {
      void load()
        .catch(() => 'failed' as const)
        .then((result) => {
          loaded.value = result;
        });
    }, []);
    const Loaded = loaded.value;
    if (Loaded !== 'failed') return Loaded && <Loaded {...props} />;
    return (
      <p role="alert" class="unloaded">
        This part of Dotcade needs a connection the first time that it is opened. Connect and
        reload, or <a href="#/">go to the games</a>.
      </p>
    );
  };
}
