/** The zip that a student hands in. Their details go in its README.txt. */
import { zipSync } from 'fflate';
import type { SettingValues } from '../../../../core/settings.ts';
import { SETTINGS_FILE } from '../../../../core/settings.ts';
import { isReadme, type ProjectFiles } from '../../../storage/projects.ts';
import { bytesOf } from './files.ts';
import { decodeFile, utf8 } from './text.ts';

export interface StudentDetails {
  readonly name: string;
  readonly username: string;
  readonly notes: string;
}

const HEAD = /^Name:[ \t]*(.*)\nUsername:[ \t]*(.*)\n*/i;

/** A README.txt that was written some other way is all notes. */
export function detailsIn(files: ProjectFiles): StudentDetails {
  const text = decodeFile(files.find(([path]) => isReadme(path))?.[1] ?? '')?.text ?? '';
  const [head, name, username] = HEAD.exec(text) ?? ['', '', ''];
  return { name, username, notes: text.slice(head.length).trimEnd() };
}

/** The details in a README, with those that were typed apart from it. Neither's notes are lost. */
export function withTyped(written: StudentDetails, typed: Partial<StudentDetails>): StudentDetails {
  const notes = typed.notes ?? '';
  const both = [written.notes, notes.trim()].filter(Boolean).join('\n\n');
  return {
    name: typed.name ?? written.name,
    username: typed.username ?? written.username,
    notes: notes.includes(written.notes) ? notes : both,
  };
}

export function readmeOf(
  files: ProjectFiles,
  { name, username, notes }: StudentDetails,
): ProjectFiles[number] {
  const [path, bytes] = files.find(([each]) => isReadme(each)) ?? ['README.txt', ''];
  const text = `${`Name: ${name.trim()}\nUsername: ${username.trim()}\n\n${notes}`.trimEnd()}\n`;
  return [path, (decodeFile(bytes)?.encode ?? utf8)(text)];
}

/** An earlier hand-in, whose old code a grader would unpack, or a copy of MARS. */
export function isArchive(path: string): boolean {
  return /\.(zip|jar)$/i.test(path);
}

/**
 * The files, with the entry and the chosen settings in their `dotcade.json`, so that nobody has to
 * guess at them. None is added where nothing was chosen and the entry is `obvious` from the files.
 */
export function withSettings(
  files: ProjectFiles,
  { entry, obvious, chosen }: { entry: string; obvious: boolean; chosen: SettingValues },
): ProjectFiles {
  const stored = storedSettings(files);
  const isSameProgram = (stored.entry ?? entry) === entry;
  const hasChosen = Object.entries(chosen).every(([name, value]) => stored[name] === value);
  if (isSameProgram && hasChosen && (obvious || stored.entry === entry)) return files;
  const settings = { ...(isSameProgram && stored), ...chosen, entry };
  return [...new Map(files).set(SETTINGS_FILE, utf8(`${JSON.stringify(settings, null, 2)}\n`))];
}

function storedSettings(files: ProjectFiles): Record<string, unknown> {
  try {
    return { ...JSON.parse(decodeFile(new Map(files).get(SETTINGS_FILE) ?? '')?.text ?? '') };
  } catch {
    return {};
  }
}

export function zipName(username: string, chosen = ''): string {
  const name = chosen.trim() || `${username.trim() || 'USERNAME'}-project2`;
  return /\.zip$/i.test(name) ? name : `${name}.zip`;
}

export function zipOf(files: ProjectFiles): Uint8Array {
  return zipSync(Object.fromEntries(bytesOf(files)));
}
