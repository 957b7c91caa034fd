import './pin-binder.css';
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { oneOf } from '../../../core/diagnostic.ts';
import type { Button } from '../../../core/input.ts';
import type { SettingInForce } from '../../../core/settings.ts';
import { staleBindings } from '../../playback/bindings.ts';
import { bindings, buttonForKey, keyName } from '../input/bindings.ts';
import { KeySlot } from '../input/key-slot.tsx';
import { rememberedChoices } from '../preferences.ts';
import type { PagePlayback } from './page-playback.ts';

interface PinBinderProps {
  readonly playback: PagePlayback;
  /** One for each pad button, whose value is the pin that it works. */
  readonly settings: readonly SettingInForce[];
  /** Gives the reason if the change is refused. */
  readonly onChange: (change: Record<string, string>) => Promise<string>;
}

const EXAMPLES: readonly Button[] = ['up', 'a', 'b', 'start'];

function keyOf(button: string): string {
  const code = bindings.value[button as Button].at(0);
  return code ? keyName(code) : button;
}

/** A board's key pins, each of which is bound by pressing the key that should work it. */
export function PinBinder({ playback, settings, onChange }: PinBinderProps): JSX.Element {
  const bound = settings.map(({ value }) => String(value)).filter((pin) => pin !== 'none');
  const pins = new Set([...(settings[0].candidates ?? []), ...bound]);
  const notice = useSignal({ pin: '', text: '', isMistake: false });
  const remembered = rememberedChoices(playback.request.name);
  // A replay runs with its own settings.
  const earlier = playback.signals.watching.value ? {} : remembered.value;
  const stale = staleBindings(earlier, settings);
  const unused = settings.flatMap(({ name, value }) => {
    const pin = earlier[name] ?? 'none';
    // A choice that has just been made is about to be in force.
    if (pin === 'none' || pin === value || pin === playback.choices.value[name]) return [];
    const reason = stale.includes(name)
      ? 'the firmware no longer reads that pin'
      : 'the command line or dotcade.json overrules it';
    return [{ name, text: `You had bound ${keyOf(name)} to ${pin}, but ${reason}.` }];
  });

  function forget(names: readonly string[]): void {
    const kept = Object.entries(remembered.value).filter(([name]) => !names.includes(name));
    remembered.value = Object.fromEntries(kept);
  }

  async function bind(pin: string, code: string): Promise<void> {
    const button = buttonForKey(code);
    if (!button) {
      const text = `${keyName(code)} is ignored, as it is not a pad key. Press one such as ${oneOf(EXAMPLES.map(keyOf))}.`;
      notice.value = { pin, text, isMistake: true };
      return;
    }
    const from = settings.find(({ name }) => name === button)?.value;
    const freed = settings.filter(({ value }) => value === pin).map(({ name }) => [name, 'none']);
    forget(stale);
    const refusal = await onChange({ ...Object.fromEntries(freed), [button]: pin });
    const moved = from === pin || from === 'none' ? '' : `${keyName(code)} has left ${from}.`;
    notice.value = { pin, text: refusal || moved, isMistake: refusal !== '' };
  }

  return (
    <>
      {unused.length > 0 && (
        <div class="unused-bindings">
          <p role="alert">{unused.map(({ text }) => text).join(' ')}</p>
          <button
            type="button"
            onClick={() => forget([...stale, ...unused.map(({ name }) => name)])}
          >
            Forget {unused.length > 1 ? 'them' : 'it'}
          </button>
        </div>
      )}
      {[...pins].map((pin) => {
        const button = settings.find(({ value }) => value === pin)?.name as Button | undefined;
        const code = button && bindings.value[button].at(0);
        const { text, isMistake } = notice.value;
        return (
          <div class="field" key={pin}>
            <code>{pin}</code>
            <KeySlot
              label={`Key for ${pin}`}
              holds={code ? keyName(code) : 'none'}
              onKey={(pressed) => bind(pin, pressed)}
            />
            {notice.value.pin === pin && text && (
              <p role="alert" class={isMistake ? 'soft mistake' : 'soft'}>
                {text}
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
