/** What a machine's `kind.ts` declares about each kind of file that its programs come as. */
import type { Folder } from './files.ts';
import type { Language } from './language.ts';
import type { FolderProgram } from './program.ts';

/**
 * Every host loads every declaration, so one imports nothing large. `load`, `survey` and the
 * language's `analysis` and `help` import their modules when they are called.
 */
export interface Kind {
  /**
   * - `executable`: built already, such as a HEX file.
   * - `source`: Dotcade assembles it itself.
   * - `unbuilt`: a compiler must build it first.
   * - `by-product`: named like a program, but is none. Its `load` says what it is.
   * - `script`: JavaScript, which is run only from the user's own disk.
   */
  readonly form: 'executable' | 'source' | 'unbuilt' | 'by-product' | 'script';
  /** In lower case, with the dot. Several kinds may share one. */
  readonly extensions: readonly string[];
  /** Those of files that are no program, but bear on how one is built or debugged. */
  readonly supportingExtensions?: readonly string[];
  /** It only lists a program's files, so it is no second program beside them. */
  readonly isProjectFile?: boolean;
  /** A file whose name has no extension is of this kind too, if it is recognised. */
  readonly mayLackExtension?: boolean;
  /** In a folder that also has files of that kind, this kind's files are parts of that program. */
  readonly partOf?: Kind;
  /** For an executable: the extensions of source that Dotcade could also run in its place. */
  readonly builtFrom?: readonly string[];
  /** The size that one of its files may have, where that is above the usual limit. */
  readonly maxBytes?: number;
  /**
   * A file of this kind that only loops. A rubric's settings are checked against those that it
   * offers, before any submission is read, so one kind of each machine has it.
   */
  readonly emptyProgram?: string | Uint8Array;
  /** Whether a file with one of the extensions has this kind's content. */
  recognises(file: CandidateFile): boolean;
  /**
   * `entry` is the file that the user named, if any. The program that this gives declares its own
   * debug target: see `Debuggable` in debug/target.ts.
   */
  load(folder: Folder, entry?: string): Promise<FolderProgram>;
  /** The tool that builds it first, on a host that has that tool. Elsewhere `load` refuses it. */
  readonly buildTool?: string;
  /** Imports the function that tells which programs a folder's files of this kind make up. */
  survey?(): Promise<(folder: Folder) => SourceSurvey>;
  /** The language of its source, or for an executable of its disassembly. */
  readonly language?: Language;
}

/** A file to be recognised. One that cannot be read is empty here. */
export interface CandidateFile {
  readonly path: string;
  readonly bytes: Uint8Array;
  /** The bytes, decoded on first use. */
  readonly text: string;
  /** For evidence that lies beside the file, such as a Makefile or a linker script. */
  readonly folder: Folder;
}

/** How a folder's source files relate, from a quick look that assembles nothing. */
export interface SourceSurvey {
  /** The sources, with the likeliest entry file first. */
  entries(): readonly string[];
  hasMain(path: string): boolean;
  /** The paths that a file's include directives name, whether or not they exist. */
  includePaths(path: string): readonly string[];
  /** The files that a file includes, directly or not. */
  included(path: string): readonly string[];
  /** The other files that are linked with a program that starts from this one. */
  linked(path: string): readonly string[];
  /** The labels that the file itself defines for other files to use. */
  globals(path: string): readonly string[];
}

export function hasExtension(path: string, extensions: readonly string[]): boolean {
  const name = path.toLowerCase();
  return extensions.some((extension) => name.endsWith(extension));
}
