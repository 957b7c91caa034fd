/** The registry of the kinds of program, and the choice among them by name and content. */
import { LoadError } from '../core/diagnostic.ts';
import { decodeText, type Folder } from '../core/files.ts';
import { type CandidateFile, hasExtension, type Kind } from '../core/kind.ts';
import type { Language } from '../core/language.ts';
import { CARTRIDGE_KINDS } from '../machines/cartridge/kind.ts';
import { MCS51_KINDS } from '../machines/mcs51/kind.ts';
import { MIPS_KINDS } from '../machines/mips/kind.ts';
import { PI_KINDS } from '../machines/pi/kind.ts';

/** One entry for each machine. Of two kinds of one form that both fit, the earlier is chosen. */
export const MACHINES: readonly (readonly Kind[])[] = [
  MIPS_KINDS,
  PI_KINDS,
  MCS51_KINDS,
  CARTRIDGE_KINDS,
];

/** The forms that can be a program wherever they come from. A folder runs its most finished. */
const PROGRAM_FORMS: readonly Kind['form'][] = ['executable', 'source', 'unbuilt'];

const ofForm = (form: Kind['form']): Kind[] => MACHINES.flat().filter((kind) => kind.form === form);
const PROGRAM_KINDS = PROGRAM_FORMS.flatMap(ofForm);

/** By-products come first, since they also pass for the programs that they are named like. */
export const KINDS: readonly Kind[] = [
  ...ofForm('by-product'),
  ...PROGRAM_KINDS,
  ...ofForm('script'),
];

export const PROGRAM_EXTENSIONS = [
  ...new Set(PROGRAM_KINDS.flatMap((kind) => (kind.isProjectFile ? [] : kind.extensions))),
];

/** The kind of the file `entry`, or without one of the folder's program. */
export function kindOf(folder: Folder, entry?: string): Kind | undefined {
  return entry === undefined ? kindOfFolder(folder) : kindOfFile(folder, entry);
}

/** The kinds that a file of this name may be. */
export function kindsNamed(path: string): Kind[] {
  return KINDS.filter((kind) => hasExtension(path, kind.extensions));
}

/** The kind that an unbuilt one is built into: its machine's executable. */
export function builtKindOf(unbuilt: Kind): Kind | undefined {
  return MACHINES.find((kinds) => kinds.includes(unbuilt))?.find(
    ({ form }) => form === 'executable',
  );
}

export function isNamedLikeProgram(path: string): boolean {
  return hasExtension(path, PROGRAM_EXTENSIONS);
}

/** The path without the extension of a program or of its project file, if it has one. */
export function withoutProgramExtension(path: string): string {
  const extensions = PROGRAM_KINDS.flatMap((kind) => kind.extensions);
  const extension = extensions.find((each) => hasExtension(path, [each])) ?? '';
  return path.slice(0, path.length - extension.length);
}

/** Whether a file is named like a program or a script, or like a file that supports one. */
export function bearsOnLoading(path: string): boolean {
  return KINDS.some(({ extensions, supportingExtensions = [] }) =>
    hasExtension(path, [...extensions, ...supportingExtensions]),
  );
}

/** Whether a file is named like source in a language, or like a file that such source includes. */
export function isNamedLikeCode(path: string, language: string | undefined): boolean {
  return KINDS.some(
    ({ extensions, supportingExtensions = [], ...kind }) =>
      kind.language?.name === language &&
      hasExtension(path, [...extensions, ...supportingExtensions]),
  );
}

export function isScript(path: string): boolean {
  return kindsNamed(path).some(({ form }) => form === 'script');
}

/** Whether a file has both the name and the content of some kind of program. */
export function isProgramFile(folder: Folder, path: string): boolean {
  const kind = recognise(folder, path);
  return kind !== undefined && PROGRAM_KINDS.includes(kind);
}

export function languageNamed(name: string | undefined): Language | undefined {
  return KINDS.find(({ language }) => language && language.name === name)?.language;
}

/** A file that no kind recognises goes to the first of its name, whose loader says what is wrong. */
function kindOfFile(folder: Folder, path: string): Kind | undefined {
  const named = kindsNamed(path);
  if (!/\.[^/]*$/.test(path)) {
    const file = new LazyFile(folder, path);
    return KINDS.find((kind) => kind.mayLackExtension && kind.recognises(file));
  }
  if (named.length < 2) return named[0];
  return recognise(folder, path) ?? named.find(({ form }) => form !== 'by-product');
}

function kindOfFolder(folder: Folder): Kind | undefined {
  // Files with no extension have to be read to be known, so they are the last resort.
  const named = folder.paths().filter((path) => kindsNamed(path).length > 0);
  const files = (named.length > 0 ? named : folder.paths()).map((path) => ({
    path,
    kind: kindOfFile(folder, path),
  }));
  const isPresent = (kind?: Kind): boolean => !!kind && files.some((file) => file.kind === kind);
  const present = KINDS.filter((kind) => isPresent(kind) && !isPresent(kind.partOf));
  const programs = present.filter((kind) => PROGRAM_KINDS.includes(kind));
  // Scripts that lie beside anything else, as in a submission, are never run.
  if (programs.length < 2) return programs[0] ?? present[0];
  const isRecognised = (kind: Kind): boolean =>
    files.some((file) => file.kind === kind && isProgramFile(folder, file.path));
  // Source that nothing recognises still gets its assembler's errors.
  return programs.find(isRecognised) ?? programs.at(-1);
}

/** The kind whose name and content a file has. Unlike `kindOf`, this never goes by name alone. */
export function recognise(folder: Folder, path: string): Kind | undefined {
  const file = new LazyFile(folder, path);
  return kindsNamed(path).find((kind) => kind.recognises(file));
}

class LazyFile implements CandidateFile {
  readonly folder: Folder;
  readonly path: string;
  #text: string | undefined;

  constructor(folder: Folder, path: string) {
    this.folder = folder;
    this.path = path;
  }

  get bytes(): Uint8Array {
    try {
      return this.folder.read(this.path) ?? new Uint8Array();
    } catch (error) {
      // The kind's loader reports this, if the file is ever needed.
      if (error instanceof LoadError) return new Uint8Array();
      throw error;
    }
  }

  get text(): string {
    this.#text ??= decodeText(this.bytes);
    return this.#text;
  }
}
