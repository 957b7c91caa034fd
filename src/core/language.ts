/** What the workbench's editor needs of an assembly language. None of it knows the editor. */
import type { Diagnostic } from './diagnostic.ts';
import type { Folder } from './files.ts';
import type { SettingValues } from './settings.ts';

/** `Manual` is the plain data that `analysis`, in a worker, hands to `help`, in the page. */
export interface Language<Manual = unknown> {
  /** A debug target names its language by this. */
  readonly name: string;
  /** What starts a comment. */
  readonly comment: string;
  /** What else does so in GNU's assembler, which also has C's block comments. */
  readonly otherComments?: string;
  /** Whether names that differ only in letter case are the same. */
  readonly ignoresCase?: boolean;
  /** The directives that do not start with a dot. One may follow the name that it defines. */
  readonly directives?: RegExp;
  isRegister(word: string): boolean;
  /** Only a language with an analysis can be edited. */
  analysis?(): Promise<LanguageAnalysis<Manual>>;
  help?(): Promise<LanguageHelp<Manual>>;
}

export interface LanguageAnalysis<Manual = unknown, Options = unknown> {
  /** Detects how to assemble the project, as plain data. This may take several assemblies. */
  detect(project: SourceProject): Options;
  /** Assembles once. Errors in the source are returned, not thrown. */
  analyse(folder: Folder, options: Options): AnalysisResult;
  manual(dialect: string): Manual;
  /** The paths that the program needs in order to run. */
  needed(project: SourceProject): readonly string[];
}

export interface SourceProject {
  readonly folder: Folder;
  readonly entry: string;
  readonly choices: SettingValues;
}

export interface AnalysisResult {
  readonly dialect: string;
  /** The files that are assembled or included. */
  readonly paths: readonly string[];
  readonly diagnostics: readonly Diagnostic[];
  readonly names: readonly DefinedName[];
}

/** A label, constant or macro. */
export interface DefinedName {
  readonly name: string;
  readonly kind: keyof typeof NAME_KINDS;
  readonly file: string;
  readonly line: number;
  /** A macro's parameters, or a constant's value. */
  readonly detail?: string;
  /** A label that belongs to the function above it, so that others may have the same name. */
  readonly isLocal?: boolean;
}

/** What the editor calls each kind of name. */
export const NAME_KINDS = { text: 'label', data: 'variable', constant: 'constant', macro: 'macro' };

export function suggestName({ name, kind, detail }: DefinedName): Suggestion {
  return { label: name, detail: detail || NAME_KINDS[kind] };
}

export interface LanguageHelp<Manual = unknown> {
  /** The hover help for a word. If the project defines the word, the editor itself says where. */
  explain(word: string, isDefined: boolean, place: HelpPlace<Manual>): HelpRow[];
  /** What may be typed here, or null to offer nothing. */
  complete(typing: Typing, place: HelpPlace<Manual>): Suggestion[] | null;
}

/** Where in a file help is wanted. */
export interface HelpPlace<Manual = unknown> {
  readonly manual: Manual;
  readonly names: readonly DefinedName[];
  /** Lines count from 1. */
  readonly line: number;
  textOf(line: number): string;
}

export interface Typing {
  /** The part of a word that has been typed, which may be empty. */
  readonly word: string;
  /** The line up to that word. */
  readonly before: string;
  /** The user has asked for suggestions with a key. */
  readonly isExplicit: boolean;
}

/** Code, and what it means. */
export type HelpRow = readonly [code: string, meaning: string];

export interface Suggestion {
  readonly label: string;
  /** The text to insert, if it is not the label. */
  readonly apply?: string;
  readonly detail?: string;
  readonly info?: string | readonly HelpRow[];
  /** From -99 to 99. A higher one is listed earlier. */
  readonly boost?: number;
}
