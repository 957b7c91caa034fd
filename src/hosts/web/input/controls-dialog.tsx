import './controls-dialog.css';
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { BUTTONS, type Button } from '../../../core/input.ts';
import { DEFAULT_KEYS } from '../../storage/preferences.ts';
import { Dialog } from '../ui/dialog.tsx';
import { bindings, keyName } from './bindings.ts';
import { KeySlot } from './key-slot.tsx';
import { PadSetup } from './pad-setup.tsx';

/** Why a key cannot work a button, or nothing if it can. */
function refusalOfKey(code: string): string {
  if (code === 'Backspace') return 'Backspace rewinds. Choose another key.';
  if (/^(Control|Alt|Meta|OS)/.test(code)) {
    return 'Ctrl, Alt, ⌘ and the Windows key are for shortcuts. Choose another key.';
  }
  // A Mac reports these only as they lock and unlock, and an on-screen keyboard gives no code.
  return /^(CapsLock|Fn|Unidentified|)$/.test(code)
    ? 'That key cannot be held. Choose another.'
    : '';
}

/** Puts a key in one of a button's two places, and takes it from wherever it was. */
function bindKey(button: Button, place: number, code: string): void {
  const next = { ...bindings.value };
  for (const each of BUTTONS) {
    const kept = next[each].map((old) => (old === code ? '' : old));
    if (each === button) kept[place] = code;
    next[each] = kept.filter(Boolean);
  }
  bindings.value = next;
}

function resetKeys(): void {
  bindings.value = DEFAULT_KEYS;
}

export function ControlsDialog({ onClose }: { onClose: () => void }): JSX.Element {
  const refusal = useSignal('');
  return (
    <Dialog title="Keys and gamepad" onClose={onClose}>
      <div class="bindings">
        {BUTTONS.map((button) => (
          <div key={button}>
            <span class="silk">{button}</span>
            {[0, 1].map((place) => (
              <KeySlot
                key={place}
                label={`${button} key ${place + 1}`}
                holds={keyName(bindings.value[button].at(place) ?? 'none')}
                onKey={(code) => {
                  refusal.value = refusalOfKey(code);
                  if (!refusal.value) bindKey(button, place, code);
                }}
              />
            ))}
          </div>
        ))}
      </div>
      {refusal.value && (
        <p role="alert" class="refusal">
          {refusal.value}
        </p>
      )}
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
