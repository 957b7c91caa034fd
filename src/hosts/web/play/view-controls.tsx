import './view-controls.css';
import type { JSX } from 'preact';
import { parseSetting, type SettingInForce, type SettingValue } from '../../../core/settings.ts';
import type { PagePlayback } from './page-playback.ts';

/** A button for each setting that changes only how the picture is shown. The game carries on. */
export function ViewControls({ playback }: { playback: PagePlayback }): JSX.Element {
  const settings = playback.signals.settings.value.filter(
    (each) => each.viewControl && !each.hidden,
  );
  // A second click may come before the first has taken effect.
  const inForce = ({ name, value }: SettingInForce): unknown =>
    playback.choices.value[name] ?? value;
  return (
    <fieldset class="view-controls" aria-label="View">
      {settings.map((setting) => (
        <button
          key={setting.name}
          type="button"
          title={setting.help}
          aria-pressed={setting.type === 'switch' ? setting.value === true : undefined}
          onClick={() =>
            playback.choose(
              { [setting.name]: next(setting, inForce(setting)) },
              { keepMoment: true },
            )
          }
        >
          {setting.label}
        </button>
      ))}
    </fieldset>
  );
}

function next(setting: SettingInForce, value: unknown): SettingValue {
  if (setting.type !== 'choice') return !parseSetting(setting, value);
  const { choices } = setting;
  return choices[(choices.indexOf(parseSetting(setting, value) as string) + 1) % choices.length];
}
