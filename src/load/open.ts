import { type Folder, folderOf } from '../core/files.ts';
import type { Program } from '../core/program.ts';
import { type Choices, SETTINGS_FILE, type SettingValues, valuesOf } from '../core/settings.ts';
import { BUILT_INS } from './built-ins.ts';
import { load, loadFolder } from './index.ts';
import { kindOf } from './kinds.ts';
import { isOutOfReach } from './limits.ts';
import { isReplay, type Replay } from './replay.ts';
import type { Script } from './script/script.ts';
import type { Source } from './source.ts';

/** A program that a user has pointed at. */
export interface Opened {
  readonly program: Program;
  /** Those of `dotcade.json`, and over them the user's own. */
  readonly choices: Choices;
  /** Gathers the files that the program needs, and no others, to send or, with settings, to store. */
  source(fixed?: SettingValues, opened?: readonly string[]): Source;
  /** The run to play back, whose settings are then the choices. */
  readonly replay?: Replay;
  /** Where a script was bundled: the paths in its folder that went into it. */
  readonly reads?: readonly string[];
}

/** What a build tool makes: a bundled script, or an executable `entry` among its source files. */
export type Built =
  | { readonly script: Script; readonly entry: string; readonly reads: readonly string[] }
  | { readonly files: ReadonlyMap<string, Uint8Array>; readonly entry: string };

/** A host's tools, by the names that kinds give them. One gives nothing if it finds nothing to build. */
export type BuildTools = Readonly<
  Record<string, (folder: Folder, entry?: string) => Promise<Built | undefined>>
>;

/** Opens what a host has gathered already. */
export async function openSource(source: Source, choices: Choices = {}): Promise<Opened> {
  if ('files' in source)
    return openFolder(folderOf(source.files, source.search), source.entry, choices);
  const program = await load(source);
  const example = 'builtIn' in source ? await BUILT_INS.get(source.builtIn)?.() : undefined;
  return { program, choices, source: (fixed) => (fixed && example?.source) ?? source };
}

/** Opens the file `entry` of a folder, or without one the folder itself. */
export async function openFolder(
  folder: Folder,
  entry: string | undefined,
  set: Choices = {},
  tools: BuildTools = {},
): Promise<Opened> {
  if (entry !== undefined && isReplay(entry)) {
    return (await import('./open-replay.ts')).openReplay(folder.read(entry), entry, set);
  }
  const kind = kindOf(folder, entry);
  const built = await tools[kind?.buildTool ?? '']?.(folder, entry);
  if (built) return openBuilt(built, folder, set);
  const program = await loadFolder(folder, entry, kind);
  const choices = await choicesIn(folder, entry, program, set);
  const source: Opened['source'] = (fixed, opened) => {
    const settings = fixed ?? valuesOf(program.settings(choices));
    // A disk would read "/a.txt" from the folder's own top.
    const ambiguous = opened?.filter((path) => /^[\\/]/.test(path) || !folder.read(path)) ?? [];
    const read = opened?.filter((path) => !ambiguous.includes(path));
    const files = new Map<string, Uint8Array>();
    for (const needed of program.files(settings, fixed !== undefined, read)) {
      const bytes = folder.read(needed);
      if (bytes) files.set(needed, bytes);
    }
    const search = ambiguous.length > 0 ? { ambiguous } : folder.search;
    return { files, entry, ...(search && { search }) };
  };
  return { program, choices, source };
}

/** Its source is what was built, so the page and a replay need no tool. */
async function openBuilt(built: Built, folder: Folder, set: Choices): Promise<Opened> {
  if ('script' in built) {
    const { script, entry, reads } = built;
    const program = await load({ script });
    const choices = await choicesIn(folder, entry, program, set);
    return { program, choices, source: () => ({ script }), reads };
  }
  const { files, entry } = built;
  const withBuilt: Folder = {
    paths: () => [...files.keys()],
    read: (path) => files.get(path) ?? folder.read(path),
  };
  const opened = await openFolder(withBuilt, entry, set);
  return { ...opened, source: (fixed) => (fixed ? opened.source(fixed) : { files, entry }) };
}

/** Opens what was dropped or picked: one file, one zip, several files or a folder's files. */
export async function openFiles(
  given: ReadonlyMap<string, Uint8Array>,
  set: Choices = {},
  tools: BuildTools = {},
): Promise<Opened> {
  const { openZip, withoutTopFolder } = await import('./zip.ts');
  const files = withoutTopFolder(new Map([...given].filter(([path]) => !isOutOfReach(path))));
  const [only] = files.size === 1 ? files : [];
  if (only && isZip(only[0])) return openFolder(openZip(only[1], only[0]), undefined, set, tools);
  return openFolder(folderOf(files), only?.[0], set, tools);
}

export function isZip(path: string): boolean {
  return /\.zip$/i.test(path);
}

/** The choices of the program's `dotcade.json`, if it has one, with the user's own over them. */
async function choicesIn(
  folder: Folder,
  entry: string | undefined,
  program: Program,
  set: Choices,
): Promise<Choices> {
  const path = findSettingsFile(folder, entry, program, set);
  // The validator is slow to load, and few programs have such a file.
  return path
    ? (await import('./settings-file.ts')).withSettingsFile(folder, path, { program, entry, set })
    : set;
}

/** It lies at the top of the folder, or else beside the file that the program starts from. */
function findSettingsFile(
  folder: Folder,
  entry: string | undefined,
  program: Program,
  set: Choices,
): string | undefined {
  if (folder.read(SETTINGS_FILE)) return SETTINGS_FILE;
  const start = String(entry ?? valuesOf(program.settings(set)).entry ?? '');
  const beside = start.replace(/[^/]*$/, SETTINGS_FILE);
  return folder.read(beside) && beside;
}
