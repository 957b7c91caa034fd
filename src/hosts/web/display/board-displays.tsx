import { computed, type ReadonlySignal, useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { panelScreen } from '../../../core/panels.ts';
import type { Panel, Screen } from '../../../core/screen.ts';
import { ALL_LOOKS } from './board-looks.ts';
import type { DisplayProps } from './display.tsx';
import { Housing } from './housing.tsx';
import { fit, housedSize, type Room } from './look.ts';

/** The space between two modules, in CSS pixels. */
const GAP = 24;
/** Side by side, modules may be this much smaller than they would be if stacked. */
const ROW_PREFERENCE = 0.75;

type Shape = Pick<Screen, 'look' | 'width' | 'height'> & Partial<Pick<Panel, 'scale'>>;

/** A board's displays, each as its own module: side by side, or stacked where that is much larger. */
export function BoardDisplays(props: DisplayProps & { room: ReadonlySignal<Room> }): JSX.Element {
  const { screen, label, overlay, room } = props;
  const panels = useComputed(() => screen.value?.panels).value;
  const look = useComputed(() => screen.value?.look).value;
  const { isRow, modules } = useMemo(() => {
    const layout = computed(() =>
      layOut(panels ?? (screen.value ? [screen.value] : []), room.value),
    );
    return {
      isRow: computed(() => layout.value.isRow),
      modules: (panels ?? [undefined]).map((panel, index) => ({
        panel,
        // The screen changes a moment before this component does, and may then have other panels.
        screen: computed(() => {
          const whole = screen.value;
          if (!whole || whole.panels !== panels || whole.look !== look) return null;
          return panel ? panelScreen(whole, panel) : whole;
        }),
        scale: computed(() => layout.value.scales[index] ?? 0),
      })),
    };
  }, [panels, look, screen, room]);

  return (
    <div class="modules" style={{ gap: `${GAP}px`, flexDirection: isRow.value ? 'row' : 'column' }}>
      {modules.map(({ panel, screen, scale }, index) => (
        <Housing
          key={screen}
          screen={screen}
          scale={scale}
          painter={ALL_LOOKS[panel?.look ?? look ?? 'pixels'].painter}
          label={panel ? `${label}, display ${index + 1}` : label}
        >
          {overlay?.(panel)}
        </Housing>
      ))}
    </div>
  );
}

function layOut(shapes: readonly Shape[], room: Room): { isRow: boolean; scales: number[] } {
  const sizes = shapes.map((shape) => housedSize(shape, ALL_LOOKS[shape.look]));
  const [widths, heights] = (['width', 'height'] as const).map((side) =>
    sizes.map((size, index) => size[side] * (shapes[index].scale ?? 1)),
  );
  const sum = (all: number[]): number => all.reduce((total, each) => total + each, 0);
  const gaps = GAP * (shapes.length - 1);
  const inRow = Math.min((room.width - gaps) / sum(widths), room.height / Math.max(...heights));
  const inColumn = Math.min(room.width / Math.max(...widths), (room.height - gaps) / sum(heights));
  const isRow = inRow >= inColumn * ROW_PREFERENCE;
  const unit = Math.max(isRow ? inRow : inColumn, 0);
  return {
    isRow,
    scales: sizes.map((size, i) =>
      fit(size, { width: widths[i] * unit, height: heights[i] * unit }),
    ),
  };
}
