import './dot-picker.css';
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import type { Dot, Panel, Screen } from '../../../../core/screen.ts';
import type { PanelProps } from './parts.tsx';

const ARROWS: Record<string, readonly [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const STRIDE = 8;

/** Lies over the picture, or one panel of it. A click, or the arrows and Enter, ask who drew a dot. */
export function DotPicker({ model, panel }: PanelProps & { panel?: Panel }): JSX.Element | null {
  const { debug, playback } = model;
  const dot = useSignal<{ x: number; y: number } | null>(null);
  if (!debug.isStopped.value && !debug.busy) return null;
  const { width, height } = panel ?? (playback.signals.screen.value as Screen);
  const { x, y } = dot.value ?? { x: width >> 1, y: height >> 1 };
  const choose = (across: number, down: number): void => {
    dot.value = {
      x: Math.max(0, Math.min(width - 1, Math.floor(across))),
      y: Math.max(0, Math.min(height - 1, Math.floor(down))),
    };
  };

  function point({ clientX, clientY, currentTarget }: PointerEvent): void {
    const box = (currentTarget as Element).getBoundingClientRect();
    choose(((clientX - box.left) / box.width) * width, ((clientY - box.top) / box.height) * height);
  }

  function steer(event: KeyboardEvent): void {
    if (!Object.hasOwn(ARROWS, event.key)) return;
    const [across, down] = ARROWS[event.key].map((step) => step * (event.shiftKey ? STRIDE : 1));
    choose(x + across, y + down);
    event.preventDefault();
    event.stopPropagation();
  }

  const box = [x / width, y / height, 1 / width, 1 / height].map((share) => `${100 * share}%`);
  return (
    <button
      type="button"
      class="dot-picker"
      aria-label={`Who drew the dot at ${x}, ${y}? The arrows choose another.`}
      onPointerMove={point}
      onPointerDown={point}
      onKeyDown={steer}
      // The picture on show was drawn by the code that is running, so no edit is replayed first.
      onClick={() => {
        model.editor.typing = false;
        debug.go({ to: 'pixel', ...onScreen(dot.value ?? { x, y }, panel) });
      }}
    >
      <i style={{ left: box[0], top: box[1], width: box[2], height: box[3] }} />
      <span class={y < height / 4 ? 'low' : ''}>
        Who drew {x}, {y}?
      </span>
    </button>
  );
}

function onScreen({ x, y }: Dot, panel?: Panel): Dot {
  return panel ? { x: panel.x + x * panel.scale, y: panel.y + y * panel.scale } : { x, y };
}
