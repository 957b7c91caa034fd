/** A rubric file's settings, limits and key presses, checked before any program is at hand. */
import type { Limits } from '../../check/limits.ts';
import { filesToFolder } from '../../check/supplied-files.ts';
import { quote } from '../../core/diagnostic.ts';
import { BUTTONS } from '../../core/input.ts';
import { keysNamedIn, parseDuration } from '../../core/key-script.ts';
import { type Choices, parseSetting, type Setting } from '../../core/settings.ts';
import { didYouMean } from '../../core/spelling.ts';
import { JAVA_KEYS } from '../../devices/input/keyboard.ts';
import { MACHINES } from '../../load/kinds.ts';
import type { RubricField } from './field.ts';

const KEY_NAMES = [...BUTTONS, ...JAVA_KEYS.map(({ name }) => name)];

export function readSettings(fields: readonly RubricField[]): Choices {
  return Object.fromEntries(fields.map((field) => [field.name, field.text()]));
}

/** Throws a LoadError unless some machine has this setting, and allows its value. */
export async function checkSetting(field: RubricField): Promise<void> {
  const name = field.name.toLowerCase();
  // Its values are the files of each submission.
  if (name === 'entry') return;
  const all: Setting[] = [];
  let refusal: unknown;
  for (const { emptyProgram, extensions, load } of MACHINES.flat()) {
    if (emptyProgram === undefined) continue;
    const path = `empty${extensions[0]}`;
    const settings = (await load(filesToFolder({ [path]: emptyProgram }), path)).settings({});
    const setting = settings.find((each) => each.name.toLowerCase() === name);
    all.push(...settings);
    try {
      if (setting) return void field.blame(() => parseSetting(setting, field.text()));
    } catch (error) {
      refusal ??= error;
    }
  }
  if (refusal) throw refusal;
  const names = all.map((each) => each.name);
  field.refuse(`There is no setting ${quote(field.name)}.`, didYouMean(field.name, names));
}

export function readDuration(field: RubricField): number {
  return field.blame(() => parseDuration(field.text()));
}

export function readLimits(field: RubricField): Limits {
  const fields = field.fields(['time', 'instructions', 'output']);
  return Object.fromEntries(
    Array.from(fields, ([name, value]) =>
      name === 'time' ? ['timeMs', readDuration(value)] : [name, value.integer(1)],
    ),
  );
}

export function readKeys(field: RubricField): string {
  const script = field.texts().join(' ');
  // A single character may be typed, and a name with a digit may be a pin's.
  const unknown = field
    .blame(() => keysNamedIn(script))
    .find((name) => !/^.$|\d/.test(name) && !KEY_NAMES.includes(name.toLowerCase()));
  if (unknown === undefined) return script;
  const remedy = didYouMean(unknown, KEY_NAMES) ?? "Use a character, a key's name or a pin.";
  return field.refuse(`There is no key ${quote(unknown)}.`, remedy);
}
