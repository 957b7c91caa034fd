import type { Folder } from '../core/files.ts';
import type { Program } from '../core/program.ts';
import { MIPS_EXTENSIONS } from '../mips/extensions.ts';

/** A kind of program that comes as files. */
export interface Kind {
  readonly extensions: readonly string[];
  /** `entry` is the file that the user named, if they named one. */
  load(folder: Folder, entry?: string): Promise<Program>;
}

/** A folder is of the first kind that it has a file of. Each is imported when it is used. */
export const KINDS: readonly Kind[] = [
  {
    extensions: ['.hex', '.ihx'],
    load: async (folder, entry) =>
      (await import('../mcs51/program.ts')).loadFirmware(folder, entry),
  },
  {
    extensions: MIPS_EXTENSIONS,
    load: async (folder, entry) => (await import('../mips/program.ts')).loadMips(folder, entry),
  },
];

export function kindOf(paths: readonly string[]): Kind | undefined {
  return KINDS.find(({ extensions }) =>
    paths.some((path) => extensions.some((extension) => path.toLowerCase().endsWith(extension))),
  );
}
