import type { JSX } from 'preact';
import type { Control } from '../../../core/input.ts';
import { bindings, buttonForKey, keyName } from '../input/bindings.ts';

const WASD: readonly Control['button'][] = ['up', 'left', 'down', 'right'];
const PAGE_KEYS = { P: 'Pause', R: 'Retry', M: 'Mute', F: 'Full screen' };

/** The keys for each thing that the machine and the page can do. */
export function KeyGuide({ controls }: { controls: readonly Control[] }): JSX.Element {
  const labels = new Set(controls.flatMap(({ label }) => label ?? []));
  const rows = [...labels].map((label): [string, string[][]] => {
    const keys = controls
      .filter((each) => each.label === label)
      .sort((a, b) => WASD.indexOf(a.button) - WASD.indexOf(b.button))
      .map(keysOf);
    return [label, [0, 1].map((place) => keys.flatMap((names) => names[place] ?? []))];
  });
  const typesBackspace = controls.some(({ key, label }) => label && key === 'Backspace');
  if (!typesBackspace && !buttonForKey('Backspace')) {
    rows.push(['Rewind (hold)', [['Backspace']]]);
  }
  for (const [letter, label] of Object.entries(PAGE_KEYS)) {
    const taken =
      buttonForKey(`Key${letter}`) || controls.some(({ key }) => key === letter.toLowerCase());
    if (!taken) rows.push([label, [[letter]]]);
    else if (letter === 'P') rows.push([label, [['Esc']]]);
  }

  return (
    <dl class="key-guide">
      {rows.map(([label, sets]) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>
            {sets.map((names) => (
              <span key={names.join()}>
                {names.map((name) => (
                  <kbd key={name}>{name}</kbd>
                ))}
              </span>
            ))}
          </dd>
        </div>
      ))}
    </dl>
  );
}

function keysOf({ key, button }: Control): string[] {
  const codes = button ? bindings.value[button].filter((code) => code !== 'NumpadEnter') : [];
  const typed = key === undefined ? [] : [keyName(key)];
  const names = [...typed, ...codes.map(keyName)];
  return names.filter((name, i) => i === 0 || name.toUpperCase() !== names[0].toUpperCase());
}
