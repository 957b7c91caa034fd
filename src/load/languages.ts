/**
 * The kinds that run from source, which the workbench can edit. They are apart from `kinds.ts` so
 * that the page can ask about them without bundling every loader a second time.
 */
import { MIPS_EXTENSIONS } from '../machines/mips/extensions.ts';

export interface SourceKind {
  readonly extensions: readonly string[];
  /** The workbench's name for the language. */
  readonly language: string;
}

export const MIPS_SOURCE: SourceKind = { extensions: MIPS_EXTENSIONS, language: 'mips' };

const SOURCE_KINDS = [MIPS_SOURCE];

/** The language of a file that a program can start from. Undefined for any other file. */
export function languageOf(path: string): string | undefined {
  const name = path.toLowerCase();
  return SOURCE_KINDS.find(({ extensions }) => extensions.some((each) => name.endsWith(each)))
    ?.language;
}
