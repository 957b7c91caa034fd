import type { Button } from '../../../core/input.ts';

const SWIPE_PIXELS = 20;

/**
 * Turns strokes on an element into taps of a direction, and a plain touch into a tap of A. A
 * stroke counts before the finger lifts and is then measured afresh, so an L makes two turns.
 */
export function watchSwipes(element: HTMLElement, tap: (button: Button) => void): () => void {
  const fingers = new Map<number, { x: number; y: number; last?: Button }>();
  const listening = new AbortController();
  const on = (type: `pointer${string}` & keyof HTMLElementEventMap, act: Handler): void =>
    element.addEventListener(type, act as EventListener, listening);
  type Handler = (event: PointerEvent) => void;

  on('pointerdown', ({ pointerType, pointerId, clientX, clientY, target }) => {
    if (pointerType === 'mouse' || (target as Element).closest('button')) return;
    fingers.set(pointerId, { x: clientX, y: clientY });
  });
  on('pointermove', ({ pointerId, clientX, clientY }) => {
    const finger = fingers.get(pointerId);
    if (!finger) return;
    const [dx, dy] = [clientX - finger.x, clientY - finger.y];
    if (Math.hypot(dx, dy) < SWIPE_PIXELS) return;
    const across = Math.abs(dx) > Math.abs(dy);
    const direction = across ? (dx < 0 ? 'left' : 'right') : dy < 0 ? 'up' : 'down';
    fingers.set(pointerId, { x: clientX, y: clientY, last: direction });
    // Sideways strokes drag a cannon along; one upward stroke is one shot.
    if (across || direction !== finger.last) tap(direction);
  });
  on('pointerup', ({ pointerId }) => {
    const finger = fingers.get(pointerId);
    if (finger && !finger.last) tap('a');
    fingers.delete(pointerId);
  });
  on('pointercancel', ({ pointerId }) => fingers.delete(pointerId));
  return () => listening.abort();
}
