import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';

interface KeySlotProps {
  readonly label: string;
  /** What the slot holds now. */
  readonly holds: string;
  readonly onKey: (code: string) => void;
}

/** A button that, once chosen, waits for a key. */
export function KeySlot({ label, holds, onKey }: KeySlotProps): JSX.Element {
  const listening = useSignal(false);
  return (
    <button
      type="button"
      class={listening.value ? 'key-slot primary' : 'key-slot'}
      aria-label={`${label}: ${listening.value ? 'press a key' : holds}`}
      onClick={(event) => {
        // Safari does not focus a button that is clicked.
        event.currentTarget.focus();
        listening.value = true;
      }}
      onBlur={() => {
        listening.value = false;
      }}
      onKeyDown={(event) => {
        if (!listening.value || event.key === 'Tab') return;
        event.preventDefault();
        event.stopPropagation();
        if (event.repeat) return;
        listening.value = false;
        if (event.key !== 'Escape') onKey(event.code);
      }}
    >
      {listening.value ? 'Press a key' : holds}
    </button>
  );
}
