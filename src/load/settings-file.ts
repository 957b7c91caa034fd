import * as z from 'zod/mini';
import { LoadError, quote, refuse, UsageError } from '../core/diagnostic.ts';
import { decodeText, type Folder, foldPath } from '../core/files.ts';
import type { Program } from '../core/program.ts';
import type { Choices } from '../core/settings.ts';

const SETTINGS = z.record(z.string(), z.union([z.string(), z.number(), z.boolean()]));
const FORM = 'Write one object of settings, such as { "clock": 1000000 }.';

/** The choices of the `dotcade.json` at `path`, with the user's own over them. */
export function withSettingsFile(
  folder: Folder,
  path: string,
  { program, entry, set }: { program: Program; entry: string | undefined; set: Choices },
): Choices {
  const overruled = new Set(Object.keys(set).map((name) => name.toLowerCase()));
  const stored = parse(decodeText(folder.read(path) ?? new Uint8Array()), path);
  if (stored.entry !== undefined) {
    stored.entry = path.replace(/[^/]*$/, () => String(stored.entry));
    // The settings file is for another program in the same folder.
    if (entry !== undefined && stored.entry.toLowerCase() !== entry.toLowerCase()) return set;
  }
  const kept = Object.entries(stored).filter(([name]) => !overruled.has(name.toLowerCase()));
  const choices = { ...Object.fromEntries(kept), ...set };
  try {
    program.settings(choices);
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    // If the mistake is in the user's own choices, this throws, and the file is not blamed.
    program.settings(set);
    refuse(path, error.message);
  }
  return choices;
}

/** What the `dotcade.json` at `path` says, unchecked. A faulty one says nothing. */
export function settingsIn(folder: Folder, path: string): Choices {
  try {
    return parse(decodeText(folder.read(path) ?? new Uint8Array()), path);
  } catch (error) {
    if (!(error instanceof LoadError)) throw error;
    return {};
  }
}

/** The file that the `dotcade.json` at `path` names as `entry`. */
export function entryNamedIn(folder: Folder, path: string): string | undefined {
  const { entry } = settingsIn(folder, path);
  if (typeof entry !== 'string') return undefined;
  const named = path.replace(/[^/]*$/, () => entry);
  const paths = folder.paths();
  return paths.includes(named) ? named : paths.find((each) => foldPath(each) === foldPath(named));
}

function parse(text: string, path: string): z.infer<typeof SETTINGS> {
  let json: unknown;
  try {
    json = JSON.parse(text.trim() === '' ? '{}' : text);
  } catch (error) {
    refuse(path, `This is not valid JSON: ${(error as Error).message}`, FORM);
  }
  const result = SETTINGS.safeParse(json);
  if (result.success) return result.data;
  const [name] = result.error.issues[0].path;
  return refuse(
    path,
    name === undefined
      ? 'This is not an object.'
      : `The value of ${quote(name)} is not text, a number, true or false.`,
    FORM,
  );
}
