import { decodeText, type Folder } from '../core/files.ts';
import type { Program } from '../core/program.ts';
import { MIPS_EXTENSIONS } from '../mips/extensions.ts';

/** A kind of program that comes as files. */
export interface Kind {
  readonly extensions: readonly string[];
  /** Tells its files from others of the same extension. */
  readonly start?: RegExp;
  /** `entry` is the file that the user named, if they named one. */
  load(folder: Folder, entry?: string): Promise<Program>;
}

/** A host that has a compiler builds this kind first, and loads its HEX file. */
export const C_SOURCE: Kind = {
  extensions: ['.c'],
  load: async (folder, entry) => (await import('../mcs51/c-source.ts')).refuseC(folder, entry),
};

/** A folder is of the first kind that it has a file of. Each is imported when it is used. */
export const KINDS: readonly Kind[] = [
  {
    extensions: ['.hex', '.ihx'],
    start: /^\s*:/,
    load: async (folder, entry) =>
      (await import('../mcs51/program.ts')).loadFirmware(folder, entry),
  },
  {
    extensions: MIPS_EXTENSIONS,
    load: async (folder, entry) => (await import('../mips/program.ts')).loadMips(folder, entry),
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

/** A MIPS folder may hold memory dumps named like firmware, so a file must also start right. */
export function kindOfFolder(folder: Folder): Kind | undefined {
  const isSound = (path: string): boolean => {
    const start = kindOf([path])?.start;
    return !start || start.test(decodeText(folder.read(path)?.subarray(0, 64) ?? new Uint8Array()));
  };
  return kindOf(folder.paths().filter(isSound)) ?? kindOf(folder.paths());
}
