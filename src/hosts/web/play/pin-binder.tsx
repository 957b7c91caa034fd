import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import type { Button } from '../../../core/input.ts';
import type { SettingInForce } from '../../../core/settings.ts';
import { bindings, buttonForKey, keyName } from '../input/bindings.ts';
import { KeySlot } from '../input/key-slot.tsx';

interface PinBinderProps {
  /** One for each pad button, whose value is the pin that it works. */
  readonly settings: readonly SettingInForce[];
  /** Gives the reason if the change is refused. */
  readonly onChange: (change: Record<string, string>) => Promise<string>;
}

/** A board's key pins, each of which is bound by pressing the key that should work it. */
export function PinBinder({ settings, onChange }: PinBinderProps): JSX.Element {
  const bound = settings.map(({ value }) => String(value)).filter((pin) => pin !== 'none');
  const pins = new Set([...(settings[0].candidates ?? []), ...bound]);
  const mistake = useSignal({ pin: '', text: '' });

  async function bind(pin: string, code: string): Promise<void> {
    const button = buttonForKey(code);
    if (!button) {
      mistake.value = { pin, text: `${keyName(code)} is not a pad key.` };
      return;
    }
    const freed = settings.filter(({ value }) => value === pin).map(({ name }) => [name, 'none']);
    mistake.value = { pin, text: await onChange({ ...Object.fromEntries(freed), [button]: pin }) };
  }

  return (
    <>
      {[...pins].map((pin) => {
        const button = settings.find(({ value }) => value === pin)?.name as Button | undefined;
        const code = button && bindings.value[button].at(0);
        return (
          <div class="field" key={pin}>
            <code>{pin}</code>
            <KeySlot
              label={`Key for ${pin}`}
              holds={code ? keyName(code) : 'none'}
              onKey={(pressed) => bind(pin, pressed)}
            />
            {mistake.value.pin === pin && mistake.value.text && (
              <p role="alert" class="soft mistake">
                {mistake.value.text}
              </p>
            )}
          </div>
        );
      })}
      <p class="soft">
        {pins.size > 0
          ? 'To bind a pin, choose it and press an arrow or another pad key.'
          : 'The firmware was not seen to read any key.'}
      </p>
    </>
  );
}
