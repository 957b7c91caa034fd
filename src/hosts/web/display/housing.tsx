import { effect, type ReadonlySignal, useComputed } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Screen } from '../../../core/screen.ts';
import { safeColours } from '../preferences.ts';
import type { Look } from './look.ts';
import { Painter } from './painter.ts';

interface HousingProps {
  readonly screen: ReadonlySignal<Screen | null>;
  /** Device pixels a dot. */
  readonly scale: ReadonlySignal<number>;
  readonly painter?: Look['painter'];
  readonly label: string;
  /** Drawn over the picture. */
  readonly children?: ComponentChildren;
}

/** One display, as its hardware looks. */
export function Housing({ screen, scale, painter, label, children }: HousingProps): JSX.Element {
  const small = useRef<HTMLCanvasElement>(null);
  const large = useRef<HTMLCanvasElement>(null);
  const look = useComputed(() => screen.value?.look);
  const pins = useComputed(() => screen.value?.pins);
  const width = useComputed(() => ((screen.value?.width ?? 0) * scale.value) / devicePixelRatio);

  useLayoutEffect(() => {
    if (!small.current || !large.current) return;
    const canvases = [small.current, large.current] as const;
    const own = painter?.(...canvases) ?? new Painter(...canvases);
    // A plain effect paints as a picture arrives. A component's would wait for the next frame.
    return effect(() => {
      if (!screen.value || scale.value <= 0) return;
      own.paint(screen.value, Math.ceil(scale.value), safeColours.value);
    });
  }, [screen, scale, painter]);

  return (
    <div class={`housing ${look.value ?? 'empty'}`} style={{ '--u': `${width.value / 100}px` }}>
      <div class="glass">
        <canvas class="dots" ref={large} role="img" aria-label={label} />
        <canvas class="glow" ref={small} />
        {children}
      </div>
      {pins.value && (
        <div class="pins" aria-hidden="true">
          {pins.value.split(' ').map((pin, index) => (
            <i key={index} data-pin={pin} />
          ))}
        </div>
      )}
    </div>
  );
}
