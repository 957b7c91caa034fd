import { signal } from '@preact/signals';
import type { ComponentType, JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { NOT_FETCHED } from '../not-fetched.ts';
import { Dialog } from './dialog.tsx';

/** A component whose code is fetched when it is first shown. One with `onClose` is a dialog. */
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
    const { onClose } = props as { onClose?: () => void };
    return onClose ? (
      <Dialog title="No connection" onClose={onClose}>
        <p>{NOT_FETCHED}</p>
      </Dialog>
    ) : (
      <p role="alert" class="unloaded">
        {NOT_FETCHED} Or <a href="#/">go to the games</a>.
      </p>
    );
  };
}
