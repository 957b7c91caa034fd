import { decodeText, type Folder } from '../../../core/files.ts';
import { sourceBytes } from '../source-bytes.ts';
import type { SourcePlace } from './assembly.ts';
import { withoutComments } from './tokens.ts';

/** A line without its comment, with a character a byte. */
export interface SourceText {
  readonly text: string;
  readonly place: SourcePlace;
}

/** The files of one assembly, each read once for all its passes. */
export class Mcs51Sources {
  readonly folder: Folder;
  /** The text of each file that has been read, by its path. */
  readonly texts = new Map<string, string>();
  readonly #lines = new Map<string, readonly SourceText[]>();

  constructor(folder: Folder) {
    this.folder = folder;
  }

  linesOf(file: string): readonly SourceText[] {
    const known = this.#lines.get(file);
    if (known) return known;
    const bytes = this.folder.read(file) ?? new Uint8Array();
    this.texts.set(file, decodeText(bytes));
    const lines = withoutComments(sourceBytes(bytes).split(/\r\n?|\n/)).map((text, i) => ({
      text,
      place: { file, line: i + 1 },
    }));
    this.#lines.set(file, lines);
    return lines;
  }
}
