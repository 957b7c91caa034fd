import * as z from 'zod/mini';
import { BUTTONS, type Button } from '../../../core/input.ts';
import { eachFrame } from '../each-frame.ts';
import { preference } from '../store.ts';
import { knownLayout, LayoutSchema, padModel } from './pad-layouts.ts';
import { PadReader } from './pad-reader.ts';

/** The layouts that the player has set up, by model. */
export const savedLayouts = preference('pads', z.record(z.string(), LayoutSchema), {});

/**
 * The readers outlive a page, so that the press which opened a game does not count again inside it.
 */
const readers = new Map<number, PadReader>();

export function connectedPads(): Gamepad[] {
  try {
    return [...navigator.getGamepads()].filter((pad) => pad !== null);
  } catch {
    // The API is absent on plain HTTP, and throws where a policy forbids it.
    return [];
  }
}

interface PadListener {
  change(pad: number, button: Button, down: boolean): void;
  lost?(): void;
}

/** Polls on every frame for as long as a pad is connected, until the returned function is called. */
export function watchGamepads(listener: PadListener): () => void {
  let stopPolling = (): void => {};
  const startPolling = (): void => {
    stopPolling();
    stopPolling = eachFrame(() => {
      const pads = connectedPads();
      if (pads.length === 0) stopPolling();
      poll(pads, listener);
    });
  };
  addEventListener('gamepadconnected', startPolling);
  startPolling();
  return () => {
    removeEventListener('gamepadconnected', startPolling);
    stopPolling();
  };
}

function poll(pads: readonly Gamepad[], listener: PadListener): void {
  for (const index of readers.keys()) {
    if (!pads.some((pad) => pad.index === index) && readers.delete(index)) listener.lost?.();
  }
  for (const pad of pads) {
    const reader = readers.get(pad.index) ?? new PadReader();
    readers.set(pad.index, reader);
    const before = reader.held;
    reader.read(pad, savedLayouts.value[padModel(pad.id)] ?? knownLayout(pad));
    if (document.querySelector('dialog[open]')) continue;
    for (const button of BUTTONS) {
      const down = reader.held.has(button);
      if (down !== before.has(button)) listener.change(pad.index, button, down);
    }
  }
}
