import './dividers.css';
import { useSignal } from '@preact/signals';
import type { CSSProperties, JSX } from 'preact';
import * as z from 'zod/mini';
import { type Preference, preference } from '../store.ts';

interface Edge {
  readonly name: string;
  readonly label: string;
  readonly upright: boolean;
  /** The percentage of the window that lies right of it or under it, or 0 for the usual. */
  readonly share: Preference<number>;
}

const edge = (name: string, label: string, upright: boolean): Edge => ({
  name,
  label,
  upright,
  share: preference(`workbench ${name}`, z.number(), 0),
});

const EDGES = [
  edge('across', 'Width of the display', true),
  edge('down', 'Height of the panels', false),
];
const [LEAST, MOST, STEP] = [15, 65, 2];

/** For the workbench's grid. */
export function paneSizes(): CSSProperties {
  const moved = EDGES.filter(({ share }) => share.value > 0);
  return Object.fromEntries(
    moved.map((each) => [`--${each.name}`, sizeOf(each, each.share.value)]),
  );
}

const sizeOf = ({ upright }: Edge, share: number): string => `${share}${upright ? 'vw' : 'vh'}`;

export function Dividers(): JSX.Element {
  return (
    <>
      {EDGES.map((each) => (
        <Divider key={each.name} edge={each} />
      ))}
    </>
  );
}

/** It is dragged, or moved by the arrows. A double click or Enter puts it back. */
function Divider({ edge }: { edge: Edge }): JSX.Element {
  const { name, label, upright, share } = edge;
  const dragging = useSignal(false);
  const shareAt = (x: number, y: number): number =>
    100 - 100 * (upright ? x / innerWidth : y / innerHeight);
  const within = (wanted: number): number =>
    Math.max(LEAST, Math.min(MOST, Math.round(10 * wanted) / 10));

  function drag({ type, currentTarget, pointerId, clientX, clientY }: PointerEvent): void {
    const divider = currentTarget as HTMLElement;
    if (type === 'pointerdown') divider.setPointerCapture(pointerId);
    const wanted = within(shareAt(clientX, clientY));
    // Only where it is let go is stored.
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
    const [more, less] = upright ? ['ArrowLeft', 'ArrowRight'] : ['ArrowUp', 'ArrowDown'];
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
      aria-orientation={upright ? 'vertical' : 'horizontal'}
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
