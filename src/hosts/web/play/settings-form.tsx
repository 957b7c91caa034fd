import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { parseSetting, type SettingInForce, type SettingValues } from '../../../core/settings.ts';
import { rememberedChoices } from '../preferences.ts';
import { lazy } from '../ui/lazy.tsx';
import type { PagePlayback } from './page-playback.ts';

const PinBinder = lazy(async () => (await import('./pin-binder.tsx')).PinBinder);

/** A range with fewer steps than this is offered as a list. */
const MAX_LISTED = 20;
/** A longer value has a row to itself, in smaller type. */
const MAX_BESIDE_LABEL = 15;
const WHOLE_ROW = 'grid-column:1/-1;width:100%;font-size:11px';

interface SettingsFormProps {
  readonly playback: PagePlayback;
  /** Hands the keys back to the game. */
  readonly onDone: () => void;
}

export function SettingsForm({ playback, onDone }: SettingsFormProps): JSX.Element | null {
  const settings = playback.signals.settings.value.filter(({ hidden }) => !hidden);
  const remembered = rememberedChoices(playback.request.name).value;
  const chosen = Object.keys({ ...remembered, ...playback.choices.value }).length > 0;
  const byPointer = useRef(false);
  if (settings.length === 0 && !chosen) return null;

  // Someone on the keyboard may have more to change, so the game waits for them.
  async function change(values: SettingValues): Promise<string> {
    const paused = !byPointer.current;
    if (!paused) onDone();
    const refusal = await playback.refusalOf(values);
    if (!refusal) playback.choose(values, { paused });
    return refusal;
  }

  return (
    <form
      class="stack"
      aria-label="Settings"
      onSubmit={(event) => event.preventDefault()}
      onFocusIn={() => playback.autoPause()}
      onPointerDown={() => {
        byPointer.current = true;
      }}
      onKeyDown={({ key }) => {
        byPointer.current = false;
        if (key === 'Escape') onDone();
      }}
    >
      <h2 class="silk">Settings</h2>
      {[...new Set(settings.map(({ group }) => group))].map((group) => {
        const members = settings.filter((setting) => setting.group === group);
        const pins = members.filter(({ candidates }) => candidates);
        const fields = members
          .filter(({ candidates }) => !candidates)
          .map((setting) => <Field key={setting.name} setting={setting} onChange={change} />);
        if (!group) return fields;
        return (
          <fieldset key={group} class="group">
            <legend>{group}</legend>
            {pins.length > 0 && <PinBinder playback={playback} settings={pins} onChange={change} />}
            {fields}
          </fieldset>
        );
      })}
      {chosen && (
        <button
          type="button"
          onClick={() => {
            playback.choose(null);
            onDone();
          }}
        >
          Reset settings
        </button>
      )}
    </form>
  );
}

interface FieldProps {
  readonly setting: SettingInForce;
  /** Gives the reason if the change is refused. */
  readonly onChange: (values: SettingValues) => Promise<string>;
}

function Field({ setting, onChange }: FieldProps): JSX.Element {
  const { name, label, help, value, source, detected } = setting;
  const mistake = useSignal('');
  const id = `setting-${name}`;
  const choices = choicesOf(setting);
  const common = {
    id,
    name,
    'aria-describedby': `${id}-help`,
    async onChange({
      currentTarget,
    }: {
      currentTarget: HTMLInputElement | HTMLSelectElement;
    }): Promise<void> {
      const input = currentTarget as HTMLInputElement;
      try {
        const chosen = parseSetting(
          setting,
          setting.type === 'switch' ? input.checked : input.value,
        );
        mistake.value = await onChange({ [name]: chosen });
        // A list shows what is in force. Typed text stays, to be put right.
        if (mistake.value && choices) input.value = String(value);
      } catch (error) {
        mistake.value = (error as Error).message;
      }
    },
  };

  return (
    <div class="field" title={help}>
      <label for={id}>{label}</label>
      {setting.type === 'switch' ? (
        <input {...common} type="checkbox" checked={value === true} />
      ) : choices ? (
        <select {...common} value={String(value)}>
          {choices.map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      ) : (
        <input
          {...common}
          key={value}
          defaultValue={String(value)}
          spellcheck={false}
          style={String(value).length > MAX_BESIDE_LABEL ? WHOLE_ROW : undefined}
        />
      )}
      <p id={`${id}-help`} aria-live="polite" class={mistake.value ? 'soft mistake' : 'soft'}>
        {mistake.value || (source === 'detected' ? `Detected: ${detected}.` : help)}
      </p>
    </div>
  );
}

function choicesOf(setting: SettingInForce): readonly (string | number)[] | null {
  if (setting.type === 'choice') return setting.choices;
  if (setting.type !== 'integer' || setting.max - setting.min >= MAX_LISTED) return null;
  return Array.from({ length: setting.max - setting.min + 1 }, (_, i) => setting.min + i);
}
