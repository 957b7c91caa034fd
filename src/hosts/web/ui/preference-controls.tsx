import type { JSX } from 'preact';
import { safeColours } from '../preferences.ts';
import { storeWorks } from '../store.ts';

export function SafeColoursSwitch(): JSX.Element {
  return (
    <label class="row">
      <input
        type="checkbox"
        checked={safeColours.value}
        onChange={(event) => {
          safeColours.value = event.currentTarget.checked;
        }}
      />
      Colour-safe palette
    </label>
  );
}

export function StoreWarning(): JSX.Element | null {
  if (storeWorks.value) return null;
  return (
    <p class="soft">Scores and settings cannot be stored here, so they last for this visit.</p>
  );
}
