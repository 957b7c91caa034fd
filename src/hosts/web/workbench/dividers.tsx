import './dividers.css';
import { useSignal } from '@preact/signals';
import type { CSSProperties, JSX } from 'preact';
import * as z from 'zod/mini';
import { type Preference, preference } from '../store.ts';

interface Edge {
  readonly name: string;
  readonly label: string;
  readonly vertical: boolean;
  /** The percentage of the window that lies right of it or under it, or 0 for the usual. */
  readonly share: Preference<number>;
}

const edge = (name: string, label: string, vertical: boolean): Edge => ({
  name,
  label,
  vertical,
  share: preference(`workbench ${name}`, z.number(), 0),
});

const EDGES = [
  edge('across', 'Width of the display', true),
  edge('down', 'Height of the panels', false),
];
const [MIN_PERCENT, MAX_PERCENT, STEP] = [15, 65, 2];

/** The pane sizes, as CSS variables for the workbench's grid. */
export function paneSizes(): CSSProperties {
  const moved = EDGES.filter(({ share }) => share.value > 0);
  return Object.fromEntries(
    moved.map((each) => [`--${each.name}`, sizeOf(each, each.share.value)]),
  );
}

const sizeOf = ({ vertical }: Edge, share: number): string => `${share}${vertical ? 'vw' : 'vh'}`;

export function Dividers(): JSX.Element {
  return (
    <>
      {EDGES.map((each) => (
        <Divider key={each.name} edge={each} />
      ))}
    </>
  );
}

/** A divider is dragged, or moved by the arrows. A double click or Enter puts it back. */
function Divider({ edge }: { edge: Edge }): JSX.Element {
  const { name, label, vertical, share } = edge;
  const dragging = useSignal(false);
  const shareAt = (x: number, y: number): number =>
    100 - 100 * (vertical ? x / innerWidth : y / innerHeight);
  const within = (wanted: number): number =>
    Math.max(MIN_PERCENT, Math.min(MAX_PERCENT, Math.round(10 * wanted) / 10));

  function drag({ type, currentTarget, pointerId, clientX, clientY }: PointerEvent): void {
    const divider = currentTarget as HTMLElement;
    if (type === 'pointerdown') divider.setPointerCapture(pointerId);
    const wanted = within(shareAt(clientX, clientY));
    // Store the size only when the drag ends.
    if (type === 'pointermove' && divider.hasPointerCapture(pointerId)) {
      dragging.value = true;
      divider.parentElement?.style.setProperty(`--${name}`, sizeOf(edge, wanted));
    } else if (type === 'pointerup' && dragging.value) {
      dragging.value = false;
      share.value = wanted;
    }
  }

  function press(event: KeyboardEvent): void {
    const { left, top, width, height } = (event.currentTarget as Element).getBoundingClientRect();
    const [more, less] = vertical ? ['ArrowLeft', 'ArrowRight'] : ['ArrowUp', 'ArrowDown'];
    const now = shareAt(left + width / 2, top + height / 2);
    const wanted = { [more]: within(now + STEP), [less]: within(now - STEP), Enter: 0 }[event.key];
    if (wanted === undefined) return;
    share.value = wanted;
    event.preventDefault();
    event.stopPropagation();
  }

  return (
    <hr
      class={`divider ${name}`}
      tabIndex={0}
      aria-label={label}
      aria-orientation={vertical ? 'vertical' : 'horizontal'}
      aria-valuenow={share.value || 30}
      onPointerDown={drag}
      onPointerMove={drag}
      onPointerUp={drag}
      onKeyDown={press}
      onDblClick={() => {
        share.value = 0;
      }}
    />
  );
}
