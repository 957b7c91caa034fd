import './display.css';
import { effect, type ReadonlySignal, useComputed, useSignal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Screen } from '../../../core/screen.ts';
import { safeColours } from '../preferences.ts';
import { Painter } from './painter.ts';

interface DisplayProps {
  readonly screen: ReadonlySignal<Screen | null>;
  readonly label: string;
  /** Drawn over the picture. */
  readonly children?: ComponentChildren;
}

/** The housing's extra width and height, as shares of the picture's width. See display.css. */
const HOUSING: Record<Screen['look'], readonly [number, number]> = {
  lcd: [0.18, 0.26],
  led: [0.09, 0.09],
  oled: [0.12, 0.26],
  pixels: [0.06, 0.1],
};

/** A screen in its hardware's housing, as large as its box allows. */
export function Display({ screen, label, children }: DisplayProps): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const small = useRef<HTMLCanvasElement>(null);
  const large = useRef<HTMLCanvasElement>(null);
  const room = useSignal({ width: 0, height: 0 });
  const look = useComputed(() => screen.value?.look);
  const pins = useComputed(() => screen.value?.pins);
  const scale = useComputed(() => (screen.value ? fit(screen.value, room.value) : 0));
  const width = useComputed(() => ((screen.value?.width ?? 0) * scale.value) / devicePixelRatio);

  useLayoutEffect(() => {
    if (!box.current || !small.current || !large.current) return;
    const painter = new Painter(small.current, large.current);
    // A plain effect paints as a picture arrives. A component's would wait for the next frame.
    const stopPainting = effect(() => {
      if (!screen.value || scale.value <= 0) return;
      painter.paint(screen.value, Math.ceil(scale.value), safeColours.value);
    });
    const observer = new ResizeObserver(([{ contentRect }]) => {
      room.value = contentRect;
    });
    observer.observe(box.current);
    return () => {
      stopPainting();
      observer.disconnect();
    };
  }, [screen, scale, room]);

  return (
    <div class="display" ref={box}>
      <div class={`housing ${look.value ?? 'empty'}`} style={{ '--u': `${width.value / 100}px` }}>
        <div class="glass">
          <canvas class="dots" ref={large} role="img" aria-label={label} />
          <canvas class="glow" ref={small} />
          {children}
        </div>
        {pins.value && (
          <div class="pins" aria-hidden="true">
            {pins.value.split(' ').map((pin) => (
              <i key={pin} data-pin={pin} />
            ))}
          </div>
        )}
      </div>
    </div>
  );
}

/** Device pixels a dot: a whole number, which is crisp, unless that wastes too much room. */
function fit(screen: Screen, room: { width: number; height: number }): number {
  const [extraWidth, extraHeight] = HOUSING[screen.look].map((share) => share * screen.width);
  const most =
    devicePixelRatio *
    Math.min(room.width / (screen.width + extraWidth), room.height / (screen.height + extraHeight));
  return Math.floor(most) >= most * 0.87 ? Math.floor(most) : most;
}
