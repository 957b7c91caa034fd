import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { BUTTONS, type Button } from '../../../core/input.ts';
import { Dialog } from '../ui/dialog.tsx';
import { bindings, bindKey, keyName, resetKeys } from './bindings.ts';
import { PadSetup } from './pad-setup.tsx';

export function ControlsDialog({ onClose }: { onClose: () => void }): JSX.Element {
  return (
    <Dialog title="Keys and gamepad" onClose={onClose}>
      <div class="bindings">
        {BUTTONS.map((button) => (
          <div key={button}>
            <span class="silk">{button}</span>
            <KeySlot button={button} place={0} />
            <KeySlot button={button} place={1} />
          </div>
        ))}
      </div>
      <div class="row">
        <button type="button" onClick={resetKeys}>
          Reset keys
        </button>
        <span class="soft">Choose a slot, then press its new key.</span>
      </div>
      <PadSetup />
    </Dialog>
  );
}

function KeySlot({ button, place }: { button: Button; place: number }): JSX.Element {
  const listening = useSignal(false);
  const code = bindings.value[button].at(place);
  const name = code ? keyName(code) : 'none';
  return (
    <button
      type="button"
      class={listening.value ? 'primary' : undefined}
      aria-label={`${button} key ${place + 1}: ${listening.value ? 'press a key' : name}`}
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
        if (event.repeat) return;
        listening.value = false;
        if (event.key !== 'Escape') bindKey(button, place, event.code);
      }}
    >
      {listening.value ? 'Press…' : name}
    </button>
  );
}
