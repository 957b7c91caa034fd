/**
 * This folder draws a machine's screen in the page, as its hardware looks. `look.ts` lists the
 * looks, `housing.tsx` frames one display, and the painters fill its canvases.
 */
import './display.css';
import { type ReadonlySignal, useComputed, useSignal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Panel, Screen } from '../../../core/screen.ts';
import { lazy } from '../ui/lazy.tsx';
import { Housing } from './housing.tsx';
import { fit, housedSize, LOOKS, type Look } from './look.ts';

export interface DisplayProps {
  readonly screen: ReadonlySignal<Screen | null>;
  readonly label: string;
  /** Draws over the picture, or over each of its panels. */
  readonly overlay?: (panel?: Panel) => ComponentChildren;
}

const BoardDisplays = lazy(async () => (await import('./board-displays.tsx')).BoardDisplays);

/** A screen in its hardware's housing, as large as its box allows. */
export function Display(props: DisplayProps): JSX.Element {
  const { screen, label, overlay } = props;
  const box = useRef<HTMLDivElement>(null);
  const room = useSignal({ width: 0, height: 0 });
  const look = useComputed(() => {
    const looks: Readonly<Record<string, Look | undefined>> = LOOKS;
    return screen.value?.panels ? undefined : looks[screen.value?.look ?? 'pixels'];
  });
  const scale = useComputed(() =>
    screen.value && look.value ? fit(housedSize(screen.value, look.value), room.value) : 0,
  );

  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => {
      room.value = contentRect;
    });
    observer.observe(box.current as Element);
    return () => observer.disconnect();
  }, [room]);

  return (
    <div class="display" ref={box}>
      {look.value ? (
        <Housing screen={screen} scale={scale} label={label}>
          {overlay?.()}
        </Housing>
      ) : (
        <BoardDisplays {...props} room={room} />
      )}
    </div>
  );
}
