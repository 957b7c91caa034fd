import { type Diagnostic, oneOf, quote, UsageError } from './diagnostic.ts';

export type SettingValue = string | number | boolean;
export type SettingValues = Readonly<Record<string, SettingValue>>;

/** What a user asked for, unchecked: text from a command or link, or values from JSON. */
export type Choices = Readonly<Record<string, unknown>>;

type SettingType =
  | { readonly type: 'choice'; readonly choices: readonly (string | number)[] }
  | { readonly type: 'integer' | 'number'; readonly min: number; readonly max: number }
  | { readonly type: 'switch' }
  /** `pattern` is a regular expression for the whole value, and `form` says it in words. */
  | { readonly type: 'text'; readonly pattern: string; readonly form: string };

/** Detection could not choose between a setting's default and other values. */
export interface Doubt {
  /** The other values that fit the program. */
  readonly others: readonly SettingValue[];
  /** A whole sentence that says why, for a reader who does not see the setting. */
  readonly reason: string;
}

/** A value that was worked out from a program, with the reason that its user is shown. */
export interface Detected<T = SettingValue> {
  readonly value: T;
  /** Such as "from the comment on line 4". */
  readonly evidence: string;
}

/** What was detected, by the name of the setting. */
export type Detections = Readonly<Record<string, Detected>>;

/** One declaration feeds the command line, the page's form and links. It is plain data. */
export type Setting = SettingType & {
  readonly name: string;
  readonly label: string;
  readonly help: string;
  readonly default: SettingValue;
  /** Where the default was detected, the evidence: "from the comment on line 4". */
  readonly detected?: string;
  /** Set where the default is a guess. It no longer applies once the user chooses a value. */
  readonly doubt?: Doubt;
  /** The value for a replay that was recorded before this setting existed, if not the default. */
  readonly inOlderReplays?: SettingValue;
  /** A course has one value for all, so a class is graded with the one that most of it uses. */
  readonly classWide?: boolean;
  /** Each value has its own best score. */
  readonly ranked?: boolean;
  /** The heading under which a form lists it, where there are many. */
  readonly group?: string;
  /** For a setting named after a pad button: the pins that a form may offer to bind to it. */
  readonly candidates?: readonly string[];
  /** It changes only how the picture is shown, so a host may offer it beside that, as one click. */
  readonly viewControl?: boolean;
  /** The host fills it in, or it has no effect at present, so forms leave it out. */
  readonly hidden?: boolean;
};

export type SettingInForce = Setting & {
  readonly value: SettingValue;
  readonly source: 'default' | 'detected' | 'user';
};

/** The file in a program's folder that holds its settings. */
export const SETTINGS_FILE = 'dotcade.json';

const SWITCH_WORDS = new Map([
  ...['true', 'on', 'yes', '1'].map((word) => [word, true] as const),
  ...['false', 'off', 'no', '0'].map((word) => [word, false] as const),
]);

/** For a program that is assembled from source. The first of `paths` is the default. */
export function entrySetting(paths: readonly string[]): Setting {
  return {
    name: 'entry',
    label: 'Entry file',
    help: 'The file that is assembled first.',
    type: 'choice',
    choices: paths,
    default: paths[0],
    hidden: paths.length === 1,
  };
}

/** Makes each detected value its setting's default, so that the user can still overrule it. */
export function withDetected(
  declared: readonly Setting[],
  detections: Detections,
  doubts: Readonly<Record<string, Doubt>> = {},
): Setting[] {
  return declared.map((setting) => {
    const [detected, doubt] = [detections[setting.name], doubts[setting.name]];
    return {
      ...setting,
      ...(detected && { default: detected.value, detected: detected.evidence }),
      ...(doubt && { doubt }),
    };
  });
}

const LONG_LIST = 40;

export function resolveSettings(declared: readonly Setting[], choices: Choices): SettingInForce[] {
  const chosen = new Map<Setting, SettingValue>();
  for (const [name, choice] of Object.entries(choices)) {
    const setting = declared.find((each) => sameWord(each.name, name));
    if (!setting) {
      // An 8051 board has a hundred settings, among which the one meant would be lost.
      const alike = declared.filter((each) => sameWord(each.name.slice(0, 3), name.slice(0, 3)));
      const offered = declared.length > LONG_LIST && alike.length > 0 ? alike : declared;
      const names = oneOf(offered.map((each) => each.name));
      throw new UsageError(`There is no setting ${quote(name)}. Use ${names}.`);
    }
    chosen.set(setting, parseSetting(setting, choice));
  }
  return declared.map((setting) => ({
    ...setting,
    value: chosen.get(setting) ?? setting.default,
    source: chosen.has(setting) ? 'user' : setting.detected ? 'detected' : 'default',
  }));
}

export function valuesOf(settings: readonly SettingInForce[]): SettingValues {
  return Object.fromEntries(settings.map(({ name, value }) => [name, value]));
}

/** Leaves out the notes about a detected value that the user has since settled. */
export function withoutSettled(
  diagnostics: readonly Diagnostic[],
  settings: readonly SettingInForce[],
): Diagnostic[] {
  return diagnostics.filter(
    ({ explains }) => !settings.some(({ name, source }) => name === explains && source === 'user'),
  );
}

export function parseSetting(setting: Setting, choice: unknown): SettingValue {
  const text = typeof choice === 'object' ? JSON.stringify(choice) : String(choice).trim();
  const value = readValue(setting, text);
  if (value === undefined) {
    throw new UsageError(`${setting.name} cannot be ${quote(text)}. Use ${allowed(setting)}.`);
  }
  return value;
}

function readValue(setting: Setting, text: string): SettingValue | undefined {
  switch (setting.type) {
    case 'choice':
      return setting.choices.find((choice) => sameWord(String(choice), text));
    case 'switch':
      return SWITCH_WORDS.get(text.toLowerCase());
    case 'text':
      return new RegExp(`^(?:${setting.pattern})$`, 'i').test(text) ? text : undefined;
    default: {
      const number = text === '' ? Number.NaN : Number(text);
      const fits = setting.type === 'number' || Number.isInteger(number);
      return fits && number >= setting.min && number <= setting.max ? number : undefined;
    }
  }
}

function allowed(setting: Setting): string {
  switch (setting.type) {
    case 'choice':
      return oneOf(setting.choices);
    case 'switch':
      return 'true or false';
    case 'text':
      return setting.form;
    case 'integer':
      return `a whole number from ${setting.min} to ${setting.max}`;
    case 'number':
      return `a number from ${setting.min} to ${setting.max}`;
  }
}

function sameWord(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}
