import { LoadError } from '../core/diagnostic.ts';
import { decodeText, type Folder } from '../core/files.ts';
import type { Program } from '../core/program.ts';
import { MIPS_SOURCE } from './languages.ts';
import { refuse } from './limits.ts';

/** A kind of program that comes as files. */
export interface Kind {
  readonly extensions: readonly string[];
  /** Tells its files from others of the same extension, by their text. */
  recognises?(text: string): boolean;
  /** `entry` is the file that the user named, if they named one. */
  load(folder: Folder, entry?: string): Promise<Program>;
}

/** A host that has a compiler builds this kind first, and loads its HEX file. */
export const C_SOURCE: Kind = {
  extensions: ['.c'],
  load: async (folder, entry) =>
    (await import('../machines/mcs51/c-source.ts')).refuseC(folder, entry),
};

/** MARS's "Dump memory" writes Intel HEX with one word in each record, as no 8051 tool does. */
const MARS_DUMP = /^\s*(:04[\da-f]{4}00[\da-f]{10}\s+){2,}:00000001FF\s*$/i;
const MIPS_CODE =
  /\$(v[01]|t\d|s[0-7p]|ra|zero)\b|(^|:)[ \t]*(syscall|jal|jr|li|la|lw|sw|addiu?)\b(?!:)/im;

/** A folder is of the first kind that recognises one of its files. Each is imported on use. */
export const KINDS: readonly Kind[] = [
  {
    extensions: ['.hex', '.ihx'],
    recognises: (text) => /^\s*:/.test(text) && !MARS_DUMP.test(text),
    async load(folder, entry) {
      const paths = entry === undefined ? folder.paths().filter(isHexFile) : [entry];
      if (paths.length > 0 && paths.every((path) => MARS_DUMP.test(textOf(folder, path)))) {
        refuse(
          paths[0],
          'This is a memory dump from MARS, and not firmware.',
          'Give the .asm file that it was made from.',
        );
      }
      return (await import('../machines/mcs51/program.ts')).loadFirmware(folder, entry);
    },
  },
  {
    ...MIPS_SOURCE,
    recognises: (text) => MIPS_CODE.test(text),
    load: async (folder, entry) =>
      (await import('../machines/mips/program.ts')).loadMips(folder, entry),
  },
  C_SOURCE,
];

/** TypeScript or JavaScript. It is no kind, since nothing that arrives as files is ever run so. */
export function isScript(path: string): boolean {
  return /\.m?[jt]s$/i.test(path);
}

export function kindOf(paths: readonly string[]): Kind | undefined {
  return KINDS.find(({ extensions }) =>
    paths.some((path) => extensions.some((extension) => path.toLowerCase().endsWith(extension))),
  );
}

/** Memory dumps are named like firmware, and 8051 assembly like MIPS, so content decides. */
export function kindOfFolder(folder: Folder): Kind | undefined {
  const paths = folder.paths();
  const present = KINDS.filter((kind) => paths.some((path) => kindOf([path]) === kind));
  if (present.length < 2) return present[0];
  const isRecognised = (kind: Kind): boolean =>
    paths.some((path) => kindOf([path]) === kind && isProgramFile(folder, path));
  // Source that nothing recognises still gets its assembler's errors.
  return present.find(isRecognised) ?? present.at(-1);
}

/** Whether a file has both the name and the content of some kind of program. */
export function isProgramFile(folder: Pick<Folder, 'read'>, path: string): boolean {
  const kind = kindOf([path]);
  return kind !== undefined && (kind.recognises?.(textOf(folder, path)) ?? true);
}

export function isHexFile(path: string): boolean {
  return kindOf([path]) === KINDS[0];
}

/** A file that cannot be read is empty here. Its kind says why, if it is ever needed. */
function textOf(folder: Pick<Folder, 'read'>, path: string): string {
  try {
    return decodeText(folder.read(path) ?? new Uint8Array());
  } catch (error) {
    if (error instanceof LoadError) return '';
    throw error;
  }
}
