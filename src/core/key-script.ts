import { oneOf, quote, UsageError } from './diagnostic.ts';
import type { Control } from './input.ts';

export interface KeyEvent {
  readonly ms: number;
  readonly control: string;
  readonly down: boolean;
}

interface Press {
  readonly ms: number;
  readonly control: string;
  readonly holdMs: number;
}

/** About as long as a finger takes, and too short to repeat. */
export const TAP_MS = 80;
/** The longest run. */
export const MAX_MS = 24 * 60 * 60_000;
const UNIT_MS: Readonly<Record<string, number>> = { ms: 1, s: 1000, m: 60_000 };

/** Reads `300ms`, `1.5s` or `2m` as milliseconds. */
export function parseDuration(text: string): number {
  if (text.trim() === '0') return 0;
  const match = /^(\d+(?:\.\d*)?|\.\d+)\s*(ms|s|m)$/i.exec(text.trim());
  if (!match) {
    throw new UsageError(
      `${quote(text)} is not a duration. Use a number with ms, s or m, such as 300ms or 1.5s.`,
    );
  }
  const ms = Number(match[1]) * UNIT_MS[match[2].toLowerCase()];
  if (ms > MAX_MS) throw new UsageError(`${quote(text)} is too long. Use 1440m (a day) or less.`);
  return ms;
}

/** Reads `300ms:up 1s:left+500ms` as presses and releases in time order. */
export function parseKeyScript(script: string, controls: readonly Control[]): KeyEvent[] {
  const presses = entriesOf(script)
    .map((press) => ({ ...press, control: findControl(press.control, controls).name }))
    .sort((a, b) => a.ms - b.ms);

  const events: KeyEvent[] = [];
  const releases = new Map<string, { ms: number }>();
  for (const { ms, control, holdMs } of presses) {
    // A finger has to lift before it can press the same control again.
    const earlier = releases.get(control);
    if (earlier) earlier.ms = Math.min(earlier.ms, ms);
    const release = { ms: ms + holdMs, control, down: false };
    releases.set(control, release);
    events.push({ ms, control, down: true }, release);
  }
  return events.sort((a, b) => a.ms - b.ms);
}

/** The keys that a script presses, as it spells them. Throws a UsageError for a mistake of form. */
export function keysNamedIn(script: string): string[] {
  return entriesOf(script).map(({ control }) => control);
}

function entriesOf(script: string): Press[] {
  return (script.match(/\S+/g) ?? []).map(parseEntry);
}

function parseEntry(entry: string): Press {
  const match = /^([^:]+):(.[^+]*?)(?:\+(.+?))?,?$/.exec(entry);
  if (!match) {
    throw new UsageError(
      `${quote(entry)} is not a key press. Use TIME:KEY or TIME:KEY+HOLD, such as 1s:left+500ms.`,
    );
  }
  const [, time, name, hold] = match;
  return {
    ms: parseDuration(time),
    control: name,
    holdMs: hold === undefined ? TAP_MS : parseDuration(hold),
  };
}

/** Throws a UsageError that lists the controls, if none is called so. */
export function findControl(name: string, controls: readonly Control[]): Control {
  const called = (wanted: string): Control | undefined =>
    controls.find((control) => control.name === wanted || control.aliases?.includes(wanted));
  const control = called(name) ?? called(name.toLowerCase());
  if (control) return control;

  // A keyboard has too many characters to list.
  const listed = controls.filter(({ name, key }) => name !== key).map(({ name }) => name);
  if (listed.length < controls.length) listed.push('a character');
  const allowed = listed.length > 0 ? `Use ${oneOf(listed)}.` : 'This program has no keys.';
  throw new UsageError(`There is no key ${quote(name)}. ${allowed}`);
}
