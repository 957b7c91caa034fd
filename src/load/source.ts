import { fromByteString, toByteString } from '../core/byte-string.ts';
import type { PathSearch } from '../core/files.ts';
import type { Script } from './script/script.ts';

/** What to load, as plain data that can cross to a worker. Hosts gather it. */
export type Source<Files = ReadonlyMap<string, Uint8Array>> =
  | { readonly builtIn: string }
  /** A user's own cartridge. Only the command makes one, from files that it was pointed at. */
  | { readonly script: Script }
  | {
      readonly files: Files;
      /** The file that the user named, if they named one and not a folder. */
      readonly entry?: string;
      readonly search?: PathSearch;
    };

/** A file's bytes are the characters of a string, which keeps source text short and compressible. */
export type SourceJson = Source<Readonly<Record<string, string>>>;

/** The paths of the user's files that go with a source, so that a user can see what they share. */
export function filesOf(source: Source | null): string[] {
  if (source && 'script' in source) return [...source.script.files];
  return source && 'files' in source ? [...source.files.keys()] : [];
}

export function sourceToJson(source: Source): SourceJson {
  if (!('files' in source)) return source;
  const files = [...source.files].map(([path, bytes]) => [path, toByteString(bytes)]);
  return { ...source, files: Object.fromEntries(files) };
}

export function sourceFromJson(json: SourceJson): Source {
  if (!('files' in json)) return json;
  const files = Object.entries(json.files).map(
    ([path, text]) => [path, fromByteString(text)] as const,
  );
  return { ...json, files: new Map(files) };
}
