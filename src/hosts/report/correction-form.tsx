/** The form in which the grader corrects how one submission is run. */
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { type Correction, describeCorrection, parseStartKeys } from '../../check/correction.ts';
import { type Detail, oneLine } from '../../check/reports/report.ts';
import { UsageError } from '../../core/diagnostic.ts';
import { parseSetting, type SettingInForce } from '../../core/settings.ts';
import { page } from './data.ts';
import { correct, settled } from './decision-state.ts';

/** Offered at first sight even where nothing was detected, since that may be the mistake. */
const DISPLAY_SETTINGS = ['display', 'bitmap', 'base'];

export function CorrectionForm({ row, detail }: { row: number; detail: Detail }): JSX.Element {
  const refusal = useSignal('');
  const { programs = [] } = detail;
  const correctable = (detail.correctable ?? []).filter(
    ({ name, hidden }) => !hidden || DISPLAY_SETTINGS.includes(name),
  );
  const correction = settled.value.corrections.get(row) ?? {};
  const described = describeCorrection(correction);
  const isWaiting = described !== describeCorrection(page.report.rows[row].correction);
  const isLikely = ({ name, classWide, doubt, detected }: SettingInForce): boolean =>
    Boolean(classWide || doubt || detected || DISPLAY_SETTINGS.includes(name));
  const others = correctable.filter((setting) => !isLikely(setting));
  const field = (setting: SettingInForce): JSX.Element => (
    <SettingField key={setting.name} setting={setting} value={correction.set?.[setting.name]} />
  );

  const store = ({ currentTarget: form }: { currentTarget: HTMLFormElement }): void => {
    try {
      const next = readForm(new FormData(form), correctable, correction);
      refusal.value = '';
      if (describeCorrection(next) !== described) correct(row, next);
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      refusal.value = `Not stored: ${error.message}`;
    }
  };
  const remove = (event: MouseEvent): void => {
    (event.target as HTMLButtonElement).form?.reset();
    refusal.value = '';
    correct(row, {});
  };
  return (
    <details class="correction">
      <summary>{described ? `Corrected: ${oneLine(described)}` : 'Correct how it is run'}</summary>
      <form onChange={store} onSubmit={(event) => event.preventDefault()}>
        {programs.length > 1 && (
          <Choice label="Entry file" name="entry" choices={programs} value={correction.entry} />
        )}
        <label>
          Keys past a menu
          <input name="keys" defaultValue={correction.keys ?? ''} placeholder="such as: 1 enter" />
        </label>
        {correctable.filter(isLikely).map(field)}
        {others.length > 0 && (
          <details>
            <summary>Other settings</summary>
            {others.map(field)}
          </details>
        )}
        {refusal.value && (
          <p class="note" role="alert">
            {refusal.value}
          </p>
        )}
        {isWaiting && (
          <p class="note">
            Choose "Save decisions", and grade again with <code>--decisions decisions.json</code>.
          </p>
        )}
        {described && (
          <p>
            <button type="button" class="link" onClick={remove}>
              Remove the correction
            </button>
          </p>
        )}
      </form>
    </details>
  );
}

/** Throws a UsageError for a value that is not allowed. What the form has no field for is kept. */
function readForm(
  form: FormData,
  settings: readonly SettingInForce[],
  before: Correction,
): Correction {
  const text = (name: string): string | undefined =>
    String(form.get(name) ?? '').trim() || undefined;
  const set = { ...before.set };
  for (const setting of settings) {
    const typed = text(`set.${setting.name}`);
    if (typed === undefined) delete set[setting.name];
    else set[setting.name] = String(parseSetting(setting, typed));
  }
  const keys = text('keys');
  parseStartKeys(keys);
  return { entry: form.has('entry') ? text('entry') : before.entry, set, keys };
}

function SettingField(props: { setting: SettingInForce; value?: string }): JSX.Element {
  const { setting, value } = props;
  const name = `set.${setting.name}`;
  const unchanged = value === undefined ? `${setting.value} (as graded)` : undefined;
  if (setting.type === 'choice' || setting.type === 'switch') {
    const choices = setting.type === 'choice' ? setting.choices.map(String) : ['true', 'false'];
    return <Choice {...{ name, choices, value, unchanged }} label={setting.label} />;
  }
  return (
    <label title={setting.help}>
      {setting.label}
      <input name={name} defaultValue={value ?? ''} placeholder={unchanged} />
    </label>
  );
}

interface ChoiceProps {
  readonly label: string;
  readonly name: string;
  readonly choices: readonly string[];
  readonly value?: string;
  /** What the empty choice is called. */
  readonly unchanged?: string;
}

function Choice({ label, name, choices, value, unchanged }: ChoiceProps): JSX.Element {
  return (
    <label>
      {label}
      <select name={name} aria-label={label} value={value ?? ''}>
        <option value="">{unchanged ?? 'Not corrected'}</option>
        {choices.map((choice) => (
          <option key={choice} value={choice}>
            {oneLine(choice)}
          </option>
        ))}
      </select>
    </label>
  );
}
