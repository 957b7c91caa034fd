/** A grader's correction of how one student's program is run. */
import { quote, UsageError } from '../core/diagnostic.ts';
import { findControl, parseDuration, TAP_MS } from '../core/key-script.ts';
import type { Choices } from '../core/settings.ts';
import type { Driver } from './driver.ts';

export interface Correction {
  readonly entry?: string;
  /** These win over the rubric's settings and the class's. */
  readonly set?: Readonly<Record<string, string>>;
  /** The keys that get past a menu, pressed before every check: `s e`, or `500ms:s 2s:e`. */
  readonly keys?: string;
}

export interface StartKey {
  readonly ms: number;
  readonly name: string;
}

/** The time from one key to the next where none is given, and from the last key to the check. */
const GAP_MS = 1000;
const TYPED: Readonly<Record<string, string>> = { enter: '\n', space: ' ' };

/** `entry=b.asm, dialect=spim, keys s e`. Equal corrections read alike, and an empty one is ''. */
export function describeCorrection({ entry, set = {}, keys }: Correction = {}): string {
  const settings = Object.entries(set).map(([name, value]) => `${name}=${value}`);
  return [entry && `entry=${entry}`, ...settings.sort(), keys && `keys ${keys}`]
    .filter(Boolean)
    .join(', ');
}

/** Leaves out the settings that a correction decides. */
export function withoutCorrected<T extends Choices>(settings: T, correction: Correction): T {
  const names = [...Object.keys(correction.set ?? {}), ...(correction.entry ? ['entry'] : [])];
  const isCorrected = (name: string): boolean =>
    names.some((each) => each.toLowerCase() === name.toLowerCase());
  return Object.fromEntries(Object.entries(settings).filter(([name]) => !isCorrected(name))) as T;
}

/** Throws a UsageError for a time that cannot be read. */
export function parseStartKeys(keys = ''): StartKey[] {
  let ms = 0;
  return (keys.match(/\S+/g) ?? []).map((entry) => {
    const [, time, name] = /^(?:([^:]+):)?(.+?),?$/.exec(entry) as RegExpExecArray;
    ms = time === undefined ? ms + GAP_MS : Math.max(ms, parseDuration(time));
    if (!/^(.|\w+)$/u.test(name)) {
      throw new UsageError(`${quote(entry)} is not a key. Use KEY or TIME:KEY, such as 2s:enter.`);
    }
    return { ms, name };
  });
}

/** The machine's time at which a check takes over. */
export function startKeysEndMs(keys: readonly StartKey[]): number {
  return keys.length > 0 ? keys[keys.length - 1].ms + GAP_MS : 0;
}

/** Brings a driver to its time 0. A menu in the console gets the keys as typed text. */
export function pressStartKeys(run: Driver, keys: readonly StartKey[]): void {
  const originMs = startKeysEndMs(keys);
  for (const { ms, name } of keys) {
    run.wait(Math.max(0, ms - originMs - run.timeMs));
    const { controls } = run.machine;
    const text = name.length === 1 ? name : TYPED[name.toLowerCase()];
    const isControl = controls.some((control) => control.name === name.toLowerCase());
    if (text !== undefined && (run.status === 'waiting' || !isControl)) run.type(text);
    else run.press(findControl(name, controls).name, TAP_MS);
  }
  run.wait(Math.max(0, -run.timeMs));
}
