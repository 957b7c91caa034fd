import { LoadError } from '../../core/diagnostic.ts';
import type { Folder } from '../../core/files.ts';
import type { Image } from '../image.ts';
import type { AssemblyOptions } from './options.ts';

export type { AssemblyOptions };

/**
 * Assembles files of a folder into one program, placing them in the order given.
 * Throws a LoadError that lists the errors, and then the warnings.
 */
export function assemble(
  _folder: Folder,
  paths: readonly string[],
  _options: Partial<AssemblyOptions> = {},
): Image {
  throw new LoadError([
    { severity: 'error', message: 'The assembler is not written yet.', file: paths[0] },
  ]);
}
